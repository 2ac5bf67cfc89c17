"""samples/home-3 is a home folder as release 3.0 left it, with its `scores --json`.

Every later release must open it, so it is never written again. Its own game, Doodle, has every kind
of input. Round 2 is a match, 3 an attempt at a challenge, and 5 and 7 are saves with autosaves.
"""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from launcher import Session
from launcher.host.challenges import Attempts
from launcher.host.looks import Wardrobe
from launcher.loading.resolve import playback_of
from launcher.storage import folders
from launcher.storage.history.migrations import migrate
from launcher.storage.history.record_file import read_challenge, read_record
from tests.command_line import Window, printed
from tests.driver import SAMPLES, Driver
from tests.test_release_2 import without_dates

HOME = SAMPLES / "home-3"
EXPORTS = HOME / "exports"
SCORES = {1: 676, 2: 1055, 3: 673, 4: 676, 5: 2102, 6: 3, 7: 0}  # by round


@pytest.fixture(autouse=True)
def _old_home(borne_home):
    shutil.copytree(HOME, borne_home, dirs_exist_ok=True)


def test_the_steps_up_to_format_3_make_the_tables_that_were_released():
    query = "SELECT name, sql FROM sqlite_master ORDER BY name"
    with (
        closing(sqlite3.connect(":memory:")) as new,
        closing(sqlite3.connect(folders.database())) as released,
    ):
        migrate(new, 3)
        assert new.execute(query).fetchall() == released.execute(query).fetchall()


def test_every_score_is_in_the_table_that_it_was_in():
    expected = (HOME / "scores.json").read_text("utf-8")
    assert without_dates(printed("scores", "--json")) == without_dates(expected)


def test_every_round_replays_to_its_score():
    session = Session()
    records = {number: session.history.record(number) for number in SCORES}
    rounds = {number: playback_of(records[number], session.catalog).verify() for number in SCORES}
    assert {number: round.score for number, round in rounds.items()} == SCORES
    assert [seat.score for seat in rounds[2].seats] == [1, 7]  # each with their own setting
    assert records[7].inputs[-1].character == "a"  # only its last autosave has it


@pytest.mark.parametrize("name", ["alone", "match", "result", "stopped"])
def test_an_exported_record_is_verified(name):
    assert "Verified" in printed("replay", "--verify", EXPORTS / f"{name}.json")


def test_a_save_goes_on_and_ends_in_its_own_table():
    user = Driver()
    user.choose("doodle")
    user.click("play", "resume")
    user.round.finish()
    user.settle()
    history = user.session.history
    assert history.record(5).result.over
    assert history.table_of(5) == history.table_of(1)


def test_players_memory_looks_and_settings_are_whole():
    session = Driver().session
    doodle, snake = session.catalog.game("doodle"), session.catalog.game("snake")
    assert session.roster.names() == ["Léo", "P1", "Zoé"]
    assert session.roster.memory("doodle", "Zoé") == {"best": 2102}
    assert Wardrobe(session, snake, "Zoé").chosen == "ocean"
    assert session.preferences.settings(doodle, "Léo") == {"pen": 7}
    assert session.preferences.controls(doodle, "Léo") == {"dot": ("X",)}
    assert session.problems() == []


def test_the_seats_are_remembered():
    user = Window("play", "doodle")
    user.click("start")
    assert [seat.name for seat in user.round.seats] == ["Zoé", "Léo"]


def test_a_challenge_finds_its_stored_attempt():
    entry, _table = Attempts(Session(), read_challenge(EXPORTS / "challenge.json")).best()
    assert entry.id == 3


def test_results_ranks_a_finished_and_a_stopped_attempt():
    assert read_record(EXPORTS / "stopped.json").stopped
    found = json.loads(printed("results", EXPORTS / "challenge.json", EXPORTS, "--json"))
    assert {entry["player"]: entry["score"] for entry in found["ranking"]} == {
        "Inès": 673,
        "Zoé": 673,
    }
