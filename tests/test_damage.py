"""A damaged database gives back every round that can be read, and its backup the rest."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from launcher import Session
from launcher.host.table_titles import table_titles
from launcher.storage import folders
from tests.driver import SAMPLES, Driver, borne
from tests.test_nothing_is_lost import full_disk, play_a_round

PAGE = 4096
OLD = (SAMPLES / "home-1" / "data" / "borne.sqlite3").read_bytes()


def start_from(data):
    shutil.rmtree(folders.data(), ignore_errors=True)
    folders.data().mkdir()
    folders.database().write_bytes(data)


def wiped(data, page):
    return data[: PAGE * page] + bytes(PAGE) + data[PAGE * (page + 1) :]


def rounds_of(session):
    """Every round that the player can get at, after the backup has looked at each page."""
    session.roster.add("P1")
    session.close()
    history = session.history
    finished = [one for table in history.tables() for one in history.top(table.id, 1000)]
    games, players = ("pendu", "snake", "tetris"), ("Zoé", "Léo")
    saved = [one for game in games for player in players for one in history.saved(game, player)]
    return {
        (one.id, one.player, one.score, history.record(one.id).seed) for one in finished + saved
    }


@pytest.fixture
def whole():
    start_from(OLD)
    return rounds_of(Session())


def pages_of_rounds(data):
    """How many rounds each page holds. One that holds rows starts with 13."""
    with closing(sqlite3.connect(SAMPLES / "home-1" / "data" / "borne.sqlite3")) as link:
        records = [record for (record,) in link.execute("SELECT record FROM rounds")]
    return [
        sum(record in data[start : start + PAGE] for record in records) * (data[start] == 13)
        for start in range(0, len(data), PAGE)
    ]


@pytest.mark.parametrize("page", range(len(OLD) // PAGE))
def test_with_no_backup_a_wiped_page_costs_only_the_rounds_that_were_on_it(whole, page):
    start_from(wiped(OLD, page))
    found = rounds_of(Session())
    assert found <= whole
    assert len(found) == len(whole) - pages_of_rounds(OLD)[page]


def test_with_a_backup_no_wiped_page_costs_anything(whole):
    data = folders.database().read_bytes()
    tables = table_titles(Session().catalog, Session().history.tables())
    for page in range(len(data) // PAGE):
        folders.database().write_bytes(wiped(data, page))
        session = Session()
        assert rounds_of(session) == whole, page
        assert table_titles(session.catalog, session.history.tables()) == tables, page
        assert session.roster.memory("pendu", "Zoé"), page


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: b"junk" * 999, lambda data: data[: len(data) // 2]],
    ids=["emptied", "junk", "cut short"],
)
def test_the_damaged_file_is_kept_and_the_rounds_are_counted(whole, damage):
    damaged = damage(folders.database().read_bytes())
    folders.database().write_bytes(damaged)
    assert "Rounds kept: 18" in borne("scores")
    (aside,) = folders.data().glob("*damaged*")
    assert aside.read_bytes() == damaged
    assert rounds_of(Session()) == whole


@pytest.mark.parametrize("page", [0, 1])
def test_rounds_that_are_newer_than_the_backup_are_kept_too(user, page):
    play_a_round(user)
    backup = user.session.database.backup
    older = backup.read_bytes()
    play_a_round(user)
    backup.write_bytes(older)
    folders.database().write_bytes(wiped(folders.database().read_bytes(), page))
    assert "Rounds kept: 2, of which 0 came from the backup" in borne("scores")


@pytest.mark.parametrize("has_backup", [True, False])
def test_a_repair_keeps_the_matches_and_who_won_them(has_backup):
    user = Driver()
    user.choose("snake")
    user.click("mode arena")
    for _match in range(2):
        user.click("play", "start")
        user.round.model.end(winners=[0])
        user.wait(5)
        user.click("menu")
    user.session.close()

    def matches(history):
        return history.tallies("snake"), history.seats_of(1), history.seats_of(2)

    data, before = folders.database().read_bytes(), matches(user.session.history)
    assert [one.wins for one in before[0]] == [2]
    with closing(sqlite3.connect(folders.database())) as link:
        query = "SELECT rootpage - 1 FROM sqlite_master WHERE tbl_name = 'seats' AND rootpage"
        of_seats = [page for (page,) in link.execute(query)]
    for page in range(len(data) // PAGE) if has_backup else of_seats:
        folders.database().write_bytes(wiped(data, page))
        if not has_backup:
            user.session.database.backup.unlink()
        assert matches(Session().history) == before, page


def test_the_repair_is_told_at_each_start_until_it_has_been_seen(user):
    play_a_round(user)
    folders.database().write_bytes(b"")
    for _start in range(2):
        later = Driver()
        later.keys("Enter")  # meant for the menu
        assert "Rounds kept: 1, of which 1 came from the backup" in later.text
        later.app.close()
    later = Driver()
    later.agree("OK")
    assert later.screen == Driver().screen == "Menu"


def test_a_deleted_score_does_not_come_back_with_a_repair(whole):
    borne("delete", 1, "--yes")
    folders.database().write_bytes(b"")
    assert len(rounds_of(Session())) == len(whole) - 1


def test_a_repair_that_has_no_room_touches_nothing(whole):
    damaged = wiped(folders.database().read_bytes(), 0)
    folders.database().write_bytes(damaged)
    session = Session()
    with full_disk():
        session.roster.names()
    assert folders.database().read_bytes() == damaged
    assert list(folders.data().glob("*damaged*")) == []
    assert rounds_of(session) == whole


@pytest.mark.parametrize("first", ["replay 1 --verify", "delete 2 --yes"])
def test_a_garbled_record_comes_back_from_the_backup_and_never_goes_into_it(whole, first):
    with closing(sqlite3.connect(folders.database())) as link, link:
        link.execute("UPDATE rounds SET record = substr(record, 1, 50) WHERE id = 1")
    borne(*first.split())
    folders.database().write_bytes(b"")
    assert "Verified" in borne("replay", 1, "--verify")


def test_a_garbled_format_number_is_damage_and_no_newer_version(whole):
    data = folders.database().read_bytes()
    folders.database().write_bytes(data[:60] + b"junk" + data[64:])
    assert rounds_of(Session()) == whole


def test_a_missing_column_is_no_damage(whole):
    with closing(sqlite3.connect(folders.database())) as link:
        link.execute("ALTER TABLE players RENAME COLUMN name TO nom")
    before = folders.database().read_bytes()
    assert "no such column" in borne("scores")
    assert folders.database().read_bytes() == before
    assert list(folders.data().glob("*damaged*")) == []


def test_a_database_that_was_deleted_starts_anew_and_its_backup_is_not_written_over(user):
    play_a_round(user)
    before = user.session.database.backup.read_bytes()
    folders.database().unlink()
    assert "Rank 1 of 1" in play_a_round(user)
    assert [one.read_bytes() for one in folders.data().glob("borne-backup-*")] == [before]


def test_no_flipped_bit_in_the_database_raises(user):
    whole = (SAMPLES / "format-1.sqlite3").read_bytes()
    used, random = [place for place, byte in enumerate(whole) if byte], Random(0)
    history, catalog = user.session.history, user.session.catalog
    for place in random.sample(used, 150):
        flipped = whole[place] ^ 1 << random.randrange(8)
        folders.database().write_bytes(whole[:place] + bytes([flipped]) + whole[place + 1 :])
        assert isinstance(user.session.roster.memory("catch", "Zoé"), dict | None)
        for table, title in table_titles(catalog, history.tables()).items():
            assert title and all(entry.when for entry in history.top(table.id))
    assert list(folders.data().glob("*damaged*"))
