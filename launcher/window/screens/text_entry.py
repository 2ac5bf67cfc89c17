"""Typing a name or a value, with the keyboard or on the keys drawn here."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from launcher.contract import palette
from launcher.contract.errors import UserError
from launcher.contract.shapes import Box
from launcher.contract.translation import _
from launcher.window.screens.base import Screen
from launcher.window.ui import MARGIN, NORMAL, SMALL, Ui

if TYPE_CHECKING:
    from launcher.window.app import App

ROWS = ("abcdefghijklm", "nopqrstuvwxyz", "àâçéèêëîïôùûü", "0123456789-_'", ".,:/\\~()#+=!?")
LONGEST = 1000
SHOWN = 70  # the end of a longer text


class TextEntry(Screen):
    focus = "done"

    def __init__(
        self, app: "App", title: str, value: str, accept: Callable[[str], object], hint: str = ""
    ) -> None:
        """`accept` closes this screen, or raises UserError to say what is wrong."""
        super().__init__(app)
        self.title, self.value, self.accept, self.hint = title, value, accept, hint
        self.capitals = False
        self.refusal = ""

    def write(self, value: str) -> None:
        self.value, self.refusal = value[:LONGEST], ""

    def text(self, text: str) -> None:
        self.write(self.value + "".join(filter(str.isprintable, text)))
        self.focus = "done"

    def key_down(self, key: str) -> bool:
        if key == "Backspace":
            self.write(self.value[:-1])
            return True
        return key != "Space" and super().key_down(key)

    def done(self) -> None:
        try:
            self.accept(self.value)
        except UserError as error:
            self.refusal = str(error)

    def draw(self, ui: Ui) -> None:
        ui.heading(self.title, self.app.back)
        ui.panel(Box(MARGIN, 488, 896, 56))
        shown = self.value if len(self.value) <= SHOWN else "…" + self.value[-SHOWN:]
        ui.canvas.text(shown + "|", MARGIN + 20, 516, NORMAL, palette.GOLD, width=856)
        color = palette.RED if self.refusal else palette.MUTED
        ui.canvas.text(self.refusal or self.hint, MARGIN, 464, SMALL, color, width=896, lines=2)
        for row, letters in enumerate(ROWS):
            for column, letter in enumerate(letters.upper() if self.capitals else letters):
                box = Box(MARGIN + 69.75 * column, 372 - 60 * row, 59, 50)
                ui.button(
                    f"key {row} {column}", letter, box, partial(self.write, self.value + letter)
                )
        commands: dict[str, tuple[str, Callable[[], object]]] = {
            "capitals": (_("Capitals"), partial(setattr, self, "capitals", not self.capitals)),
            "space": (_("Space"), partial(self.write, self.value + " ")),
            "erase": (_("Erase"), partial(self.write, self.value[:-1])),
            "clear": (_("Erase all"), partial(self.write, "")),
            "done": (_("Done"), self.done),
        }
        for column, (name, (label, press)) in enumerate(commands.items()):
            ui.button(name, label, Box(MARGIN + 181.5 * column, 56, 170, 50), press, name == "done")
