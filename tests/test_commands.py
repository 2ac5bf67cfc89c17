import json
import os
import re

import pytest

from tests.driver import ROOT, Driver, borne


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("play snak", 1, "Did you mean “snake”?"),
        ("play snake --with live", 1, "Did you mean “lives”?"),
        ("play tetris --with lives", 1, "lives extends snake, not tetris"),
        ("play snake --set sped=3", 1, "Did you mean “speed”?"),
        ("play snake --set speed=0", 1, "from 1 to 60"),
        ("play snake --set speed", 2, "KEY=VALUE"),
        ("enable Lives", 1, "Did you mean “lives”?"),
        ("plugin", 1, "Did you mean “plugins”?"),
        ("snake", 1, "play snake"),
        ("play", 2, "GAME"),
        ("replay 5", 1, "no round 5"),
        ("export 99999999999999999999999 out.json", 1, "no round"),
        ("--player= paths", 1, "1 to 32"),
        ("--plugins-dir nowhere paths", 2, "nowhere"),
    ],
)
def test_a_mistake_gets_one_line(arguments, status, words):
    said = borne(*arguments.split(), status=status)
    assert words in said and said.count("\n") == 1


def test_the_version_is_the_latest_in_the_changelog():
    latest = re.search(r"^## (.+)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.MULTILINE)[1]
    assert borne("--version") == f"Borne {latest}\n"


def test_paths_are_inside_borne_home(borne_home):
    paths = json.loads(borne("paths", "--json"))
    assert (paths["config"], paths["plugins"]) == (
        str(borne_home / "config"),
        str(borne_home / "data" / "plugins"),
    )


def test_a_disabled_game_leaves_the_menu():
    borne("disable", "tetris")
    assert "Tetris" not in Driver().text


def test_a_terminal_that_lacks_a_letter_is_no_crash(tmp_path):
    (tmp_path / "words.txt").write_text("щука", "utf-8")
    windows_pipe = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "????\nPlayed: 1" in borne("pendu", "words", tmp_path / "words.txt", env=windows_pipe)
