import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from random import Random

import pytest

from launcher import Session
from launcher.storage import folders
from launcher.ui.events import Quit
from tests.driver import CATCH, ROOT, Driver

WRITER = """
import sys
from launcher import Session
from launcher.host.live import LiveRound
from tests.driver import spec_of

session = Session()
for _round in range(int(sys.argv[1])):
    spec = spec_of(session, "catch")
    live = LiveRound.begin(spec, session.players, session.history)
    live.round.tick()
    live.save()
    live.round.tick(10_000)
    live.finish()
    print(live.number, flush=True)
"""


def writer(rounds):
    return subprocess.Popen(
        [sys.executable, "-c", WRITER, str(rounds)], stdout=subprocess.PIPE, cwd=ROOT
    )


def play_a_round(user):
    user.play("catch")
    user.lose()
    text = user.text
    user.click("menu")
    return text


def test_thirty_kills_during_writes_leave_every_finished_round(plugin):
    plugin()
    finished, random = [], Random(0)
    for _kill in range(30):
        with writer(10**6) as process:
            finished.append(int(process.stdout.readline()))
            time.sleep(random.random() / 50)
            process.kill()
            finished += map(int, process.stdout.read().split())
    session = Session()
    assert all(session.history.record(number).result.over for number in finished)
    assert session.database.read(tuple[str], "PRAGMA integrity_check") == [("ok",)]
    assert session.notices.all() == [] and len(set(finished)) == len(finished)


def test_two_launchers_at_once_both_keep_their_rounds(plugin):
    plugin()
    with writer(40) as one, writer(40) as other:
        assert (one.wait(), other.wait()) == (0, 0)
    assert Session().history.count(1) == 80


def test_a_database_from_a_newer_version_is_left_untouched(user):
    play_a_round(user)
    with closing(sqlite3.connect(folders.database())) as link:
        link.execute("PRAGMA user_version = 4")
    before = folders.database().read_bytes()
    later = Driver()
    assert "newer version" in later.text and "Game over" in play_a_round(later)
    later.app.close()
    assert folders.database().read_bytes() == before


def test_a_full_disk_is_a_message_and_the_round_is_stored_when_there_is_room(user):
    settings = folders.launcher_settings().read_bytes()
    with full_disk():
        text = play_a_round(user)
        user.keys("F11")
    assert "Game over" in text and "Nothing is saved" in text
    assert folders.launcher_settings().read_bytes() == settings
    assert "of 2" in play_a_round(user)


def test_with_folders_that_cannot_be_written_the_games_play_after_one_message(borne_home):
    for name in ("config", "data"):  # unlike a file mode, this also stops root
        (borne_home / name).touch()
    user = Driver()
    user.choose("snake")
    user.click("extension lives", "mode classic", "play")
    user.keys("Space")
    assert "lives" in user.round.extensions
    user.lose()
    user.click("menu")
    user.play("pendu")
    user.type(user.round.model.word)
    assert user.screen == "End"
    (message,) = user.session.notices.all()
    assert message.startswith("Nothing is saved")


def test_a_locked_database_is_not_taken_for_a_damaged_one(user):
    play_a_round(user)
    with closing(sqlite3.connect(folders.database())) as link:
        link.execute("BEGIN EXCLUSIVE")
        play_a_round(user)
    user.app.close()
    assert user.session.history.count(1) == 2 and not list(folders.data().glob("*damaged*"))


def test_a_round_whose_end_is_not_stored_yet_cannot_be_resumed(user):
    user.click("play")
    user.wait(0.25)
    user.top.live.save()
    with closing(sqlite3.connect(folders.database())) as link:
        link.execute("BEGIN IMMEDIATE")
        user.lose()
    user.click("menu")
    assert "Continue" not in user.text


def test_an_autosave_that_fails_is_tried_again_even_if_nothing_moves(user):
    user.play("pendu")
    with closing(sqlite3.connect(folders.database())) as link:
        link.execute("BEGIN IMMEDIATE")
        user.wait(3)
        user.type("e")
        user.wait(3)
        user.session.history.flush()
    user.settle()
    user.wait(3)
    assert len(user.session.history.saved("pendu", "P1")) == 1


@pytest.mark.parametrize(
    "fault", ["score = 2**64", "ranking = __import__('launcher').Ranking(unit=None)"]
)
def test_a_game_with_a_score_that_cannot_be_stored_costs_no_other_its_own(plugin, fault):
    plugin("catch.py", CATCH, ("    ticks_per", f"    {fault}\n    ticks_per"))
    user = Driver()
    user.play("catch")
    user.wait(60)
    assert "“catch” has failed" in user.text
    user.keys("Escape")
    user.play("pendu")
    user.type(user.round.model.word)
    assert [table.game for table in user.session.history.tables()] == ["pendu"]


@contextmanager
def full_disk():
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def locked():
    with closing(sqlite3.connect(folders.database())) as link:
        link.execute("BEGIN EXCLUSIVE")
        yield


def paused_tetris(user):
    user.play("tetris")
    user.wait(5)
    user.keys("Escape")
    user.session.history.flush()
    user.settle()
    return user.round


def test_on_a_full_disk_nothing_promises_a_save_and_leaving_asks(user):
    with full_disk():
        played = paused_tetris(user)
        pause = user.text
        user.click("menu")
        question = user.text
        user.agree("Leave anyway")
        user.click("play")
        resumed = user.round
    assert "Save and leave" not in pause
    assert "This round cannot be saved" in question
    assert resumed.ticks == played.ticks


@pytest.mark.parametrize("trouble", [full_disk, locked])
def test_once_there_is_room_all_is_saved_unasked_and_the_warning_goes(user, trouble):
    play_a_round(user)
    with trouble():
        play_a_round(user)
        user.keys("F11")
        warned = user.text
    user.wait(4)
    assert "Problems" in warned
    assert user.session.notices.all() == []
    assert Session().history.count(1) == 2
    assert "full_screen = true" in folders.launcher_settings().read_text()


def test_quitting_with_rounds_that_are_not_saved_asks_first(user):
    with full_disk():
        play_a_round(user)
        user.click("quit")
        asked, closed = user.text, user.app.closed
        user.send(Quit())  # the window's own button, this time
    assert "Rounds that could not be saved: 1" in asked
    assert (closed, user.app.closed) == (False, True)


def test_the_window_waits_for_a_lock_once_and_briefly(user, monkeypatch):
    play_a_round(user)
    waits, connect = [], sqlite3.connect

    def noting(*path, timeout=0, **options):
        waits.append(timeout)
        return connect(*path, timeout=timeout, **options)

    with locked():
        monkeypatch.setattr(sqlite3, "connect", noting)
        play_a_round(user)
        user.click("scores", "back")
    assert len(waits) > 5
    assert sum(waits) < 0.25


def test_a_save_that_is_discarded_under_a_lock_does_not_come_back(user):
    paused_tetris(user)
    user.click("more", "give up")
    with locked():
        user.agree("Give it up")
    user.wait(4)
    assert Session().history.saved("tetris", "P1") == []


def test_a_memory_that_cannot_be_read_is_not_written_over(user):
    with user.session.player("catch") as player:
        player.memory["level"] = 9
    later = Driver()
    with locked(), later.session.player("catch") as player:
        player.memory["level"] = player.memory.get("level", 0) + 1
    later.session.close()
    assert Session().roster.memory("catch", "P1") == {"level": 9}


def test_without_a_thread_to_spare_the_round_is_saved_all_the_same(user, monkeypatch):
    def refuse(_thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr("threading.Thread.start", refuse)
    user.play("tetris")
    user.wait(7)
    assert user.screen == "Play"
    assert len(Session().history.saved("tetris", "P1")) == 1


def test_a_fault_of_the_launcher_blames_no_game_and_keeps_the_round(user, monkeypatch, capsys):
    user.play("tetris")
    user.wait(1)
    played = user.round
    monkeypatch.setattr("launcher.ui.screens.round.play.take_sounds", lambda _round: 1 / 0)
    user.wait(1)
    assert "Borne has failed" in user.text
    assert "ZeroDivisionError" in capsys.readouterr().err
    assert Session().history.record(1).ticks == played.ticks
