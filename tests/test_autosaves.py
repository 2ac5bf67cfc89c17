"""An autosave adds only what is new, and the pieces always make the round that was played."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from launcher import Session
from launcher.host.live import LiveRound, playback_of_save
from launcher.loading.resolve import Profile, Request, resolve
from launcher.storage import folders
from launcher.web.journal import Journal
from tests.driver import SAMPLES
from tests.test_nothing_is_lost import full_disk, locked

PAGE = 4096


@pytest.fixture(autouse=True)
def _a_mouse_game(plugin):
    plugin("idle.py", (SAMPLES / "mouse_game.py").read_text())


def begin(session, setup=None):
    spec = resolve(Request("idle", seed=0, setup=setup), Profile(session.catalog))
    live = LiveRound.begin(spec, session.players, session.history)
    live.round.resume()
    return live


def resume(session):
    saved = session.history.saved("idle", "P1")[0]
    round = playback_of_save(saved, session.history, session.catalog).verify()
    live = LiveRound.resume(round, saved, session.players, session.history)
    live.round.resume()
    return live


def play(live, saves=1, moves=10):
    """Move the mouse at each tick, and save after so many moves. Gives the last record."""
    random = Random(live.token + str(live.steps))
    for _save in range(saves):
        for _move in range(moves):
            live.round.tick()
            live.round.move_mouse(random.randrange(100, 400), random.randrange(100, 400))
        live.autosave()
    return live.round.record()


def stored(player="P1"):
    history = Session().history
    return [history.saved_record(entry) for entry in history.saved("idle", player)]


def query(text):
    with closing(sqlite3.connect(folders.database())) as link, link:
        return link.execute(text).fetchall()


def pages_changed_by(work):
    before = folders.database().read_bytes()
    work()
    after = folders.database().read_bytes()
    starts = range(0, len(after), PAGE)
    return sum(before[start : start + PAGE] != after[start : start + PAGE] for start in starts)


@pytest.fixture
def session():
    return Session()


@pytest.fixture
def live(session):
    return begin(session)


# What it costs


def test_a_late_autosave_writes_no_more_than_twice_the_pages_of_an_early_one(live):
    play(live)
    early = pages_changed_by(lambda: play(live))
    play(live, saves=3, moves=10_000)
    play(live)
    assert pages_changed_by(lambda: play(live)) <= 2 * early


def test_an_autosave_leaves_a_large_setup_as_it_was_written(session):
    live = begin(session, setup=Random(0).randbytes(100_000).hex())
    play(live)
    row = query("SELECT * FROM rounds")
    play(live, saves=3)
    assert query("SELECT * FROM rounds") == row
    assert query("SELECT max(length(data)) FROM autosaves")[0][0] < 300


def test_only_the_first_autosave_asks_for_the_whole_record(live, monkeypatch):
    play(live)
    monkeypatch.setattr(live.round, "record", lambda: pytest.fail("all inputs are copied"))
    live.round.tick()
    live.autosave()
    assert stored()[0].ticks == live.round.ticks


def test_an_autosave_makes_no_backup(session, live):
    play(live, saves=3)
    assert not session.database.backup.exists()


def test_a_late_note_is_no_more_than_twice_an_early_one(session, live):
    def note_of_one_save():
        play(live)
        journal = Journal(session.database)
        play(live)
        return journal.note([])

    early = note_of_one_save()
    play(live, moves=10_000)
    assert len(note_of_one_save()) <= 2 * len(early)


def test_a_finished_round_is_one_record(session, live):
    play(live, saves=3)
    live.round.model.end()
    live.finish()
    assert query("SELECT * FROM autosaves") == []
    assert session.history.record(live.number) == live.round.record()


# What comes back


def test_a_move_that_is_replaced_after_a_save_comes_back_replaced(live):
    play(live, saves=2)
    live.round.move_mouse(1, 2)
    assert [play(live)] == stored()


def test_the_list_of_saves_shows_the_last_autosave(session, live):
    record = play(live, saves=3)
    (entry,) = session.history.saved("idle", "P1")
    assert entry.score == record.result.score
    assert [(entry.date,)] == query("SELECT max(date) FROM autosaves")


@pytest.mark.parametrize("trouble", [full_disk, locked])
def test_the_moves_of_refused_autosaves_are_stored_later(session, live, trouble):
    session.database.set_wait(0)
    play(live)
    with trouble():
        record = play(live, saves=3)
    live.round.move_mouse(1, 2)  # replaces the last input, after the save that waits
    session.history.flush()
    assert stored() == [record]


def test_two_launchers_that_go_on_with_one_save_each_keep_their_own(live):
    play(live, saves=2)
    other = resume(Session())
    for _turn in range(2):
        theirs, ours = play(other, saves=2), play(live, saves=2)
    assert stored() == [ours, theirs]


def test_a_save_that_another_window_discards_is_written_whole_again(live):
    play(live, saves=2)
    Session().history.discard(live.token)
    assert query("SELECT * FROM autosaves") == []
    assert [play(live)] == stored()


def test_a_rename_keeps_the_autosaves(live):
    play(live, saves=2)
    Session().players.rename("P1", "Inès")
    assert play(live).inputs == stored("Inès")[0].inputs


def test_a_removal_deletes_the_autosaves(live):
    play(live, saves=2)
    Session().players.remove("P1")
    play(live)
    assert query("SELECT * FROM autosaves") == []


# Damage


@pytest.mark.parametrize(
    "damage", ["DELETE FROM autosaves", "UPDATE autosaves SET data = substr(data, 1, 20)"]
)
def test_after_a_lost_autosave_the_round_goes_on_from_before_it_and_says_so(live, damage):
    sound = play(live, saves=2)
    play(live, saves=2)
    query(f"{damage} WHERE rowid = 3")
    later = Session()
    assert resume(later).round.record() == sound
    assert "goes on from an earlier moment" in later.notices.all()[0]


def test_a_garbled_autosave_comes_back_from_the_backup(session, live):
    record = play(live, saves=4)
    session.close()
    query("UPDATE autosaves SET data = substr(data, 1, 20) WHERE rowid = 3")
    assert stored() == [record]


def test_with_a_backup_no_wiped_page_costs_a_move(session, live):
    record = play(live, saves=10, moves=200)
    session.close()
    data = folders.database().read_bytes()
    for start in range(0, len(data), PAGE):
        folders.database().write_bytes(data[:start] + bytes(PAGE) + data[start + PAGE :])
        assert [session.history.record(1)] == [record], start


def test_with_no_backup_a_lost_first_page_costs_no_move(live):
    record = play(live, saves=3)
    folders.database().write_bytes(bytes(PAGE) + folders.database().read_bytes()[PAGE:])
    assert stored() == [record]


def test_with_no_backup_losing_the_page_that_leads_to_the_autosaves_costs_no_move(live):
    record = play(live, saves=10, moves=200)
    [(start,)] = query(
        f"SELECT (rootpage - 1) * {PAGE} FROM sqlite_master WHERE name = 'autosaves'"
    )
    data = folders.database().read_bytes()
    folders.database().write_bytes(data[:start] + bytes(PAGE) + data[start + PAGE :])
    assert stored() == [record]


def test_a_repair_warns_that_a_save_may_have_lost_its_last_moves(live):
    play(live, saves=3)
    folders.database().write_bytes(bytes(PAGE) + folders.database().read_bytes()[PAGE:])
    assert stored()
    assert "may go on from an earlier moment" in Session().history.unseen_repairs()[0]


def test_a_round_in_play_is_written_whole_after_a_repair(live):
    play(live, saves=4)
    query("DELETE FROM autosaves WHERE rowid = 2")
    folders.database().write_bytes(bytes(PAGE) + folders.database().read_bytes()[PAGE:])
    assert [play(live)] == stored()


# A page's tabs


def test_a_note_brings_the_autosaves_that_the_browser_has_not_stored(session, live):
    play(live, saves=2)
    in_browser, journal = folders.database().read_bytes(), Journal(session.database)
    record = play(live, saves=2)
    note = journal.note([])
    folders.database().write_bytes(in_browser)
    for _time in range(2):
        Journal(Session().database).apply_note(note)
    assert stored() == [record]


def test_a_note_for_a_save_that_is_gone_says_so(session, live):
    play(live)
    journal = Journal(session.database)
    play(live)
    note, other = journal.note([]), Session()
    other.history.discard(live.token)
    Journal(other.database).apply_note(note)
    assert other.notices.all() == ["The last moves of a closed tab cannot be read."]


def test_an_autosave_is_made_again_whole_on_the_file_of_a_tab_that_has_resumed_it(session, live):
    play(live, saves=2)
    in_browser, journal = folders.database().read_bytes(), Journal(session.database)
    ours = play(live, saves=2)
    folders.database().write_bytes(in_browser)
    theirs = play(resume(Session()))
    journal.write_again()
    assert stored() == [theirs, ours]


# Format 2


@pytest.fixture
def format_2():
    folders.data().mkdir(exist_ok=True)
    shutil.copyfile(SAMPLES / "home-2" / "data" / "borne.sqlite3", folders.database())
    return folders.database().read_bytes()


def test_a_file_of_format_2_that_cannot_be_written_is_read_as_it_is(format_2):
    history = Session().history
    with full_disk():
        record = history.record(1)
    assert folders.database().read_bytes() == format_2
    assert record == history.record(1)


def test_a_copy_of_format_2_is_kept_and_a_rename_leaves_it_in_its_format(format_2):
    Session().players.rename("Zoé", "Maya")
    with closing(sqlite3.connect(folders.data() / "borne-format-2.sqlite3")) as link:
        assert link.execute("PRAGMA user_version").fetchone() == (2,)
        assert ("Maya",) in link.execute("SELECT name FROM players").fetchall()


def test_the_upgrade_mends_a_garbled_record_before_it_replaces_the_backup(format_2):
    (folders.data() / "borne-backup.sqlite3").write_bytes(format_2)
    [(number,)] = query("SELECT min(id) FROM rounds WHERE over")
    query(f"UPDATE rounds SET record = substr(record, 1, 50) WHERE id = {number}")
    assert Session().history.record(number).result.over
