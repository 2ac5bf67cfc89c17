"""Typing a name or a value, with the keyboard or on the keys drawn here."""

from collections.abc import Callable, Sequence
from functools import partial

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.errors import UserError
from launcher.contract.record import MouseButton
from launcher.contract.translation import _
from launcher.ui.toolkit.layout import REST, centred, columns, padded, rows, stacked
from launcher.ui.toolkit.screen import Navigator, Screen
from launcher.ui.toolkit.text_field import LONGEST, KeyRepeat, TextField
from launcher.ui.toolkit.widgets import SMALL, Button, Callback, Ui

LETTERS = ("abcdefghijklm", "nopqrstuvwxyz", "àâçéèêëîïôùûü", "0123456789-_'", ".,:/\\~()#+=!?")
NUMBER_PADS = {  # by the kind of setting
    "int": ("789", "456", "123", "-0"),
    "float": ("789", "456", "123", "-0."),
    "tuple": ("12345", "67890", "-.,"),
}


class TextEntry(Screen):
    """A field of one line. The keys that are drawn under it serve mouse and pad."""

    focus = "field"
    has_text_field = True

    def __init__(
        self,
        navigator: Navigator,
        title: str,
        value: str,
        accept: Callable[[str], object],
        hint: str = "",
        keys: Sequence[str] = LETTERS,
    ) -> None:
        """`accept` closes this screen, or raises UserError to say what is wrong."""
        super().__init__(navigator)
        self.title, self.accept, self.hint, self.keys = title, accept, hint, keys
        self.field = TextField(value)
        self.capitals = False
        self._refusal = ("", "")  # the text that was refused, and why
        self._repeat = KeyRepeat()

    def text(self, text: str) -> None:
        if text := "".join(filter(str.isprintable, text)):
            self.field.insert(text)
            self.focus = "field"

    def paste(self, text: str) -> None:
        self.text(" ".join(text[: 2 * LONGEST].strip().replace("\t", " ").splitlines()))

    def select_all(self) -> None:
        self.field.select_all()

    def _edits(self) -> dict[str, Callable[[], None]]:
        """Give what each editing key does."""
        field = self.field
        edits = {"Backspace": partial(field.erase, -1), "Delete": partial(field.erase, 1)}
        steps = {"Home": -LONGEST, "End": LONGEST}
        steps |= {"Left": -1, "Right": 1} if self.focus == "field" else {}
        return {**edits, **{key: partial(field.move, step) for key, step in steps.items()}}

    def key_down(self, key: str) -> bool:
        self._repeat.stop()
        if edit := self._edits().get(key):
            self._repeat.press(key, edit)
            return True
        return key != "Space" and super().key_down(key)

    def key_up(self, key: str) -> None:
        self._repeat.release(key)

    def lose_focus(self) -> None:
        self._repeat.stop()

    def advance(self, now: float) -> float | None:
        return self._repeat.advance(now)

    def mouse_down(self, x: float, y: float, button: MouseButton) -> None:
        if self.compose().button_at(x, y) == "field":  # Enter there accepts, but a click edits
            self.focus = "field"
            self.field.move(LONGEST)
        else:
            super().mouse_down(x, y, button)

    def hover(self, x: float, y: float) -> None:
        """Leave the focus where it is: a mouse that lies on a key must not make Enter type it."""

    def toggle_capitals(self) -> None:
        self.capitals = not self.capitals

    def done(self) -> None:
        try:
            self.accept(self.field.text)
        except UserError as error:
            self._refusal = self.field.text, str(error)

    def draw(self, ui: Ui) -> None:
        ui.heading(self.title, self.navigator.back)
        field, hint, keys, commands = rows(ui.viewport.body, 56, 44, 290, 50, gap=14)
        ui.hotspot("field", Button(field, self.done, self.field.move), palette.PANEL)
        ui.edited_text(self.field, padded(field, 20))
        refusal = self._refusal[1] if self._refusal[0] == self.field.text else ""
        color = palette.RED if refusal else palette.MUTED
        ui.label(refusal or self.hint, hint, SMALL, color, lines=2)
        self._draw_keys(ui, keys)
        self._draw_commands(ui, commands)

    def _draw_keys(self, ui: Ui, room: Box) -> None:
        lines = stacked(room, 50, gap=10)
        for row, letters in enumerate(self.keys):
            boxes = _in_the_middle(next(lines), len(letters), 110)
            for column, letter in enumerate(letters.upper() if self.capitals else letters):
                write = partial(self.field.insert, letter)
                ui.button(f"key {row} {column}", letter, boxes[column], write)

    def _draw_commands(self, ui: Ui, row: Box) -> None:
        commands: dict[str, tuple[str, Callback]] = {}
        if self.keys == LETTERS:
            commands["capitals"] = _("Capitals"), self.toggle_capitals
            commands["space"] = _("Space"), partial(self.field.insert, " ")
        commands["erase"] = _("Erase"), partial(self.field.erase, -1)
        commands["clear"] = _("Erase all"), self.field.clear
        commands["done"] = _("Done"), self.done
        boxes = _in_the_middle(row, len(commands), 170)
        for (name, (label, press)), box in zip(commands.items(), boxes, strict=True):
            ui.button(name, label, box, press, main=name == "done")


def _in_the_middle(row: Box, count: int, widest: float) -> list[Box]:
    """Give `count` equal boxes in the middle of a row."""
    gap = 11
    width = min(row.width, count * (widest + gap) - gap)
    return columns(centred(row, width, row.height), *[REST] * count, gap=gap)
