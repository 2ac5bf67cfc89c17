"""Renaming and removing players, and deleting scores, in the home folder of release 1.0."""

import json
import shutil

import pytest

from launcher import Session
from launcher.storage import folders
from tests.driver import SAMPLES, Driver, borne


@pytest.fixture(autouse=True)
def _old_home(borne_home):
    shutil.copytree(SAMPLES / "home-1", borne_home, dirs_exist_ok=True)


def players():
    return {one["name"]: one["rounds"] for one in json.loads(borne("players", "--json"))}


def pendu_files():
    folder = folders.plugin_files("pendu") / "annexes" / "joueurs"
    return {path.name: path.read_text("utf-8").splitlines() for path in folder.iterdir()}


def rename_in_the_window(old, new):
    user = Driver()
    user.click("player", f"change {old}")
    user.agree("Rename")
    user.click("clear")
    user.type(new)
    user.keys("Enter")
    return user


def remove_in_the_window(name):
    user = Driver()
    user.click("player", f"change {name}")
    user.agree("Remove")
    user.agree("Remove")


@pytest.mark.parametrize(
    "rename", [rename_in_the_window, lambda old, new: borne("players", "rename", old.upper(), new)]
)
def test_a_renamed_player_keeps_scores_saves_memory_and_files(rename):
    memory, wins = Session().roster.memory("pendu", "Zoé"), pendu_files()["Zoé.txt"][1:]
    rename("Zoé", "Zoé B.")
    history = Session().history
    assert players() == {"Léo": 8, "P1": 0, "Zoé B.": 10}
    assert Session().roster.memory("pendu", "Zoé B.") == memory
    assert history.record(history.saved("pendu", "Zoé B.")[0].id).player == "Zoé B."
    assert pendu_files() == {"Zoé B%2E.txt": ["Résultats de Zoé B.", *wins]}


def test_the_player_at_start_follows_a_new_name():
    assert rename_in_the_window("Léo", "Léon").session.players.current == "Léon"
    assert Session().players.current == "Léon"


def test_a_name_can_change_its_case_but_not_become_anothers():
    borne("players", "rename", "Zoé", "ZOÉ")
    assert "already a player" in borne("players", "rename", "ZOÉ", "léo", status=1)
    assert "Did you mean “Léo”" in borne("players", "rename", "Leo", "X", status=1)
    assert players() == {"Léo": 8, "P1": 0, "ZOÉ": 10}
    assert len(pendu_files()["Zoé.txt"]) == 6


@pytest.mark.parametrize(
    "remove", [remove_in_the_window, lambda name: borne("players", "remove", name, input="y\n")]
)
def test_a_removed_player_leaves_nothing_and_the_others_keep_all(remove):
    remove("Zoé")
    assert players() == {"Léo": 8, "P1": 0}
    assert Session().roster.memory("pendu", "Zoé") == {}
    assert pendu_files() == {}


def test_removing_whoever_is_playing_hands_over_to_another():
    remove_in_the_window("Léo")
    assert Session().players.current == "P1"


@pytest.mark.parametrize("command", ["players remove Zoé", "delete 1"])
@pytest.mark.parametrize("answer", ["", "\n", "no\n"])
def test_a_command_deletes_nothing_without_a_yes(command, answer):
    assert "Nothing was deleted" in borne(*command.split(), input=answer, status=1)
    assert players()["Zoé"] == 10


def test_a_score_is_deleted_by_its_id():
    borne("delete", 1, "--yes")
    assert "no round 1" in borne("delete", 1, "--yes", status=1)
    assert players()["Zoé"] == 9


def test_a_score_is_deleted_from_its_table_after_a_question():
    user = Driver()
    user.choose("snake")
    user.click("scores", "board", "delete 0")  # it opens on the table of the settings in force
    assert "Zoé" in user.text
    user.agree("Remove")
    assert (user.screen, "Zoé" in user.text, "Léo" in user.text) == ("Scores", False, True)
    user.click("delete 0")
    user.agree("Remove")
    assert "Speed: 12" in user.text  # the next table, since this one is empty
