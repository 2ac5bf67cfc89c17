"""Which files are Pygame Zero programs, what their games are called, and which keys they take."""

import pytest

from launcher import UserError
from plugins.pygame_zero import borne_games_in

DRAW = "def draw():\n    screen.clear()\n"


@pytest.fixture
def game_of(tmp_path):
    def game_of(code, name="jeu.py", encoding="utf-8"):
        file = tmp_path / name
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(code.encode(encoding))
        games = borne_games_in(file)
        return games and games[0]

    return game_of


@pytest.mark.parametrize(
    "code",
    [
        DRAW,
        "def update():\n    print(1)\n",
        "def Draw():\n    screen.clear()\n",
        "def drwa():\n    screen.clear()\n",
        "def draw(screen):\n    screen.clear()\n",
        "import random, pgzrun\nWIDTH = 100\n",
        "import pygame\n" + DRAW,
        DRAW + "def on_key_down():\n    draw()\n",
    ],
)
def test_a_program_is_found_even_with_a_mistake(game_of, code):
    assert game_of(code)


@pytest.mark.parametrize(
    "code",
    [
        "print('hello')\n",
        "import turtle\nscreen = turtle.Screen()\n" + DRAW,
        "from tkinter import *\ndef update():\n    pass\n",
        "import pygame\n" + DRAW + "while True:\n    pygame.event.get()\n",
        "def draw():\n    print('*')\ndraw()\n",
        "def draw(game, canvas):\n    pass\n",
        "def draw_hud():\n    screen.clear()\n",
        "from pgzero.actor import Actor\nclass Ship(Actor):\n    def draw(self):\n        pass\n",
        "# def draw():\n",
        "\0\1\2",
    ],
)
def test_other_python_is_no_program(game_of, code):
    assert game_of(code) is None


def test_a_program_with_a_syntax_error_is_found_and_explained(game_of):
    with pytest.raises(UserError, match="must end with a colon"):
        game_of("def draw()\n    screen.clear()\n")


def test_a_program_is_not_run_to_be_found(game_of):
    assert game_of("raise SystemExit\n" + DRAW)


@pytest.mark.parametrize(
    ("file", "name", "title"),
    [
        ("Mon jeu d'été.py", "Mon_jeu_d_été", "Mon jeu d'été"),
        ("2048.py", "game_2048", "2048"),
        ("space_race/main.py", "space_race", "Space race"),
    ],
)
def test_a_game_is_named_after_its_file_or_folder(game_of, file, name, title):
    game = game_of(DRAW, file)
    assert (game.name, game.title) == (name, title)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_title_is_read_as_windows_saves_it(game_of, encoding):
    code = f"TITLE = 'Été'\n{DRAW}".replace("\n", "\r\n")
    assert game_of(code, encoding=encoding).title == "Été"


def test_a_folder_with_two_programs_needs_a_main_file(tmp_path):
    for name in ("one.py", "two.py"):
        (tmp_path / name).write_text(DRAW)
    with pytest.raises(UserError, match=r"one\.py, two\.py"):
        borne_games_in(tmp_path)
    (tmp_path / "main.py").write_text("TITLE = 'Main'\n" + DRAW)
    assert borne_games_in(tmp_path)[0].title == "Main"


@pytest.mark.parametrize(
    ("line", "actions"),
    [
        ("keyboard.SPACE or keyboard.left or keyboard.escape", ["left", "space"]),
        ("key == keys.RETURN or keyboard.enter", ["return"]),
        ("key.name == 'LEFT'", ["left"]),
        ("key in (pygame.K_UP, K_1, K_a)", ["up", "a", "1"]),
        ("keyboard[keys.A] and key.colliderect(door)", ["a"]),
    ],
)
def test_the_controls_are_the_keys_that_the_source_names(game_of, line, actions):
    assert list(game_of(f"def on_key_down(key):\n    {line}\n").controls) == actions


def test_the_keys_of_an_own_module_count(game_of, tmp_path):
    (tmp_path / "ship.py").write_text("def steer():\n    return keyboard.up\n")
    assert list(game_of("import ship\n" + DRAW).controls) == ["up"]


@pytest.mark.parametrize(
    "line", ["print('any key')", "print(chr(key))", "moves[key.name]", "steer(keyboard, keys.UP)"]
)
def test_a_program_that_names_no_key_gets_the_usual_ones(game_of, line):
    assert {"space", "q", "left"} <= set(game_of(f"def on_key_down(key):\n    {line}\n").controls)


def test_moves_of_the_mouse_are_only_recorded_if_they_are_read(game_of):
    assert not game_of("def on_mouse_down(pos):\n    pass\n").mouse
    assert game_of("def on_mouse_move(pos):\n    pass\n").mouse


def test_files_with_computed_names_go_into_a_page(game_of):
    code = DRAW + "open(f'level{n}.txt'), open('map' + str(n) + '.csv'), os.listdir('rooms')\n"
    assert {"level*.txt", "map*.csv", "rooms/*"} <= set(game_of(code).files)
