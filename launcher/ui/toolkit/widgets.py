"""The pieces that the launcher's screens are made of. Each is given the box that it goes in."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from msgspec import Struct

from launcher.contract.drawing import palette
from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.colors import Color, rgba
from launcher.contract.drawing.geometry import NO_CAMERA, Box
from launcher.contract.drawing.shapes import ANCHORS, LINE_HEIGHT, Align
from launcher.contract.translation import _
from launcher.ui.toolkit.layout import REST, Inset, Viewport, columns, padded, rows
from launcher.ui.toolkit.text_field import EditedText, TextField

SMALL, NORMAL, LARGE = 14, 17, 28  # few sizes: each one takes time to load
FIELD_LETTERS = 70  # how many a text field shows at once
NOTICE_SECONDS, MOST_WAITING_NOTICES = 8, 3
Callback = Callable[[], object]  # what a button does
T = TypeVar("T")


def tinted(color: Color, opacity: int) -> Color:
    """Give a colour another opacity, from 0 to 255."""
    return *rgba(color)[:3], opacity


class Button(Struct, frozen=True):
    """A box that can be pressed."""

    box: Box
    press: Callback
    adjust: Callable[[int], object] | None = None  # what Left and Right do, if not move the focus
    mouse_only: bool = False


class Ui:
    """A canvas, and the buttons on it by name. The one with the focus has a ring."""

    def __init__(self, viewport: Viewport, focus: str) -> None:
        self.viewport = viewport
        self.canvas = Canvas(viewport.width, viewport.height)
        self.buttons: dict[str, Button] = {}
        self.focus = focus
        self.is_moving = False  # whether time alone would change it

    def button_at(self, x: float, y: float) -> str | None:
        under = [name for name, button in self.buttons.items() if button.box.contains(x, y)]
        return under[-1] if under else None

    # Things to look at

    def panel(self, box: Box, color: Color = palette.PANEL, radius: float = 12) -> None:
        self.canvas.rect(box.x, box.y, box.width, box.height, color, radius=radius)

    def marquee(self, color: Color = palette.GOLD) -> None:
        """Draw the lights along the top of an arcade cabinet."""
        self.panel(rows(self.viewport.whole, 16)[0], tinted(color, 36), radius=0)
        for number, x in enumerate(range(12, self.viewport.width, 24)):
            y = self.viewport.height - 8
            self.canvas.circle(x, y, 3.5, tinted(color, 110 if number % 2 else 255))

    def tick_mark(self, box: Box, color: Color = palette.GREEN) -> None:
        x, y = box.center
        self.canvas.line(x - 6, y, x - 2, y - 5, color, 3)
        self.canvas.line(x - 2, y - 5, x + 7, y + 6, color, 3)

    def padlock(self, box: Box) -> None:
        x, y = box.center
        self.canvas.circle(x, y + 3, 5.5, palette.MUTED, outline=2)
        self.canvas.rect(x - 7, y - 8, 14, 11, palette.MUTED, radius=2)

    def ring(self, box: Box, color: Color = palette.TEXT) -> None:
        box = padded(box, -4, -4)
        self.canvas.rect(box.x, box.y, box.width, box.height, color, radius=11, outline=2)

    def label(
        self,
        text: object,
        box: Box,
        size: float = NORMAL,
        color: Color = palette.TEXT,
        *,
        align: Align = "left",
        bold: bool = False,
        lines: int = 1,
    ) -> None:
        """Write a text in a box. One line goes half way up it, and several hang from its top."""
        x = box.x + box.width * ANCHORS[align]
        y = box.center[1] if lines == 1 else box.y + box.height - size * LINE_HEIGHT / 2
        self.canvas.text(
            text, x, y, size, color, align=align, bold=bold, width=box.width, lines=lines
        )

    def nothing_here(self, text: str) -> None:
        """Say that the screen's list is empty."""
        self.label(text, rows(self.viewport.body, 60)[0], color=palette.MUTED)

    def footnote(self, text: str, color: Color = palette.MUTED, box: Box | None = None) -> None:
        """Write one line or two, by default in the footer."""
        box = box or self.viewport.footer
        fits_one_line = len(text) * SMALL / 2 < box.width  # a letter is half as wide as it is high
        self.label(text, box, SMALL, color, lines=1 if fits_one_line else 2)

    def edited_text(self, field: TextField, box: Box) -> None:
        shown, caret = field.around_caret(FIELD_LETTERS)
        style = NO_CAMERA, rgba(palette.GOLD), 0, None, None
        x, y, width = box.x, box.center[1], box.width
        text = shown, x, y, NORMAL
        self.canvas.shapes.append(
            EditedText(*style, *text, "left", False, width, 1, None, None, caret, field.selected)
        )

    def switch(self, box: Box, on: bool) -> None:
        x, y = box.center
        color = palette.GREEN if on else palette.OUTLINE
        self.canvas.rect(x - 20, y - 11, 40, 22, color, radius=11)
        self.canvas.circle(x + (9 if on else -9), y, 8, palette.BACKGROUND if on else palette.TEXT)

    def triangle(self, box: Box, direction: int, color: Color = palette.TEXT) -> None:
        x, y = box.center
        points = [(x + 5 * direction, y), (x - 3 * direction, y + 6), (x - 3 * direction, y - 6)]
        self.canvas.polygon(points, color)

    def progress(self, box: Box, share: float) -> None:
        self.panel(box, palette.OUTLINE)
        self.panel(columns(box, box.width * share)[0], palette.GOLD)

    def picture(self, frame: Canvas, room: Box, framed: bool = True) -> Inset:
        """Show a game's frame as large as it fits in the room."""
        inset = Inset.of(frame, room)
        self.canvas.shapes.append(inset)
        if not framed:
            return inset
        around = padded(inset.box_on_canvas, -1, -1)
        top, _middle, bottom = rows(around, 1, REST, 1)
        left, _middle, right = columns(around, 1, REST, 1)
        for side in (top, bottom, left, right):  # they cost less to paint than one outline
            self.panel(side, palette.OUTLINE, radius=0)
        return inset

    # Things to press

    def hotspot(self, name: str, button: Button, color: Color | None = palette.RAISED) -> None:
        """Add a button with no label, for the caller to draw on."""
        self.buttons[name] = button
        if color:
            self.panel(button.box, color, radius=8)
        if name == self.focus:
            self.ring(button.box)

    def button(
        self,
        name: str,
        label: str,
        box: Box,
        press: Callback,
        main: bool = False,
        size: float = NORMAL,
    ) -> None:
        self.hotspot(name, Button(box, press), palette.GOLD if main else palette.RAISED)
        color = palette.BACKGROUND if main else palette.TEXT
        self.label(label, padded(box, 8), size, color, align="center")

    def heading(self, title: str, back: Callback) -> None:
        """Draw the marquee, the screen's title and its Back button."""
        room, button = columns(self.viewport.header, REST, 140, gap=26)
        self.marquee()
        self.label(title, room, LARGE, bold=True)
        self.button("back", _("Back"), button, back)

    def more(self, name: str, box: Box, press: Callback) -> None:
        """Add a button with three dots, for what else can be done with the thing beside it."""
        self.hotspot(name, Button(box, press))
        x, y = box.center
        for dx in (-7, 0, 7):
            self.canvas.circle(x + dx, y, 2, palette.TEXT)

    def bin(self, name: str, box: Box, press: Callback) -> None:
        """Add a button with a rubbish bin on it."""
        self.hotspot(name, Button(box, press), palette.PANEL)
        x, y = box.center
        self.canvas.rect(x - 6, y - 9, 12, 14, palette.MUTED, radius=2, outline=1.5)
        self.canvas.line(x - 8, y + 7, x + 8, y + 7, palette.MUTED, 1.5)
        self.canvas.line(x - 2, y + 9, x + 2, y + 9, palette.MUTED, 1.5)

    def chooser(
        self, name: str, label: str, box: Box, step: Callable[[int], object], size: float = NORMAL
    ) -> None:
        """Add a button that shows one of several values. Left and Right go through them."""
        self.hotspot(name, Button(box, partial(step, 1), step))
        self.label(label, self.stepper(name, box, step), size, align="center")

    def stepper(self, name: str, box: Box, step: Callable[[int], object]) -> Box:
        """Add an arrow for the mouse at each end of a box. Gives the room between them."""
        left, between, right = columns(box, box.height, REST, box.height)
        for direction, square in [(-1, left), (1, right)]:
            button = Button(square, partial(step, direction), mouse_only=True)
            self.hotspot(f"{name} {direction}", button)
            self.triangle(square, direction)
        return between


class Pages(Generic[T]):
    """A list that is too long for its room, shown a page at a time."""

    def __init__(self, items: Callable[[], Sequence[T]], size: int, name: str = "page") -> None:
        """`items` gives the whole list as it is now."""
        self._items, self._size, self._name = items, size, name
        self._wanted = 0

    @property
    def count(self) -> int:
        return max(1, math.ceil(len(self._items()) / self._size))

    @property
    def number(self) -> int:
        return min(self._wanted, self.count - 1)

    def shown(self) -> Sequence[T]:
        start = self.number * self._size
        return self._items()[start : start + self._size]

    def show_item(self, index: int) -> None:
        self._wanted = index // self._size

    def turn(self, direction: int) -> None:
        """Turn a page. After the last one comes the first."""
        self._wanted = (self.number + direction) % self.count

    def scroll(self, direction: int) -> None:
        """Turn a page, but stop at the ends, since a touchpad goes on scrolling for a while."""
        self._wanted = min(max(0, self.number + direction), self.count - 1)

    def draw(self, ui: Ui, box: Box | None = None) -> None:
        """Draw the button that turns the pages, by default at the right of the toolbar."""
        if self.count > 1:
            box = box or padded(columns(ui.viewport.toolbar, REST, 160)[1], 0, 2)
            ui.chooser(self._name, f"{self.number + 1} / {self.count}", box, self.turn, SMALL)


class NoticeBar:
    """Shows each new notice for a while, at the foot of whichever screen is open."""

    def __init__(self) -> None:
        self._known: list[str] = []
        self._waiting: list[str] = []  # the first is showing
        self._until: float | None = None

    def advance(self, now: float, notices: list[str], is_hidden: bool) -> float | None:
        """Take all the notices that still hold. Gives the time of the bar's next change."""
        shown_before = self._waiting[:1]
        if self._until is not None and now >= self._until:
            del self._waiting[0]
        waiting = self._waiting + [notice for notice in notices if notice not in self._known]
        still_true = [notice for notice in waiting if notice in notices]
        self._waiting = [] if is_hidden else still_true[:MOST_WAITING_NOTICES]
        self._known = notices
        if self._waiting[:1] != shown_before:
            self._until = now + NOTICE_SECONDS if self._waiting else None
        return self._until

    def draw(self, ui: Ui) -> None:
        if self._waiting:
            ui.panel(ui.viewport.bar, palette.RAISED, radius=0)
            ui.footnote(self._waiting[0], palette.GOLD)
