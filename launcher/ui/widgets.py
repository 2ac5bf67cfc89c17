"""The pieces that the launcher's screens are made of. Each is given the box that it goes in."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from launcher.contract.drawing import palette
from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.colors import Color, rgba
from launcher.contract.drawing.geometry import NO_CAMERA, Box
from launcher.contract.drawing.shapes import ANCHORS, LINE_HEIGHT, Align
from launcher.contract.translation import _
from launcher.ui.inset import Inset
from launcher.ui.layout import (
    BODY,
    FOOTER,
    HEADER,
    HEIGHT,
    REST,
    SCREEN,
    WIDTH,
    columns,
    padded,
    rows,
)
from launcher.ui.text_field import EditedText, TextField

SMALL, NORMAL, LARGE = 14, 17, 28  # few sizes: each one takes time to load
FIELD_LETTERS = 70  # shown at once
Press = Callable[[], object]


def tinted(color: Color, opacity: int) -> Color:
    return *rgba(color)[:3], opacity


class Button(Struct, frozen=True):
    box: Box
    press: Press
    adjust: Callable[[int], object] | None = None  # what Left and Right do, if not move the focus
    mouse_only: bool = False


class Ui:
    """A canvas, and the buttons on it by name. The one with the focus has a ring."""

    def __init__(self, focus: str) -> None:
        self.canvas = Canvas(WIDTH, HEIGHT)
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
        """The lights along the top of an arcade cabinet."""
        self.panel(rows(SCREEN, 16)[0], tinted(color, 36), radius=0)
        for number, x in enumerate(range(12, WIDTH, 24)):
            self.canvas.circle(x, HEIGHT - 8, 3.5, tinted(color, 110 if number % 2 else 255))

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
        """One line goes half way up the box. Several hang from its top."""
        x = box.x + box.width * ANCHORS[align]
        y = box.center[1] if lines == 1 else box.y + box.height - size * LINE_HEIGHT / 2
        self.canvas.text(
            text, x, y, size, color, align=align, bold=bold, width=box.width, lines=lines
        )

    def nothing_here(self, text: str) -> None:
        self.label(text, rows(BODY, 60)[0], color=palette.MUTED)

    def footnote(self, text: str, color: Color = palette.MUTED, box: Box = FOOTER) -> None:
        """At the foot of the screen, on one line or two."""
        self.label(text, box, SMALL, color, lines=1 if len(text) * SMALL / 2 < box.width else 2)

    def edited_text(self, field: TextField, box: Box) -> None:
        shown, caret = field.around_caret(FIELD_LETTERS)
        style = NO_CAMERA, rgba(palette.GOLD), 0, None, None
        x, y, width = box.x, box.center[1], box.width
        self.canvas.shapes.append(
            EditedText(*style, shown, x, y, NORMAL, "left", False, width, 1, caret, field.selected)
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
        """A button with no label: the caller draws on it."""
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
        press: Press,
        main: bool = False,
        size: float = NORMAL,
    ) -> None:
        self.hotspot(name, Button(box, press), palette.GOLD if main else palette.RAISED)
        color = palette.BACKGROUND if main else palette.TEXT
        self.label(label, padded(box, 8), size, color, align="center")

    def heading(self, title: str, back: Press) -> None:
        room, button = columns(HEADER, REST, 140, gap=26)
        self.marquee()
        self.label(title, room, LARGE, bold=True)
        self.button("back", _("Back"), button, back)

    def more(self, name: str, box: Box, press: Press) -> None:
        """Three dots, for what else can be done with the thing beside them."""
        self.hotspot(name, Button(box, press))
        x, y = box.center
        for dx in (-7, 0, 7):
            self.canvas.circle(x + dx, y, 2, palette.TEXT)

    def bin(self, name: str, box: Box, press: Press) -> None:
        self.hotspot(name, Button(box, press), palette.PANEL)
        x, y = box.center
        self.canvas.rect(x - 6, y - 9, 12, 14, palette.MUTED, radius=2, outline=1.5)
        self.canvas.line(x - 8, y + 7, x + 8, y + 7, palette.MUTED, 1.5)
        self.canvas.line(x - 2, y + 9, x + 2, y + 9, palette.MUTED, 1.5)

    def chooser(
        self, name: str, label: str, box: Box, step: Callable[[int], object], size: float = NORMAL
    ) -> None:
        """One of several values, which Left and Right go through."""
        self.hotspot(name, Button(box, partial(step, 1), step))
        self.label(label, self.stepper(name, box, step), size, align="center")

    def stepper(self, name: str, box: Box, step: Callable[[int], object]) -> Box:
        """Arrows at both ends of a box, for the mouse. Gives the room between them."""
        left, between, right = columns(box, box.height, REST, box.height)
        for direction, square in [(-1, left), (1, right)]:
            button = Button(square, partial(step, direction), mouse_only=True)
            self.hotspot(f"{name} {direction}", button)
            self.triangle(square, direction)
        return between
