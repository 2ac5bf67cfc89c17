"""samples/home-1 is a whole home folder as release 1.0 left it, with its `scores --json`."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from launcher import Session, replay
from launcher.storage import folders
from launcher.storage.history import migrations
from tests.driver import SAMPLES, Driver, borne
from tests.test_nothing_is_lost import full_disk

HOME = SAMPLES / "home-1"
ORIGINAL = (HOME / "data" / "borne.sqlite3").read_bytes()


@pytest.fixture(autouse=True)
def _old_home(borne_home):
    shutil.copytree(HOME, borne_home, dirs_exist_ok=True)


def tables(text):
    """Without the dates, which are printed for the machine's time zone."""
    found = json.loads(text)
    for table in found:
        for one in table["rounds"]:
            del one["date"]
    return sorted(found, key=lambda table: table["rounds"][0]["id"])


def dump(path):
    with closing(sqlite3.connect(path)) as link:
        return link.execute("PRAGMA user_version").fetchone(), list(link.iterdump())


def test_every_score_is_in_the_table_that_it_was_in():
    assert tables(borne("scores", "--json")) == tables((HOME / "scores.json").read_text())


def test_every_record_still_gives_its_score():
    session = Session()
    for number in range(1, 19):
        record = session.history.record(number)
        assert replay(record, session.catalog.game("catch")).score == record.result.score


def test_players_memory_and_settings_are_whole():
    user = Driver()
    session = user.session
    assert session.roster.names() == ["Léo", "P1", "Zoé"]
    assert session.roster.memory("pendu", "Zoé")["seen"]["listes/semaine.txt"] == [
        "cartable",
        "gomme",
    ]
    assert (session.players.current, session.options.values()["volume"]) == ("Léo", 30)
    assert (session.settings("snake").speed, session.settings("lives").count) == (12, 2)
    assert session.preferences.controls(session.catalog.game("snake"))["up"] == ("Z", "Up")
    assert session.notices.all() == []


@pytest.mark.parametrize(
    ("player", "game", "number", "ranked_with"),
    [("Zoé", "pendu", 10, 9), ("Léo", "tetris", 16, 12), ("Léo", "snake", 18, 17)],
)
def test_a_saved_round_goes_on_and_ends_in_its_own_table(player, game, number, ranked_with):
    user = Driver()
    user.session.players.chosen = player
    user.choose(game)
    user.click("play", "resume")
    user.type("gomme")
    user.lose()
    history = user.session.history
    assert history.record(number).result.over
    assert history.table_of(number).id == history.table_of(ranked_with).id


@pytest.mark.parametrize(("game", "old_round"), [("snake", 17), ("tetris", 4), ("pendu", 2)])
def test_a_new_round_under_the_same_rules_joins_the_old_table(game, old_round):
    user = Driver()
    user.play(game)
    user.round.model.end()
    user.settle()
    history = user.session.history
    assert history.table_of(19).id == history.table_of(old_round).id


def test_a_copy_is_kept_before_the_upgrade():
    borne("scores")
    assert dump(folders.data() / "borne-format-1.sqlite3") == dump(HOME / "data" / "borne.sqlite3")


def test_an_upgraded_database_has_the_tables_of_a_new_one():
    borne("scores")
    query = "SELECT name FROM pragma_table_info(?)"
    with (
        closing(sqlite3.connect(":memory:")) as new,
        closing(sqlite3.connect(folders.database())) as old,
    ):
        migrations.migrate(new)
        for (table,) in new.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            assert old.execute(query, [table]).fetchall() == new.execute(query, [table]).fetchall()


def test_a_later_format_is_one_more_step(monkeypatch):
    def step(link):
        link.execute("ALTER TABLE players ADD COLUMN colour TEXT")

    monkeypatch.setattr(migrations, "STEPS", [*migrations.STEPS, step])
    with closing(sqlite3.connect(folders.database())) as link:
        migrations.migrate(link, migrations.FORMAT + 1)
        assert migrations.format_of(link) == migrations.FORMAT + 1
        assert link.execute("SELECT count(*), max(colour) FROM players").fetchone() == (3, None)


def test_on_a_full_disk_the_old_file_is_read_and_left_as_it_is():
    session = Session()
    with full_disk():
        found = session.history.tables()
    assert len(found) == 12
    assert folders.database().read_bytes() == ORIGINAL


def test_a_path_that_1_0_stored_is_not_exported(tmp_path):
    borne("export", 9, tmp_path / "out.json")
    record = json.loads((tmp_path / "out.json").read_text("utf-8"))
    assert record["game"]["settings"]["words"] == "semaine.txt"
    assert "Verified" in borne("replay", tmp_path / "out.json", "--verify")
