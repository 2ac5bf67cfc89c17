"""The pieces that the launcher's screens are made of. Each is given the box that it goes in."""

import math
from collections.abc import Callable
from functools import partial

from msgspec import Struct

from launcher.contract.drawing import palette
from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.colors import Color, rgba
from launcher.contract.drawing.geometry import NO_CAMERA, Box
from launcher.contract.drawing.shapes import ANCHORS, LINE_HEIGHT, Align
from launcher.contract.game import Extension, Game
from launcher.contract.mode import Mode
from launcher.contract.translation import Phrase, _
from launcher.ui.toolkit.layout import FINGER, REST, Inset, Viewport, columns, padded, rows
from launcher.ui.toolkit.text_field import EditedText, TextField
from launcher.ui.toolkit.text_fitting import Label, likely_width, lines_needed

SMALL, NORMAL, LARGE = 14, 17, 28  # few sizes: each one takes time to load
FIELD_LETTERS = 70  # the most that a text field shows at once
PAGER_WIDTH = 148
Callback = Callable[[], object]  # what a button does
Subject = Game | Extension | Mode | Phrase | str | None


def title_of(*subjects: Subject) -> str:
    """Give a title in the player's language, such as "Snake · Arena". None is left out."""
    return " · ".join(
        str(subject) if isinstance(subject, Phrase | str) else subject.translate(subject.title)
        for subject in subjects
        if subject is not None
    )


def tinted(color: Color, opacity: int) -> Color:
    """Give a colour another opacity, from 0 to 255."""
    return *rgba(color)[:3], opacity


def panel_color(tint: Color, opacity: int) -> Color:
    """Give the colour of a panel under a tint. One opaque panel is quicker to paint than two."""
    pairs = zip(rgba(palette.PANEL)[:3], rgba(tint)[:3], strict=True)
    red, green, blue = (round(under + (over - under) * opacity / 255) for under, over in pairs)
    return red, green, blue


class Button(Struct, frozen=True):
    """A box that can be pressed."""

    box: Box
    press: Callback
    adjust: Callable[[int], object] | None = None  # what Left and Right do, if not move the focus
    mouse_only: bool = False


class Ui:
    """A canvas, and the buttons on it by name. The one with the focus has a ring."""

    def __init__(self, viewport: Viewport, focus: str, shows_focus: bool = True) -> None:
        self.viewport = viewport
        self.canvas = Canvas(viewport.width, viewport.height)
        self.buttons: dict[str, Button] = {}
        self.focus, self.shows_focus = focus, shows_focus
        self.is_moving = False  # whether time alone would change it

    def button_at(self, x: float, y: float) -> str | None:
        under = [name for name, button in self.buttons.items() if button.box.contains(x, y)]
        return under[-1] if under else None

    # Things to look at

    def panel(self, box: Box, color: Color = palette.PANEL, radius: float = 12) -> None:
        self.canvas.rect(box.x, box.y, box.width, box.height, color, radius=radius)

    def marquee(self, color: Color = palette.GOLD) -> None:
        """Draw the lights along the top of an arcade cabinet."""
        strip = rows(self.viewport.whole, 8 if self.viewport.is_short else 16)[0]
        self.panel(strip, tinted(color, 36), radius=0)
        for number, x in enumerate(range(12, self.viewport.width, 24)):
            light = tinted(color, 110 if number % 2 else 255)
            self.canvas.circle(x, strip.center[1], strip.height * 7 / 32, light)

    def tick_mark(self, box: Box, color: Color = palette.GREEN) -> None:
        x, y = box.center
        self.canvas.line(x - 6, y, x - 2, y - 5, color, 3)
        self.canvas.line(x - 2, y - 5, x + 7, y + 6, color, 3)

    def padlock(self, box: Box) -> None:
        x, y = box.center
        self.canvas.circle(x, y + 3, 5.5, palette.MUTED, outline=2)
        self.canvas.rect(x - 7, y - 8, 14, 11, palette.MUTED, radius=2)

    def stars(self, box: Box, earned: int, count: int) -> None:
        """Draw a row of stars. Those that are earned are gold, and larger than the others."""
        for number, cell in enumerate(columns(box, *[REST] * count)):
            (x, y), is_earned = cell.center, number < earned
            radius = min(cell.width, cell.height) * (0.5 if is_earned else 0.38)
            corners = []
            for corner in range(10):
                reach, angle = radius * (0.48 if corner % 2 else 1), corner * math.tau / 10
                corners.append((x + reach * math.sin(angle), y + reach * math.cos(angle)))
            self.canvas.polygon(corners, palette.GOLD if is_earned else palette.OUTLINE)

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
        is_centred: bool = False,
    ) -> None:
        """Write a text in a box. Several lines hang from its top, unless it `is_centred`.

        A text that is too long is made smaller, but never smaller than SMALL on a phone.
        """
        smallest = SMALL if self.viewport.is_finger_sized else 0
        size = max(size, smallest)
        x = box.x + box.width * ANCHORS[align]
        y = box.center[1] if is_centred or lines == 1 else box.top - size * LINE_HEIGHT / 2
        style = NO_CAMERA, rgba(color), 0, None, None
        placed = str(text), x, y, size
        self.canvas.shapes.append(
            Label(*style, *placed, align, bold, box.width, lines, None, None, smallest, is_centred)
        )

    def paragraph(
        self,
        text: str,
        box: Box,
        size: float = NORMAL,
        color: Color = palette.TEXT,
        *,
        align: Align = "left",
        bold: bool = False,
    ) -> None:
        """Write a text half way up a box, on as many lines as it needs and the box holds."""
        lines = max(1, int(box.height / (size * LINE_HEIGHT)))
        self.label(text, box, size, color, align=align, bold=bold, lines=lines, is_centred=True)

    def caption(
        self,
        text: str,
        box: Box,
        size: float = NORMAL,
        color: Color = palette.TEXT,
        *,
        align: Align = "left",
        bold: bool = False,
    ) -> None:
        """Write a text on one line, in the largest usual size that fits, or else as a paragraph."""
        sizes = [size, *(usual for usual in (NORMAL, SMALL) if usual < size)]
        fitting = (tried for tried in sizes if lines_needed(text, tried, box.width, bold) == 1)
        size = next(fitting, sizes[-1])
        if size > SMALL:  # if the estimate is wrong, it shrinks a little
            self.label(text, box, size, color, align=align, bold=bold)
        else:
            self.paragraph(text, box, size, color, align=align, bold=bold)

    def nothing_here(self, text: str) -> None:
        """Say that the screen's list is empty."""
        self.paragraph(text, rows(self.viewport.body, 70)[0], NORMAL, palette.MUTED)

    def footnote(self, text: str, color: Color = palette.MUTED, box: Box | None = None) -> None:
        """Write a few small lines, by default in the footer."""
        self.paragraph(text, box or self.viewport.footer, SMALL, color)

    def edited_text(self, field: TextField, box: Box) -> None:
        """Write as much of a field's text around its caret as the box holds."""
        length = FIELD_LETTERS
        while length > 2 and likely_width(field.around_caret(length)[0], NORMAL) > box.width:
            length -= 1
        shown, caret = field.around_caret(length)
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
        if name == self.focus and self.shows_focus:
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
        self.caption(label, padded(box, 6), size, color, align="center")

    def heading(self, title: str, back: Callback, box: Box | None = None) -> None:
        """Draw the marquee, the screen's title and its Back button, by default in the header."""
        header = box or self.viewport.header
        self.marquee()
        if self.viewport.is_small:
            button, room = columns(header, header.height, REST, gap=12)
            self.hotspot("back", Button(button, back))
            x, y = button.center
            for end in [(x + 9, y), (x - 1, y + 7), (x - 1, y - 7)]:
                self.canvas.line(x - 8, y, *end, palette.TEXT, 2)
        else:
            room, button = columns(header, REST, 140, gap=26)
            self.button("back", _("Back"), button, back)
        self.caption(title, room, LARGE, bold=True)

    def tool(self, name: str, label: str, press: Callback, main: bool = False) -> None:
        """Add a button at the left of the toolbar, which leaves room to turn the pages."""
        toolbar = self.viewport.toolbar
        box = columns(toolbar, min(240, toolbar.width - PAGER_WIDTH - 8))[0]
        self.button(name, label, box, press, main)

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
        self.caption(label, self.stepper(name, box, step), size, align="center")

    def stepper(self, name: str, box: Box, step: Callable[[int], object]) -> Box:
        """Add an arrow for the mouse at each end of a box. Gives the room between them."""
        side = FINGER if self.viewport.is_finger_sized else box.height
        left, between, right = columns(box, side, REST, side)
        for direction, square in [(-1, left), (1, right)]:
            button = Button(square, partial(step, direction), mouse_only=True)
            self.hotspot(f"{name} {direction}", button)
            self.triangle(square, direction)
        return between
