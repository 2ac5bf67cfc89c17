"""A player who is renamed or removed in one window, while another window has them open."""

import sqlite3
from contextlib import closing

import pytest

from launcher import Session
from launcher.storage import folders
from launcher.ui.toolkit.layout import Viewport
from tests.driver import CATCH, ENDLESS, Driver, borne
from tests.test_old_names import GREETING, places_that_hold
from tests.test_seats import FOUR, drop, sit_with_leo

COUNTS_ROUNDS = (
    ("controls=controls", "controls=controls, finish=finish"),
    ("@hookimpl", "def finish(game, player):\n    player.memory['rounds'] = 1\n\n@hookimpl"),
)


@pytest.fixture(params=["chosen", "named in the settings", "named by --player"])
def window(request, plugin):
    """Zoé's window, at the menu."""
    plugin("catch.py", CATCH, ENDLESS, *COUNTS_ROUNDS)
    plugin("connect_four.py", FOUR)
    session = Session()
    (session if request.param == "chosen" else Session()).players.choose("Zoé")
    if request.param == "named by --player":
        Session().players.choose("P1")
        with closing(sqlite3.connect(folders.database())) as link, link:
            link.execute("DELETE FROM memory")  # release 2.0 gave players no token
        session.players.chosen = "Zoé"
    return Driver(session=session)


def rename(old, new):
    Session().players.rename(old, new)


def rounds():
    players = Session().players
    return {name: players.count_rounds(name) for name in players.names() if name != "P1"}


def end(window):
    window.round.model.end()
    window.wait(2)


def test_a_window_at_the_menu_goes_on_under_the_new_name(window):
    borne("players", "rename", "Zoé", "Inès")
    window.play("catch")
    assert window.round.player == "Inès"


def test_the_round_in_play_and_its_autosaves_go_to_the_new_name(window):
    window.play("catch")
    rename("Zoé", "Inès")
    window.wait(7)
    assert len(Session().history.saved("catch", "Inès")) == 1
    end(window)
    window.click("again")
    end(window)
    window.app.close()
    assert rounds() == {"Inès": 2}
    assert Session().roster.memory("catch", "Inès") == {"rounds": 1}
    assert places_that_hold("Zoé") == []


def test_the_first_player_of_all_is_followed_before_anything_is_stored(user):
    user.click("play")
    rename("P1", "Inès")
    user.lose()
    assert Session().players.names() == ["Inès"]


def test_a_chain_of_renames_is_followed_past_a_newcomer_who_takes_the_old_name(window):
    window.play("catch")
    rename("Zoé", "Inès")
    rename("Inès", "Maya")
    Session().roster.add("Zoé")
    end(window)
    window.click("again")
    end(window)
    assert rounds() == {"Maya": 2, "Zoé": 0}


def test_two_players_can_swap_their_names(window):
    sit_with_leo(window, "connect_four")
    for old, new in [("Zoé", "X"), ("Léo", "Zoé"), ("X", "Léo")]:
        rename(old, new)
    drop(window, "0101010")
    seats = Session().history.seats_of(1)
    assert [(seat.name, seat.outcome) for seat in seats] == [("Léo", "win"), ("Zoé", "loss")]


def test_a_round_that_waits_for_the_disk_goes_to_the_new_name(window):
    window.play("catch")
    with closing(sqlite3.connect(folders.database())) as lock:
        lock.execute("BEGIN IMMEDIATE")
        end(window)
    rename("Zoé", "Inès")
    window.wait(4)
    assert rounds() == {"Inès": 1}
    assert Session().roster.memory("catch", "Inès") == {"rounds": 1}


def test_a_match_and_its_rematch_follow_the_second_seat(window):
    sit_with_leo(window, "connect_four")
    rename("Léo", "Noam")
    drop(window, "0101010")
    window.wait(2)
    assert "Zoé against Noam" in window.text
    assert "Léo" not in window.text
    window.click("again")
    drop(window, "0101010")
    window.app.close()
    assert rounds() == {"Noam": 2, "Zoé": 2}
    assert places_that_hold("Léo") == []


def test_the_games_own_files_are_those_of_the_new_name(window):
    window.play("pendu")
    rename("Zoé", "Inès")
    window.type(window.round.model.word)
    window.wait(2)
    files = folders.plugin_files("pendu").glob("annexes/joueurs/*")
    assert [file.name for file in files] == ["Inès.txt"]


def test_a_setup_that_greets_the_player_follows_too(plugin):
    plugin("catch.py", CATCH, *GREETING)
    user = Driver()
    user.play("catch")
    rename("P1", "Inès")
    user.lose()
    assert Session().history.record(1).setup == {"Inès": "Hello Inès!"}


def test_settings_that_are_on_screen_are_saved_for_the_new_name(window):
    preferences = window.session.preferences
    controls = preferences.section(window.session.catalog.game("catch"), "controls")
    controls.update({"left": ("A",)})
    rename("Zoé", "Inès")
    controls.update({"right": ("D",)})
    keys = controls.file.values(controls.address, "Inès")
    assert keys == {"left": ("A",), "right": ("D",)}


def test_a_name_that_is_still_on_screen_makes_no_new_player(window):
    Session().roster.add("Léo")
    window.click("player")
    rename("Léo", "Noam")
    window.click("player Léo")
    assert "Noam" in window.text
    assert "Léo" not in rounds()


def test_the_next_players_turn_goes_to_their_new_name(window):
    Session().roster.add("Léo")
    window.play("catch")
    end(window)
    rename("Léo", "Noam")
    window.click("hand over")
    assert window.round.player == "Noam"


@pytest.mark.parametrize("kind", ["window", "page"])
def test_only_a_page_says_that_others_keep_a_removed_player(kind):
    user = Driver(viewport=Viewport.of(360, 640, kind))
    user.session.roster.add("Léo")
    user.click("player", "change Léo")
    user.agree("Remove")
    assert ("earlier editions keep their own copy" in user.text) == (kind == "page")


def test_a_question_on_screen_never_removes_a_newcomer_of_the_same_name(window):
    Session().roster.add("Léo")
    window.click("player", "change Léo")
    window.agree("Remove")
    rename("Léo", "Noam")
    Session().roster.add("Léo")
    window.agree("Remove")
    assert rounds() == {"Léo": 0, "Zoé": 0}


def test_a_removed_player_does_not_come_back_with_the_round_in_play(window):
    window.play("catch")
    window.wait(4)
    Session().players.remove("Zoé")
    window.wait(4)
    end(window)
    assert "A round is not kept, since its player has been removed." in window.session.problems()
    window.click("again")
    assert window.round.player == "P1"
    window.app.close()
    assert places_that_hold("Zoé") == []


def test_a_newcomer_does_not_get_the_round_of_a_removed_namesake(window):
    window.play("catch")
    Session().players.remove("Zoé")
    Session().roster.add("Zoé")
    end(window)
    assert rounds() == {"Zoé": 0}


def test_a_match_in_play_outlives_its_removed_host(window):
    sit_with_leo(window, "connect_four")
    Session().players.remove("Zoé")
    drop(window, "0101010")
    window.app.close()
    assert rounds() == {"Léo": 1}
    assert places_that_hold("Zoé") == []


def test_a_write_that_is_made_again_on_another_tabs_file_follows_the_rename(window):
    window.play("catch")
    stored, journal = folders.database().read_bytes(), []
    window.session.database.on_write = journal.append
    end(window)
    folders.database().write_bytes(stored)
    rename("Zoé", "Inès")
    for work in journal:
        Session().database.write(work)
    assert rounds() == {"Inès": 1}
    assert places_that_hold("Zoé") == []
