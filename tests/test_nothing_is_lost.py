import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from random import Random

import pytest

from launcher import Session
from launcher.storage import folders
from tests.driver import ROOT, Driver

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
    assert session.store.database.read("PRAGMA integrity_check") == [("ok",)]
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
