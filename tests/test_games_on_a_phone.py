"""The bundled games and the examples on a phone: what can be read and hit, and in which words."""

import re
from pathlib import Path

import pytest

from launcher.contract.drawing.geometry import Box
from launcher.contract.drawing.shapes import Rect, Text
from launcher.contract.record import Occupant
from launcher.contract.translation import set_language
from launcher.host.start import start_in
from launcher.kit.drawing import Drawing
from launcher.loading.discovery import discover
from launcher.loading.resolve import Request
from launcher.ui.screens.round.game_buttons import buttons_of

WIDTH = 360  # of the narrowest phone
SIDEWAYS_ROOM = Box(0, 0, 630, 390)  # what the buttons leave of a phone on its side
TWO = [Occupant.parse("Zoé"), Occupant.parse("Léo")]
TETRIS = [("tetris", mode) for mode in ("marathon", "sprint", "ultra", "dig", "puzzles", "versus")]
PENDU = [("pendu", mode) for mode in ("classic", "streak", "lesson", "duel")]
SNAKE = [("snake", mode) for mode in ("classic", "feast", "worlds", "arena", "melee")]
EXAMPLES = [(name, None) for name in ("minesweeper", "breakout", "hanoi", "asteroids", "sokoban")]
EXAMPLES += [("crazy_eights", None), ("quiz", None)]
DESK_WORDS = re.compile(r"space|enter\b|entrée|click|cli[cq]|arrow|flèche|mouse|souris", re.I)


@pytest.fixture(scope="module")
def catalog():
    return discover({Path(__file__).parent.parent / "examples": "folder"})


def begin(catalog, game, mode, **options):
    seats = TWO if mode in ("versus", "duel", "arena") else []
    play = start_in(catalog, Request(game, mode=mode, seats=seats, seed=1, **options))
    play.resume()
    return play


def frames_of(play, upright=True):
    """Yield the first frame on a touch screen and, in Pendu, that of each later step."""
    yield play.frame(seat=0, upright=upright, touch=True)
    if play.context.mode in ("versus", "duel"):  # all can see this one
        yield play.frame(upright=upright, touch=True)
    if play.context.mode == "duel":
        play.type("chat")
        misses = [f"letter {letter}" for letter in "qwxyzk"]
        for action in ["look", "confirm", "ready", *misses, "contest", "confirm"]:
            play.press(action, seat=play.context.turn)
            yield play.frame(seat=play.context.turn, upright=upright, touch=True)
    elif play.game.name == "pendu":
        play.type(play.model.word)
        yield play.frame(upright=upright, touch=True)


def texts_of(frame):
    return [shape for shape in frame.shapes if isinstance(shape, Text) and shape.text]


def least_side(frame):
    boxes = [button.box_on_canvas for button in buttons_of(frame)]
    return min((min(box.width, box.height) for box in boxes), default=frame.width)


def unreadable_texts(frame, fonts, shown_width=WIDTH):
    for text in texts_of(frame):
        scale = shown_width / frame.width * text.camera.zoom
        width = text.width and text.width * scale
        size, lines = fonts.fit(text.text, round(text.size * scale), text.bold, width, text.lines)
        if size < 14 or lines[-1].endswith("…"):
            yield text.text


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_text_is_whole_and_at_least_14_px_on_an_upright_phone(catalog, fonts, language):
    set_language(language)
    plays = [begin(catalog, *names) for names in TETRIS + PENDU + SNAKE + EXAMPLES]
    frames = [frame for play in plays for frame in frames_of(play)]
    assert {text for frame in frames for text in unreadable_texts(frame, fonts)} == set()


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("mode", ["feast", "worlds", "arena"])
def test_snakes_texts_are_at_least_14_px_sideways(catalog, fonts, language, mode):
    set_language(language)
    [frame] = frames_of(begin(catalog, "snake", mode), upright=False)
    shown = SIDEWAYS_ROOM.fit(frame.width, frame.height)
    assert list(unreadable_texts(frame, fonts, shown.width)) == []


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_game_speaks_of_keys_or_a_mouse_on_a_touch_screen(catalog, language):
    set_language(language)
    said = []
    for names in TETRIS + PENDU + SNAKE + EXAMPLES:
        play = begin(catalog, *names)
        said += [play.game.translate(play.game.description)]
        said += [text.text for frame in frames_of(play) for text in texts_of(frame)]
    assert [text for text in said if DESK_WORDS.search(text)] == []


@pytest.mark.parametrize("names", [*PENDU, ("minesweeper", None), ("hanoi", None)], ids=str)
def test_every_button_is_at_least_44_px_on_an_upright_phone(catalog, names):
    for frame in frames_of(begin(catalog, *names)):
        assert least_side(frame) * WIDTH / frame.width >= 44


@pytest.mark.parametrize("names", PENDU, ids=str)
def test_pendus_buttons_are_at_least_44_px_on_a_phone_on_its_side(catalog, names):
    for frame in frames_of(begin(catalog, *names), upright=False):
        scale = SIDEWAYS_ROOM.fit(frame.width, frame.height).width / frame.width
        assert least_side(frame) * scale >= 44


@pytest.mark.parametrize(
    ("mode", "rules", "height"),
    [
        ("marathon", "classic", 480),
        ("marathon", "modern", 480),
        ("sprint", "modern", 480),
        ("dig", "modern", 480),
        ("puzzles", "modern", 288),  # twelve rows
        ("versus", "modern", 310),  # two wells side by side
    ],
)
def test_tetriss_well_takes_most_of_an_upright_canvas(catalog, mode, rules, height):
    play = begin(catalog, "tetris", mode, settings={"rules": rules})
    frame = play.frame(upright=True, touch=True)
    wells = Drawing(frame).find("rect", "#080818e6")
    assert (frame.width, frame.height) == (WIDTH, 540)
    assert min(well.height for well in wells) >= height


@pytest.mark.parametrize("names", SNAKE, ids=str)
def test_snakes_field_fills_the_width_with_its_extensions_too(catalog, names):
    extensions = ["lives", "score_bonus", "shrink_bonus", "deadly_malus"]
    play = begin(catalog, *names, extensions=extensions)
    [frame] = frames_of(play)
    lawn = frame.shapes[: play.model.width]
    assert frame.width == WIDTH
    assert sum(strip.width for strip in lawn if isinstance(strip, Rect)) == pytest.approx(WIDTH)


def test_a_long_press_on_a_letter_of_the_duel_cannot_erase(catalog):
    frame = begin(catalog, "pendu", "duel").frame(seat=0, touch=True)
    assert {button.secondary_action for button in buttons_of(frame)} == {None}


def test_a_sprint_shows_its_latest_split_and_leaves_the_list_to_the_end_screen(catalog):
    play = begin(catalog, "tetris", "sprint")
    play.model.tally.splits = [11000, 22000]
    assert [text for text in Drawing(play).texts if text.endswith("0 lines")] == ["20 lines"]
    play.model.end()
    assert not Drawing(play).shows("20 lines")
