"""The pieces that the launcher's screens are made of."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from msgspec import Struct

from launcher.contract import palette
from launcher.contract.canvas import Canvas
from launcher.contract.colors import rgba
from launcher.contract.shapes import Box
from launcher.contract.translation import _
from launcher.window.inset import Inset
from launcher.window.text_field import EditedText, TextField

WIDTH, HEIGHT, MARGIN, BAR_HEIGHT = 960, 640, 32, 40
SMALL, NORMAL, LARGE = 14, 17, 28  # few sizes: each one takes time to load
FIELD_LETTERS = 70  # shown at once
T = TypeVar("T")


class Button(Struct, frozen=True):
    box: Box
    press: Callable[[], object]
    adjust: Callable[[int], object] | None = None  # what Left and Right do, if not move the focus
    mouse_only: bool = False


class Ui:
    """A canvas, and the buttons on it by name. The one with the focus has a ring."""

    def __init__(self, focus: str) -> None:
        self.canvas = Canvas(WIDTH, HEIGHT)
        self.buttons: dict[str, Button] = {}
        self.focus = focus

    def panel(self, box: Box, color: str = palette.PANEL, radius: float = 12) -> None:
        self.canvas.rect(box.x, box.y, box.width, box.height, color, radius=radius)

    def ring(self, box: Box, color: str = palette.TEXT) -> None:
        x, y, width, height = box.x - 4, box.y - 4, box.width + 8, box.height + 8
        self.canvas.rect(x, y, width, height, color, radius=11, outline=2)

    def hotspot(self, name: str, button: Button, color: str | None = palette.RAISED) -> None:
        """A button with no label: the caller draws on it."""
        self.buttons[name] = button
        if color:
            self.panel(button.box, color, radius=8)
        if name == self.focus:
            self.ring(button.box)

    def button(
        self, name: str, label: str, box: Box, press: Callable[[], object], main: bool = False
    ) -> None:
        self.hotspot(name, Button(box, press), palette.GOLD if main else palette.RAISED)
        color = palette.BACKGROUND if main else palette.TEXT
        self.canvas.text(label, *box.center, NORMAL, color, align="center", width=box.width - 16)

    def arrow(self, name: str, button: Button, direction: int) -> None:
        self.hotspot(name, button)
        x, y = button.box.center
        points = [(x + 5 * direction, y), (x - 3 * direction, y + 6), (x - 3 * direction, y - 6)]
        self.canvas.polygon(points, palette.TEXT)

    def more(self, name: str, button: Button) -> None:
        """Three dots, for what else can be done with the thing beside them."""
        self.hotspot(name, button)
        x, y = button.box.center
        for dx in (-7, 0, 7):
            self.canvas.circle(x + dx, y, 2, palette.TEXT)

    def bin(self, name: str, button: Button) -> None:
        self.hotspot(name, button, palette.PANEL)
        x, y = button.box.center
        self.canvas.rect(x - 6, y - 9, 12, 14, palette.MUTED, radius=2, outline=1.5)
        self.canvas.line(x - 8, y + 7, x + 8, y + 7, palette.MUTED, 1.5)
        self.canvas.line(x - 2, y + 9, x + 2, y + 9, palette.MUTED, 1.5)

    def stepper(self, name: str, box: Box, step: Callable[[int], object]) -> None:
        """Arrows at both ends of a box, for the mouse."""
        for direction, x in [(-1, box.x), (1, box.x + box.width - box.height)]:
            square = Box(x, box.y, box.height, box.height)
            button = Button(square, partial(step, direction), mouse_only=True)
            self.arrow(f"{name} {direction}", button, direction)

    def edited_text(self, field: TextField, box: Box) -> None:
        shown, caret = field.around_caret(FIELD_LETTERS)
        style = rgba(palette.GOLD), 0, None, None
        x, y, width = box.x + 20, box.center[1], box.width - 40
        self.canvas.shapes.append(
            EditedText(*style, shown, x, y, NORMAL, "left", False, width, 1, caret, field.selected)
        )

    def switch(self, x: float, y: float, on: bool) -> None:
        """Centred on (x, y)."""
        self.canvas.rect(
            x - 20, y - 11, 40, 22, palette.GREEN if on else palette.OUTLINE, radius=11
        )
        self.canvas.circle(x + (9 if on else -9), y, 8, palette.BACKGROUND if on else palette.TEXT)

    def progress(self, box: Box, share: float) -> None:
        self.panel(box, palette.OUTLINE)
        self.panel(Box(box.x, box.y, box.width * share, box.height), palette.GOLD)

    def picture(self, frame: Canvas, room: Box, on_panel: bool = False) -> Inset:
        inset = Inset.of(frame, room)
        area = inset.area
        if on_panel:
            self.panel(area, palette.BACKGROUND, radius=0)
        self.canvas.shapes.append(inset)
        x, y, width, height = area.x - 1, area.y - 1, area.width + 2, area.height + 2
        for offset in (0, 1):  # four thin sides cost less to paint than one outline
            self.canvas.rect(x, y + offset * (height - 1), width, 1, palette.OUTLINE)
            self.canvas.rect(x + offset * (width - 1), y, 1, height, palette.OUTLINE)
        return inset

    def heading(self, title: str, back: Callable[[], object]) -> None:
        self.canvas.text(title, MARGIN, 592, LARGE, bold=True, width=730)
        self.button("back", _("Back"), Box(WIDTH - MARGIN - 140, 572, 140, 40), back)

    def footnote(self, text: str, color: str = palette.MUTED, width: float = 896) -> None:
        """At the foot of the screen, on one line or two."""
        lines = 1 if len(text) * SMALL / 2 < width else 2
        self.canvas.text(text, MARGIN, 11 + 9 * lines, SMALL, color, width=width, lines=lines)

    def button_at(self, x: float, y: float) -> str | None:
        under = [name for name, button in self.buttons.items() if button.box.contains(x, y)]
        return under[-1] if under else None


class Pages:
    """A list that is too long for its place, shown a page at a time."""

    def __init__(self, name: str, size: int) -> None:
        self.name, self.size = name, size
        self.number, self.count = 0, 1

    def shown(self, items: Sequence[T]) -> Sequence[T]:
        self.count = max(1, -(-len(items) // self.size))
        self.number = min(self.number, self.count - 1)
        return items[self.number * self.size : (self.number + 1) * self.size]

    def turn(self, direction: int) -> None:
        self.number = (self.number + direction) % self.count

    def scroll(self, direction: int) -> None:
        """Unlike `turn`, it stops at the ends: a touchpad goes on for a while."""
        self.number = min(max(0, self.number + direction), self.count - 1)

    def draw(self, ui: Ui, box: Box) -> None:
        if self.count > 1:
            ui.hotspot(self.name, Button(box, partial(self.turn, 1), self.turn))
            ui.stepper(self.name, box, self.turn)
            ui.canvas.text(f"{self.number + 1} / {self.count}", *box.center, SMALL, align="center")
