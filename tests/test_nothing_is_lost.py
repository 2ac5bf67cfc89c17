import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from random import Random

import pytest

from launcher import Session
from launcher.host.board_titles import board_title
from launcher.storage import folders
from tests.driver import CATCH, ROOT, Driver

WRITER = """
import sys
from launcher import Session
from launcher.host.live import LiveRound

session = Session()
for _round in range(int(sys.argv[1])):
    live = LiveRound.begin(session, session.lineup(session.catalog.game("catch")))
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
    assert all(session.store.record(number).result.over for number in finished)
    assert session.store.database.read(tuple[str], "PRAGMA integrity_check") == [("ok",)]
    assert session.notices.all() == [] and len(set(finished)) == len(finished)


def test_two_launchers_at_once_both_keep_their_rounds(plugin):
    plugin()
    with writer(40) as one, writer(40) as other:
        assert (one.wait(), other.wait()) == (0, 0)
    assert Session().store.count(1) == 80


@pytest.mark.parametrize(
    "damage", [lambda data: b"junk" * 999, lambda data: data[:4096] + b"\xff" * (len(data) - 4096)]
)
def test_a_damaged_database_is_set_aside_and_named(user, damage):
    play_a_round(user)
    damaged = damage(folders.database().read_bytes())
    folders.database().write_bytes(damaged)
    later = Driver()
    (aside,) = folders.data().glob("*damaged*")
    assert aside.read_bytes() == damaged and aside.name in later.text
    assert "Rank 1 of 1" in play_a_round(later)


def test_a_database_from_a_newer_version_is_left_untouched(user):
    play_a_round(user)
    with closing(sqlite3.connect(folders.database())) as link:
        link.execute("PRAGMA user_version = 2")
    before = folders.database().read_bytes()
    later = Driver()
    assert "newer version" in later.text and "Game over" in play_a_round(later)
    later.app.close()
    assert folders.database().read_bytes() == before


@pytest.mark.skipif(os.name == "nt", reason="needs a limit on file size")
def test_a_full_disk_is_a_message_and_the_round_is_stored_when_there_is_room(user):
    import resource

    settings = folders.launcher_settings().read_bytes()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))
    try:
        text = play_a_round(user)
        user.keys("F11")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "Game over" in text and "Nothing is saved" in text
    assert folders.launcher_settings().read_bytes() == settings
    assert "of 2" in play_a_round(user)


def test_with_folders_that_cannot_be_written_the_games_play_after_one_message(borne_home):
    for name in ("config", "data"):  # unlike a file mode, this also stops root
        (borne_home / name).touch()
    user = Driver()
    user.choose("snake")
    user.click("extension lives", "play")
    user.keys("Space")
    assert "lives" in user.round.extensions
    user.lose()
    user.click("menu")
    user.play("pendu")
    user.type(user.round.model.word)
    assert user.screen == "End"
    (message,) = user.session.notices.all()
    assert message.startswith("Nothing is saved")


def test_a_locked_database_is_not_taken_for_a_damaged_one(user, monkeypatch):
    play_a_round(user)
    monkeypatch.setattr("launcher.storage.database.WAIT_SECONDS", 0.01)
    with closing(sqlite3.connect(folders.database())) as link:
        link.execute("BEGIN EXCLUSIVE")
        play_a_round(user)
    user.app.close()
    assert user.session.store.count(1) == 2 and not list(folders.data().glob("*damaged*"))


def test_a_round_whose_end_is_not_stored_yet_cannot_be_resumed(user, monkeypatch):
    monkeypatch.setattr("launcher.storage.database.WAIT_SECONDS", 0.01)
    user.click("play")
    user.wait(0.25)
    user.app.screen.live.save()
    with closing(sqlite3.connect(folders.database())) as link:
        link.execute("BEGIN IMMEDIATE")
        user.lose()
    user.click("menu")
    assert "Continue" not in user.text


def test_an_autosave_that_fails_is_tried_again_even_if_nothing_moves(user, monkeypatch):
    monkeypatch.setattr("launcher.storage.database.WAIT_SECONDS", 0.01)
    user.play("pendu")
    with closing(sqlite3.connect(folders.database())) as link:
        link.execute("BEGIN IMMEDIATE")
        user.type("e")
        user.wait(3)
        user.session.saver.flush()
    user.settle()
    user.wait(3)
    user.session.saver._join()
    assert len(user.session.store.saved("pendu", "P1")) == 1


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
    assert [board.game for board in user.session.store.boards()] == ["pendu"]


def test_no_flipped_bit_in_the_database_raises(user):
    whole = (ROOT / "tests" / "samples" / "format-1.sqlite3").read_bytes()
    used, random = [place for place, byte in enumerate(whole) if byte], Random(0)
    store, catalog = user.session.store, user.session.catalog
    for place in random.sample(used, 300):
        flipped = whole[place] ^ 1 << random.randrange(8)
        folders.database().write_bytes(whole[:place] + bytes([flipped]) + whole[place + 1 :])
        assert isinstance(store.memory("catch", "Zoé"), dict)
        for board in store.boards():
            assert board_title(catalog, board) and all(entry.when for entry in store.top(board.id))
    assert list(folders.data().glob("*damaged*"))
