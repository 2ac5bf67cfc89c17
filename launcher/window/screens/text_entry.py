"""Typing a name or a value, with the keyboard or on the keys drawn here."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from launcher.contract import palette
from launcher.contract.errors import UserError
from launcher.contract.shapes import Box
from launcher.contract.translation import _
from launcher.window.screens.base import Screen
from launcher.window.text_field import LONGEST, TextField
from launcher.window.ui import MARGIN, SMALL, WIDTH, Button, Ui

if TYPE_CHECKING:
    from launcher.window.app import App

LETTERS = ("abcdefghijklm", "nopqrstuvwxyz", "àâçéèêëîïôùûü", "0123456789-_'", ".,:/\\~()#+=!?")
NUMBER_PADS = {  # by the kind of setting
    "int": ("789", "456", "123", "-0"),
    "float": ("789", "456", "123", "-0."),
    "tuple": ("12345", "67890", "-.,"),
}
REPEAT_AFTER, REPEAT_EVERY = 0.4, 0.04  # seconds, for a key that is held


class TextEntry(Screen):
    focus = "field"
    has_text_field = True

    def __init__(
        self,
        app: "App",
        title: str,
        value: str,
        accept: Callable[[str], object],
        hint: str = "",
        rows: Sequence[str] = LETTERS,
    ) -> None:
        """`accept` closes this screen, or raises UserError to say what is wrong."""
        super().__init__(app)
        self.title, self.accept, self.hint, self.rows = title, accept, hint, rows
        self.field = TextField(value)
        self.capitals = False
        self._refusal = ("", "")  # of which text, and why
        self._held = ""
        self._repeat_at: float | None = None

    def text(self, text: str) -> None:
        if text := "".join(filter(str.isprintable, text)):
            self.field.insert(text)
            self.focus = "field"

    def paste(self, text: str) -> None:
        self.text(" ".join(text[: 2 * LONGEST].strip().replace("\t", " ").splitlines()))

    def select_all(self) -> None:
        self.field.select_all()

    def _edits(self) -> dict[str, Callable[[], None]]:
        field = self.field
        edits = {"Backspace": partial(field.erase, -1), "Delete": partial(field.erase, 1)}
        steps = {"Home": -LONGEST, "End": LONGEST}
        steps |= {"Left": -1, "Right": 1} if self.focus == "field" else {}
        return {**edits, **{key: partial(field.move, step) for key, step in steps.items()}}

    def key_down(self, key: str) -> bool:
        self._held, self._repeat_at = "", None
        if edit := self._edits().get(key):
            edit()
            self._held = key
            return True
        return key != "Space" and super().key_down(key)

    def key_up(self, key: str) -> None:
        if key == self._held:
            self.lose_focus()

    def lose_focus(self) -> None:
        self._held, self._repeat_at = "", None

    def update(self, now: float) -> None:
        edit = self._edits().get(self._held)
        if edit is None:
            self._repeat_at = None
        elif self._repeat_at is None:
            self._repeat_at = now + REPEAT_AFTER
        elif now >= self._repeat_at:
            self._repeat_at = now + REPEAT_EVERY
            edit()

    def next_update(self, now: float) -> float | None:
        return self._repeat_at

    def mouse_down(self, x: float, y: float, button: str) -> None:
        if self.compose().button_at(x, y) == "field":  # where Enter accepts, a click edits
            self.focus = "field"
            self.field.move(LONGEST)
        else:
            super().mouse_down(x, y, button)

    def hover(self, x: float, y: float) -> None:
        """A pointer that lies on a key must not make Enter type it."""

    def done(self) -> None:
        try:
            self.accept(self.field.text)
        except UserError as error:
            self._refusal = self.field.text, str(error)

    def draw(self, ui: Ui) -> None:
        ui.heading(self.title, self.app.back)
        box = Box(MARGIN, 488, 896, 56)
        ui.hotspot("field", Button(box, self.done, self.field.move), palette.PANEL)
        ui.edited_text(self.field, box)
        refusal = self._refusal[1] if self._refusal[0] == self.field.text else ""
        color = palette.RED if refusal else palette.MUTED
        ui.canvas.text(refusal or self.hint, MARGIN, 464, SMALL, color, width=896, lines=2)
        self._draw_keys(ui)
        self._draw_commands(ui)

    def _draw_keys(self, ui: Ui) -> None:
        step = 69.75 if self.rows == LETTERS else 121
        for row, letters in enumerate(self.rows):
            left = (WIDTH - step * len(letters) + 10.75) / 2
            for column, letter in enumerate(letters.upper() if self.capitals else letters):
                box = Box(left + step * column, 372 - 60 * row, step - 10.75, 50)
                ui.button(f"key {row} {column}", letter, box, partial(self.field.insert, letter))

    def _draw_commands(self, ui: Ui) -> None:
        commands: dict[str, tuple[str, Callable[[], object]]] = {}
        if self.rows == LETTERS:
            shift = partial(setattr, self, "capitals", not self.capitals)
            commands["capitals"] = _("Capitals"), shift
            commands["space"] = _("Space"), partial(self.field.insert, " ")
        commands["erase"] = _("Erase"), partial(self.field.erase, -1)
        commands["clear"] = _("Erase all"), self.field.clear
        commands["done"] = _("Done"), self.done
        left = (WIDTH - 181.5 * len(commands) + 11.5) / 2
        for column, (name, (label, press)) in enumerate(commands.items()):
            ui.button(name, label, Box(left + 181.5 * column, 56, 170, 50), press, name == "done")
