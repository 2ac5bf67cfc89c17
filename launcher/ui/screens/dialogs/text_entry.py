"""Typing a name or a value, with the keyboard or on the keys drawn here."""

from collections.abc import Callable, Sequence
from functools import partial

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.record import MouseButton
from launcher.contract.translation import _
from launcher.ui.events import Field, Touch
from launcher.ui.screens.dialogs.choices import Choice
from launcher.ui.screens.dialogs.text_editor import Accept, TextEditor
from launcher.ui.toolkit.layout import FINGER, REST, centred, columns, padded, rows
from launcher.ui.toolkit.pages import Pages
from launcher.ui.toolkit.screen import Navigator
from launcher.ui.toolkit.text_field import LONGEST, TextField
from launcher.ui.toolkit.widgets import SMALL, Button, Ui

LETTERS = ("abcdefghijklm", "nopqrstuvwxyz", "àâçéèêëîïôùûü", "0123456789-_'", ".,:/\\~()#+=!?")
NUMBER_PADS = {  # by the kind of setting
    "int": ("789", "456", "123", "-0"),
    "float": ("789", "456", "123", "-0."),
    "tuple": ("12345", "67890", "-.,"),
}


class TextEntry(TextEditor):
    """A field of one line. The keys that are drawn under it serve mouse and pad.

    A touch screen has a keyboard of its own, so there it is all at the top, and has no keys until
    a pad moves the focus.
    """

    pages: Pages[tuple[int, int]]

    def __init__(
        self,
        navigator: Navigator,
        title: str,
        value: str,
        accept: Accept,
        hint: str = "",
        keys: Sequence[str] = LETTERS,
    ) -> None:
        super().__init__(navigator, title, TextField(value), accept)
        self.hint, self.keys, self.capitals = hint, keys, False
        places = [(row, column) for row, line in enumerate(keys) for column in range(len(line))]
        self.pages = Pages(lambda: places)  # for a small screen, which cannot show every key

    def paste(self, text: str) -> None:
        text = text.replace("\t", " ")
        is_being_typed = self.navigator.viewport.touch  # its real field is pasted at each change
        self.text(" ".join((text if is_being_typed else text.strip()).splitlines()))

    def touch(self, ui: Ui) -> Touch:
        return Touch(field=Field(ui.buttons["field"].box, self.field.text))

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

    def mouse_down(self, x: float, y: float, button: MouseButton) -> None:
        if self.compose().button_at(x, y) == "field":  # Enter there accepts, but a click edits
            self.focus = "field"
            self.field.move(LONGEST)
        else:
            super().mouse_down(x, y, button)

    def toggle_capitals(self) -> None:
        self.capitals = not self.capitals

    def draw(self, ui: Ui) -> None:
        ui.heading(self.title, self.navigator.back)
        viewport = ui.viewport
        hint = self.why_refused or self.hint
        color = palette.RED if self.why_refused else palette.MUTED
        if viewport.is_finger_sized:
            line, under = rows(viewport.below_header, FINGER, REST, gap=4)
            field, done = columns(line, REST, 100, gap=8)
            ui.button("done", _("Done"), done, self.done, main=True)
            if ui.shows_focus:
                self._draw_keys_in_pages(ui, rows(viewport.body, FINGER, REST, gap=8)[1])
                ui.footnote(hint, color)
            else:
                ui.footnote(hint, color, rows(under, min(under.height, 80))[0])
        else:
            field, under, keys, commands = rows(viewport.body, 56, 44, REST, 50, gap=14)
            ui.label(hint, under, SMALL, color, lines=2)
            self._draw_keys(ui, keys)
            clear = Choice("clear", _("Erase all"), self.field.clear)
            last = Choice("done", _("Done"), self.done)
            _draw_commands(ui, commands, [*self._commands(), clear, last])
        ui.hotspot("field", Button(field, self.done, self.field.move), palette.PANEL)
        ui.edited_text(self.field, padded(field, 14))

    def _draw_keys(self, ui: Ui, room: Box) -> None:
        lines = rows(room, *[REST] * len(LETTERS), gap=10)
        for row, letters in enumerate(self.keys):
            for column, box in enumerate(_in_the_middle(lines[row], len(letters), 110)):
                self._draw_key(ui, row, column, box)

    def _draw_keys_in_pages(self, ui: Ui, room: Box) -> None:
        keys, commands = rows(room, REST, FINGER, gap=6)
        across = max(1, int((keys.width + 4) // (FINGER + 4)))
        for (row, column), box in self.pages.lay_out(keys, FINGER, 4, across):
            self._draw_key(ui, row, column, box)
        _draw_commands(ui, commands, self._commands())
        self.pages.draw(ui)

    def _draw_key(self, ui: Ui, row: int, column: int, box: Box) -> None:
        letter = self.keys[row][column].upper() if self.capitals else self.keys[row][column]
        ui.button(f"key {row} {column}", letter, box, partial(self.insert, letter))

    def _commands(self) -> list[Choice]:
        capitals = Choice("capitals", _("Capitals"), self.toggle_capitals)
        space = Choice("space", _("Space"), partial(self.insert, " "))
        erase = Choice("erase", _("Erase"), partial(self.field.erase, -1))
        return [capitals, space, erase] if self.keys == LETTERS else [erase]


def _draw_commands(ui: Ui, row: Box, commands: list[Choice]) -> None:
    boxes = _in_the_middle(row, len(commands), 170)
    for (name, label, press), box in zip(commands, boxes, strict=True):
        ui.button(name, label, box, press, main=name == "done")


def _in_the_middle(row: Box, count: int, widest: float) -> list[Box]:
    """Give `count` equal boxes in the middle of a row."""
    gap = 11
    width = min(row.width, count * (widest + gap) - gap)
    return columns(centred(row, width, row.height), *[REST] * count, gap=gap)
