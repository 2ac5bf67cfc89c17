"""Every screen of the tour on a phone: what can be read, what can be hit, and in which words."""

import re
from collections import defaultdict
from functools import cache
from itertools import combinations

import pytest

from launcher.contract.drawing.geometry import Box
from launcher.contract.drawing.shapes import ANCHORS, LINE_HEIGHT, Text
from launcher.contract.player import short_name
from launcher.ui.screens.dialogs.message import Message
from launcher.ui.screens.dialogs.text_editor import TextEditor
from launcher.ui.toolkit.layout import SMALLEST_DESK, Inset, Viewport, padded
from launcher.ui.toolkit.pages import Pages
from launcher.ui.toolkit.text_fitting import first_line, fit, least_pixels
from launcher.ui.toolkit.widgets import Ui
from tests.driver import SIDEWAYS, UPRIGHT, Driver
from tests.tour import tour
from tests.walk import screens_in

PHONES = [
    UPRIGHT,
    SIDEWAYS,
    *(Viewport.of(*size, "page", True) for size in [(390, 844), (844, 390)]),
]
TABLETS = [Viewport.of(*size, "page", True) for size in [(768, 1024), (1024, 768), SMALLEST_DESK]]
WINDOWS = [Viewport.of(360, 640, "window"), Viewport.of(640, 360, "window")]
OVER_A_KEYBOARD = [Viewport(360, 300, "page", True), Viewport(844, 150, "page", True)]
DESK_WORDS = re.compile(
    r"\b(Space|Espace|Enter(?! an?\b)|Entrée|Esc|Échap|Ctrl|Tab|F\d+|[Cc]li(c|ck|quez?)|[Mm]ouse"
    r"|[Ss]ouris|[Kk]eyboard|[Cc]lavier|[Ww]indow|[Ff]enêtre|(a|any|[Aa]rrow) keys?|Keys (on|in)"
    r"|(une|[Ll]es) touches?|Touches (de|du|à|au|fléchées))\b"
)
NOT_ON_TOUCH = ("controls", "number-pad")  # the stops that set keys, and the size of the window


def overlap(one, other):
    across = min(one.right, other.right) - max(one.x, other.x)
    return across > 0.5 and min(one.top, other.top) - max(one.y, other.y) > 0.5


def holds(outer, inner):
    outer = padded(outer, -0.5, -0.5)
    return outer.contains(inner.x, inner.y) and outer.contains(inner.right, inner.top)


def faults_of_buttons(ui):
    boxes = {name: button.box for name, button in ui.buttons.items()}
    for name, box in boxes.items():
        if min(box.width, box.height) < 43.99:
            yield f"button {name} is under 44 px"
        if not holds(ui.viewport.whole, box):
            yield f"button {name} leaves the screen"
    for (name, box), (other_name, other) in combinations(boxes.items(), 2):
        if overlap(box, other) and not holds(box, other):  # a row may hold its own buttons
            yield f"buttons {name} and {other_name} overlap"


def faults_of_pictures(ui):
    for shape in ui.canvas.shapes:
        if isinstance(shape, Inset) and not holds(ui.viewport.whole, shape.box_on_canvas):
            yield "a picture leaves the screen"


@cache
def fitted(fonts, text, size, bold, *room):
    size, lines = fonts.fit(text, size, bold, *room)
    return size, lines, max(fonts.measure(line, size, bold) for line in lines)


def is_cut(text, lines):
    return "".join("".join(lines).split()) != "".join(text.text.split())


def breaks_a_word(text, lines):
    """Whether a line ends within a word. One as long as a path may be broken."""
    pieces = " ".join(lines).split()
    return any(word not in pieces for word in text.text.split() if len(word) < 20)


def faults_of_texts(ui, fonts, minds_words):
    written = []
    for text in ui.canvas.shapes:
        if not isinstance(text, Text) or not text.text.strip():
            continue
        room = text.width, text.lines, least_pixels(text, 1)
        size, lines, width = fitted(fonts, text.text, round(text.size), text.bold, *room)
        height = size * (1 + LINE_HEIGHT * (len(lines) - 1))
        top = text.y + size / 2 - first_line(text, len(lines)) * size * LINE_HEIGHT
        box = Box(text.x - width * ANCHORS[text.align], top - height, width, height)
        said = repr(text.text[:60])
        yield from (f"{said} lies over {other}" for other, place in written if overlap(box, place))
        written.append((said, box))
        if size < 14 and ui.viewport.is_finger_sized:
            yield f"{said} is under 14 px"
        if is_cut(text, lines):
            yield f"{said} is cut"
        elif breaks_a_word(text, lines):
            yield f"{said} has a broken word"
        if not holds(ui.viewport.whole, box):
            yield f"{said} leaves the screen"
        for name, button in ui.buttons.items():
            if overlap(button.box, box) and not holds(button.box, box):
                yield f"{said} crosses the edge of button {name}"
        if minds_words and (word := DESK_WORDS.search(text.text)):
            yield f"{said} speaks of {word[0]}"


def texts_in(inset, scale):
    for shape in inset.frame.shapes:
        if isinstance(shape, Inset):
            yield from texts_in(shape, scale * shape.camera.zoom)
        elif isinstance(shape, Text) and shape.size * scale >= 8:  # not the menu's little pictures
            yield inset.frame, shape, scale


def faults_on_a_desk(ui, fonts):
    """There, any size of text will do, but none is cut, not even in a game's picture."""
    yield from faults_of_texts(ui, fonts, minds_words=False)
    for screen in [Box(0, 0, 960, 640), Box(0, 0, 1920, 1080)]:
        whole = Inset.of(ui.canvas, screen)
        for canvas, text, scale in texts_in(whole, whole.camera.zoom):
            room = text.width and text.width * scale, text.lines
            _, lines, width = fitted(fonts, text.text, round(text.size * scale), text.bold, *room)
            left = text.x - width / scale * ANCHORS[text.align]
            if is_cut(text, lines):
                yield f"{text.text[:60]!r} is cut"
            if left < 0 or left + width / scale > canvas.width:
                yield f"{text.text[:60]!r} leaves its canvas"


def pictures_of(user, viewport):
    """Draw each page of the screen on top. Nothing is told of the change, so no round pauses."""
    stack, pages = user.app.stack, user.top.pages
    stack.viewport = viewport
    pictures = [user.top.compose()]
    if pages:
        in_sight = pages._in_sight
        for _page in range(pages.count - 1):
            pages.turn(1)
            pictures.append(user.top.compose())
        pages.show_item(in_sight)
    stack.viewport = user.viewport
    return pictures


def faults_of(user, stop, fonts):
    """Yield each viewport in which something is wrong with the screen on top, and what."""
    if not user.viewport.is_small:
        yield from ((user.viewport, fault) for fault in faults_on_a_desk(user.top.compose(), fonts))
    has_keyboard = isinstance(user.top, TextEditor)
    for viewport in PHONES + TABLETS + WINDOWS + OVER_A_KEYBOARD * has_keyboard:
        minds_words = viewport.touch and not stop.startswith(NOT_ON_TOUCH)
        for ui in pictures_of(user, viewport):
            texts = faults_of_texts(ui, fonts, minds_words)
            for fault in [*faults_of_buttons(ui), *faults_of_pictures(ui), *texts]:
                yield viewport, fault
    user.top.compose()  # lays its pages out again for the tour


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_kind_of_screen_can_be_read_and_hit_at_every_size(fonts, monkeypatch, language):
    monkeypatch.setenv("BORNE_LANGUAGE", language)
    user, seen, faults = Driver(frame_seconds=0.2), set(), defaultdict(set)
    user.app.stack.invite = print  # as in a real window, where its button takes room
    for stop in tour(user):
        seen.add(user.screen)
        for viewport, fault in faults_of(user, stop, fonts):
            faults[f"{user.screen}: {fault}"].add((stop, viewport.width, viewport.height))
    assert not faults, "\n".join(f"{fault} {min(places)}" for fault, places in faults.items())
    assert seen == screens_in("launcher.ui")


def test_a_text_over_another_and_a_broken_word_are_faults(fonts):
    ui = Ui(UPRIGHT, focus="")
    ui.paragraph("Commandes", Box(20, 20, 60, 44), 14)
    ui.label("Play", Box(20, 30, 60, 44))
    faults = list(faults_of_texts(ui, fonts, minds_words=False))
    assert faults == ["'Commandes' has a broken word", "'Play' lies over 'Commandes'"]


@pytest.mark.parametrize(
    ("size", "touch", "units"),
    [
        ((960, 640), False, (960, 640)),
        ((1920, 1080), False, (1138, 640)),
        ((390, 844), True, (390, 844)),
        ((320, 480), True, (320, 480)),
        ((320, 480), False, (427, 640)),
        ((1080, 1920), True, (540, 960)),
    ],
)
def test_a_viewport_has_the_screens_shape_and_is_never_shrunk_under_a_finger(size, touch, units):
    assert Viewport.of(*size, "page", touch) == Viewport(*units, "page", touch)


def test_a_list_keeps_its_place_when_the_phone_is_turned_and_turned_back():
    pages, upright, sideways = Pages(lambda: range(30)), Box(0, 0, 9, 400), Box(0, 0, 9, 150)
    pages.lay_out(upright, 50)
    pages.turn(1)
    assert [item for item, _box in pages.lay_out(sideways, 50)] == [6, 7, 8]
    assert [item for item, _box in pages.lay_out(upright, 50)] == list(range(8, 16))


def test_a_touch_screen_shows_the_focus_only_once_a_key_has_moved_it():
    user = Driver(viewport=UPRIGHT)
    user.app.stack.open(Message(user.app.stack, "Title", "Body", {"Other": print}))
    shapes = len(user.top.compose().canvas.shapes)
    user.keys("Down")
    assert len(user.picture.shapes) == shapes + 1


@pytest.mark.parametrize("viewport", [UPRIGHT, SIDEWAYS])
def test_every_word_of_a_long_message_is_on_one_of_its_pages(viewport):
    user, words = Driver(viewport=viewport), [f"word{number}" for number in range(200)]
    user.app.stack.open(Message(user.app.stack, "Title", " ".join(words)))
    user.settle()
    read = []
    for _page in range(user.top.pages.count):
        read += re.findall(r"word\d+", user.text)
        user.click("page 1")
    assert read == words


def test_long_names_that_start_alike_are_told_apart_by_their_ends():
    names = ["Marie-Charlotte Dupont", "Marie-Charlotte Durand"]
    assert [short_name(name) for name in names] == ["Marie-C…Dupont", "Marie-C…Durand"]
    shown = [fit(name, 10, 130, 1, lambda line, size: len(line) * size, 10) for name in names]
    assert shown == [(10, ["Marie-…Dupont"]), (10, ["Marie-…Durand"])]
