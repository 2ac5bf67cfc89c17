"""What passes from one tab or edition of a page to another, tried without a browser."""

import shutil

import pytest
from msgspec.structs import replace

from launcher import Session
from launcher.contract.record import Challenge
from launcher.host.challenges import Attempts, without_personal
from launcher.host.live import LiveRound
from launcher.host.profile import UserProfile
from launcher.host.start import start
from launcher.loading.resolve import resolve
from launcher.storage import folders
from launcher.web.earlier_edition import take_over
from launcher.web.edition import Edition
from launcher.web.journal import Journal
from tests.driver import spec_of


def save_a_round(session, spec):
    live = LiveRound.begin(spec, session.players, session.history)
    live.round.resume()
    live.round.tick()
    live.save()


@pytest.fixture
def note():
    """Zoé's tab saved a round, and closed before the browser had stored it."""
    session = Session()
    session.players.choose("Zoé")
    stored, journal = folders.database().read_bytes(), Journal(session.database)
    save_a_round(session, spec_of(session, "tetris"))
    note = journal.note([])
    folders.database().write_bytes(stored)
    return note


def test_a_note_that_is_applied_twice_gives_one_round(note):
    session = Session()
    for _time in range(2):
        Journal(session.database).apply_note(note)
    assert len(session.history.saved("tetris", "Zoé")) == 1


def test_a_note_follows_a_player_whom_another_tab_has_renamed(note):
    session = Session()
    session.players.rename("Zoé", "Inès")
    Journal(session.database).apply_note(note)
    assert len(session.history.saved("tetris", "Inès")) == 1
    assert "Zoé" not in session.players.names()


def test_a_note_does_not_bring_back_a_removed_player(note):
    session = Session()
    session.players.remove("Zoé")
    Journal(session.database).apply_note(note)
    assert "Zoé" not in session.players.names()


def test_a_note_changes_only_the_keys_of_a_memory_that_its_tab_has_changed():
    session = Session()
    session.players.choose("Zoé")
    session.roster.remember("snake", "Zoé", {"level": 1, "coins": 1, "key": True})
    stored, journal = folders.database().read_bytes(), Journal(session.database)
    with session.player("snake", "Zoé") as player:
        player.memory["level"] = 2
        del player.memory["key"]
    note = journal.note([])
    folders.database().write_bytes(stored)

    other = Session()
    other.roster.remember("snake", "Zoé", {"coins": 9, "hat": "red"})
    Journal(other.database).apply_note(note)
    assert other.roster.memory("snake", "Zoé") == {"level": 2, "coins": 9, "hat": "red"}


def test_a_challenge_finds_its_rounds_from_when_it_held_its_makers_splits(tmp_path_factory):
    session, home = Session(), folders.data().parent
    challenge = Challenge.of(start("tetris", mode="sprint").record(), "Sprint")
    of_2_0 = replace(challenge, setup={"grid": None, "splits": [1000, 2000]})
    save_a_round(session, resolve(of_2_0, UserProfile(session)))
    earlier = tmp_path_factory.mktemp("earlier")
    shutil.move(folders.data(), earlier / folders.data().relative_to(home))

    session = Session()
    today = without_personal(of_2_0, session.catalog)
    take_over(session, Edition([], {}, {}, today), earlier)
    assert Attempts(session, today).saved()


@pytest.fixture
def visit(tmp_path_factory):
    """Opens the store of an edition, which takes over that of the edition visited before it."""
    stores, visited = tmp_path_factory.mktemp("stores"), []
    data = folders.data()

    def visit(edition):
        if visited:
            shutil.move(data, stores / visited[-1] / data.name)
        if edition in visited:
            shutil.move(stores / edition / data.name, data)
        session = Session()
        if visited:
            take_over(session, Edition([], {}, {}, games=["tetris"]), stores / visited[-1])
        visited.append(edition)
        return session

    return visit


@pytest.mark.parametrize("editions", ["ABA", "ABAB", "ABC", "CABCA"])
def test_a_removed_player_comes_back_in_no_edition(visit, editions):
    first_b = editions.index("B")
    for edition in editions[:first_b]:
        session = visit(edition)
        session.players.choose("Tom")
    session.players.choose("Zoé")
    save_a_round(session, spec_of(session, "tetris"))
    visit("B").players.remove("Zoé")
    for edition in editions[first_b + 1 :]:
        assert {"Tom", "Zoé"}.intersection(visit(edition).roster.names()) == {"Tom"}


def test_a_removed_player_of_release_2_does_not_come_back(visit):
    visit("2.0").database.write(lambda link: link.execute("INSERT INTO players VALUES ('a', 'A')"))
    assert visit("first").roster.names() == ["A"]
    visit("second").players.remove("A")
    assert "A" not in visit("first").roster.names()


def test_a_new_player_may_have_the_name_of_one_whom_another_edition_removed(visit):
    visit("A").players.choose("Zoé")
    session = visit("B")
    session.players.remove("Zoé")
    session.players.choose("Zoé")
    save_a_round(session, spec_of(session, "tetris"))
    assert len(visit("A").history.saved("tetris", "Zoé")) == 1
