"""“Did you mean” offers a name only for a slip."""

import pytest

from launcher.cli.main import COMMANDS
from launcher.contract.errors import nearest_name
from launcher.contract.keys import KEYS
from tests.driver import borne

GAMES = ["pendu", "snake", "tetris"]
SETTINGS = ["enabled", "speed", "width", "height", "disc_radius", "disc_points"]
PLAYERS = ["Léo", "Zoé", "Inès", "P1"]


@pytest.mark.parametrize(
    ("slip", "known", "meant"),
    [
        ("snak", GAMES, "snake"),
        ("tertis", GAMES, "tetris"),
        ("PENDU", GAMES, "pendu"),
        ("score", COMMANDS, "scores"),
        ("tournement", COMMANDS, "tournament"),
        ("chekc", COMMANDS, "check"),
        ("enable", SETTINGS, "enabled"),
        ("heigth", SETTINGS, "height"),
        ("disk-radius", SETTINGS, "disc_radius"),
        ("Lfet", KEYS, "Left"),
        ("Shift", KEYS, "RShift"),
        ("zoe", PLAYERS, "Zoé"),
    ],
)
def test_a_slip_finds_its_name(slip, known, meant):
    assert nearest_name(slip, known) == meant


@pytest.mark.parametrize(
    ("name", "known"),
    [
        ("pong", GAMES),
        ("chess", GAMES),
        ("", GAMES),
        ("chess", COMMANDS),
        ("install", COMMANDS),
        ("update", COMMANDS),
        ("vitesse", SETTINGS),
        ("disc_colour", SETTINGS),
        ("Mouse", KEYS),
        ("Paul", PLAYERS),
        ("Léa", PLAYERS),
    ],
)
def test_a_far_name_finds_none(name, known):
    assert nearest_name(name, known) == ""


def test_a_command_asks_no_question_about_a_far_name():
    assert borne("play", "chess", status=1) == "There is no game “chess”.\n"
