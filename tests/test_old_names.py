"""A removed player's name, or a renamed player's old one, is left nowhere in the home folder."""

import os
import re
import shutil
import sqlite3
import tomllib
import zlib
from contextlib import closing, suppress
from pathlib import Path

import pytest

from launcher import Session
from launcher.storage import folders
from tests.driver import CATCH, SAMPLES, Driver, borne
from tests.test_damage import OLD, PAGE, wiped
from tests.test_seats import FOUR, drop, sit_with_leo

PREPARE = "def prepare(context, player):\n    return {}\n\n@hookimpl\ndef borne_games"
HOOK = "@hookimpl\ndef borne_games"
GREETS = (HOOK, PREPARE.format("{player.name: f'Hello {player.name}!'}"))
PREPARES = ("controls=controls", "controls=controls, prepare=prepare")
GREETING = (GREETS, PREPARES)


def with_records_unpacked(data):
    """The bytes, and what each zlib stream in them gives, even one that is cut short."""
    yield data
    for start in re.finditer(b"\x78\x9c", data):
        stream, text = zlib.decompressobj(), b""
        with suppress(zlib.error):
            for place in range(start.start(), min(len(data), start.start() + PAGE), 32):
                text += stream.decompress(data[place : place + 32])
        yield text


def places_that_hold(name):
    found = []
    for path in sorted(Path(os.environ["BORNE_HOME"]).rglob("*")):
        if path.is_file():
            pieces = [path.name.encode(), *with_records_unpacked(path.read_bytes())]
            if any(name.lower() in piece.decode(errors="replace").lower() for piece in pieces):
                found.append(path.name)
    return found


def query(path, text):
    with closing(sqlite3.connect(path)) as link, link:
        return link.execute(text).fetchall()


def rounds_in(path):
    return dict(query(path, "SELECT player, count(*) FROM rounds GROUP BY player"))


def remove(name):
    assert borne("players", "remove", name, "--yes") == f"{name} is removed.\n"


@pytest.fixture
def old_home(borne_home):
    """That of release 1.0, once it is upgraded: Zoé has 10 rounds, and Léo 8."""
    shutil.copytree(SAMPLES / "home-1" / "data", borne_home / "data", dirs_exist_ok=True)
    Session().roster.names()


@pytest.fixture
def match(plugin):
    """Zoé has beaten Léo at a game whose setup names them both."""
    names_the_seats = (HOOK, PREPARE.format("[seat.name for seat in context.seats]"))
    plugin("connect_four.py", FOUR, names_the_seats, ("size=size", "size=size, prepare=prepare"))
    user = Driver()
    user.session.players.choose("Zoé")
    sit_with_leo(user, "connect_four")
    drop(user, "0101010")
    user.app.close()
    return user.session


def test_the_search_looks_inside_records(match):
    assert "borne.sqlite3" in places_that_hold('"setup":["Zoé","Léo"]')


@pytest.mark.parametrize(("gone", "other"), [("Zoé", "Léo"), ("Léo", "Zoé")])
def test_a_match_forgets_a_removed_player_and_can_still_be_watched(match, gone, other):
    remove(gone)
    assert places_that_hold(gone) == []
    assert match.players.count_rounds(other) == 1
    assert "Verified" in borne("replay", 1, "--verify")


def test_a_match_and_the_remembered_seats_take_a_new_name(match):
    borne("players", "rename", "Léo", "Noam")
    assert places_that_hold("Léo") == []
    assert match.history.record(1).setup == ["Zoé", "Noam"]
    user = Driver()
    user.play("connect_four")
    assert "Noam" in user.text


def test_a_name_that_release_2_left_in_a_match_goes_at_the_next_change(match):
    query(folders.database(), "UPDATE seats SET kind = 'guest', who = '' WHERE who = 'léo'")
    borne("players", "rename", "Zoé", "Inès")
    [(record,)] = query(folders.database(), "SELECT record FROM rounds")
    assert "Léo" not in zlib.decompress(record).decode()


def test_a_garbled_match_forgets_the_name_too(match):
    query(folders.database(), "UPDATE rounds SET record = substr(record, 1, length(record) - 3)")
    match.database.backup.unlink()
    remove("Zoé")
    assert places_that_hold("Zoé") == []


def test_a_word_of_the_games_own_is_not_taken_for_a_name(plugin):
    plugin("catch.py", CATCH, (HOOK, PREPARE.format("'P1'")), PREPARES)
    user = Driver()
    user.play("catch")
    user.lose()
    user.session.players.rename("P1", "Inès")
    assert user.session.history.record(1).setup == "P1"


def test_a_round_whose_rules_need_the_name_is_kept_whole_and_named(plugin):
    counts_letters = ("self.end(won=False)", "self.score = len(self.context.setup); self.end()")
    plugin("catch.py", CATCH, (HOOK, PREPARE.format("player.name")), PREPARES, counts_letters)
    user = Driver()
    user.play("catch")
    user.lose()
    assert "A round of catch keeps the old name" in borne("players", "rename", "P1", "Inès")
    assert "Verified" in borne("replay", 1, "--verify")


def test_a_name_that_stays_because_its_game_is_gone_is_reported(plugin):
    file = plugin("catch.py", CATCH, *GREETING)
    user = Driver()
    user.play("catch")
    user.lose()
    file.unlink()
    assert "A round of catch keeps the old name" in borne("players", "rename", "P1", "Inès")


def test_the_copies_forget_a_removed_player_and_keep_the_others(old_home):
    backup = Session().database.backup
    shutil.copy(backup, backup.with_stem("borne-backup-20260101-120000-abcd"))
    for leftover in (".borne-backup.sqlite3.1234.tmp", "borne-damaged-1.sqlite3-journal"):
        shutil.copy(backup, backup.with_name(leftover))
    remove("Zoé")
    assert places_that_hold("Zoé") == []
    assert [rounds_in(path) for path in folders.data().glob("*.sqlite3")] == [{"léo": 8}] * 4


def test_the_copy_of_format_1_stays_in_its_format(old_home):
    borne("players", "rename", "Zoé", "Inès")
    copy = folders.data() / "borne-format-1.sqlite3"
    assert query(copy, "PRAGMA user_version") == [(1,)]
    assert query(copy, "SELECT name FROM sqlite_master WHERE name = 'seats'") == []
    records = [zlib.decompress(data) for (data,) in query(copy, "SELECT record FROM rounds")]
    assert {record[:11] for record in records} == {b'{"format":1'}


def test_a_renamed_players_old_name_is_in_no_record_and_no_copy(old_home):
    borne("players", "rename", "Zoé", "Inès")
    assert places_that_hold("Zoé") == []
    assert rounds_in(folders.data() / "borne-format-1.sqlite3") == {"inès": 10, "léo": 8}


def test_a_copy_forgets_a_player_whom_release_2_had_renamed(old_home):
    query(folders.database(), "UPDATE players SET key = 'inès', name = 'Inès' WHERE key = 'zoé'")
    query(folders.database(), "UPDATE rounds SET player = 'inès' WHERE player = 'zoé'")
    remove("Inès")
    assert rounds_in(folders.data() / "borne-format-1.sqlite3") == {"léo": 8}


@pytest.mark.parametrize("page", range(len(OLD) // PAGE))
def test_a_damaged_copy_forgets_the_player_and_keeps_every_round_that_it_had(old_home, page):
    copy, damaged = folders.data() / "borne-damaged-1.sqlite3", wiped(OLD, page)
    copy.write_bytes(damaged)
    records = query(folders.database(), "SELECT record FROM rounds WHERE player = 'léo'")
    Session().players.remove("Zoé")
    assert places_that_hold("Zoé") == []
    kept = query(copy, "SELECT record FROM rounds")
    assert set(kept) == {(record,) for (record,) in records if record in damaged}


@pytest.mark.parametrize("data", [b"", "Zoé".encode() * 999, OLD[: len(OLD) // 2]], ids=len)
def test_a_copy_that_is_hardly_a_database_forgets_the_player(old_home, data):
    (folders.data() / "borne-damaged-1.sqlite3").write_bytes(data)
    remove("Zoé")
    assert places_that_hold("Zoé") == []


def test_a_copy_from_a_newer_version_is_left_alone_and_named(old_home):
    copy = shutil.copy(folders.database(), folders.data() / "borne-backup-1.sqlite3")
    query(copy, "PRAGMA user_version = 4")
    before = copy.read_bytes()
    assert f"{copy} may still hold the name" in borne("players", "remove", "Zoé", "--yes")
    assert copy.read_bytes() == before


def test_free_pages_forget_the_player(old_home):
    with closing(sqlite3.connect(folders.database())) as link, link:
        link.execute("PRAGMA secure_delete = OFF")  # as release 1.0 had it, on most systems
        link.execute("INSERT INTO memory VALUES ('gone', 'zoé', ?)", ("Zoé" * 20_000,))
        link.execute("DELETE FROM memory WHERE game = 'gone'")
    remove("Zoé")
    assert places_that_hold("Zoé") == []


@pytest.mark.parametrize("has_backup", [True, False])
def test_a_file_that_was_written_afresh_outlives_the_loss_of_its_first_page(old_home, has_backup):
    remove("Zoé")
    if not has_backup:
        Session().database.backup.unlink()
    folders.database().write_bytes(wiped(folders.database().read_bytes(), 0))
    session = Session()
    assert session.players.count_rounds("Léo") == 8
    assert session.roster.names() == ["Léo", "P1"]
    assert {table.game for table in session.history.tables()} >= {"snake", "tetris"}
    assert session.problems() == []


SETTINGS = {
    "a plugin that is gone": '[gone."player Zoé"]\nkeys = 1\n[gone."player Léo"]\nkeys = 2\n',
    "dotted keys": '[gone]\n"player ZOÉ".keys = 1\n"player Léo".keys = 2\n',
    "out of order": (
        '[gone."player Zoé"]\nkeys = 1\n[other]\n[gone."player Léo"]\nkeys = 2\n'
        '[gone."player Zoé".controls]\nleft = ["A"]\n'
    ),
}


@pytest.mark.parametrize("text", SETTINGS.values(), ids=SETTINGS)
@pytest.mark.parametrize("new", ["Inès", None])
def test_any_settings_file_gives_up_the_name(text, new):
    folders.plugin_settings().mkdir(parents=True)
    (file := folders.plugin_settings() / "gone.toml").write_text(text, "utf-8")
    players = Session().players
    players.choose("Zoé")
    players.rename("Zoé", new) if new else players.remove("Zoé")
    tables = tomllib.loads(file.read_text("utf-8"))["gone"]
    keys = {name: table["keys"] for name, table in tables.items()}
    assert keys == {"player Léo": 2} | ({"player Inès": 1} if new else {})


def test_a_broken_settings_file_is_left_alone_and_named(old_home):
    folders.plugin_settings().mkdir(parents=True, exist_ok=True)
    (file := folders.plugin_settings() / "gone.toml").write_text('[gone."player Zoé"\n', "utf-8")
    assert f"{file} may still hold the name" in borne("players", "remove", "Zoé", "--yes")
