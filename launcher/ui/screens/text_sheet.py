"""Typing or pasting several lines, such as a list or a level. It is edited at its end."""

from collections.abc import Callable

from launcher.contract.drawing import palette
from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.ui.focus import menu_key
from launcher.ui.layout import BODY, REST, TOOLBAR, columns, padded, rows, stacked
from launcher.ui.screen import Navigator, Screen
from launcher.ui.screens.message import Question
from launcher.ui.text_field import TextField
from launcher.ui.widgets import Button, Ui

LONGEST, LINES_SHOWN = 200_000, 17


class TextSheet(Screen):
    focus = "sheet"
    has_text_field = True

    def __init__(self, navigator: Navigator, title: str, accept: Callable[[str], object]) -> None:
        """`accept` closes this screen, or raises UserError to say what is wrong."""
        super().__init__(navigator)
        self._title, self._accept = title, accept
        self.content = self._refusal = ""

    def text(self, text: str) -> None:
        self._append("".join(filter(str.isprintable, text)))

    def paste(self, text: str) -> None:
        self._append(text.replace("\r\n", "\n").replace("\r", "\n"))

    def _append(self, text: str) -> None:
        if len(self.content) + len(text) > LONGEST:
            self._refusal = _("That is too long: save it as a file, and drop that on the window.")
        elif text:
            self.content, self._refusal, self.focus = self.content + text, "", "sheet"

    def key_down(self, key: str) -> bool:
        if key == "Backspace":
            self.content = self.content[:-1]
        elif key == "Enter" and self.focus == "sheet":
            self._append("\n")
        elif menu_key(key) == "Escape":
            self._cancel()
        else:
            return key != "Space" and super().key_down(key)
        return True

    def hover(self, x: float, y: float) -> None:
        """A pointer that lies on a button must not make Enter press it."""

    def _cancel(self) -> None:
        navigator, body = self.navigator, _("What you have typed will be lost.")
        if self.content.strip():
            navigator.open(Question(navigator, self._title, body, _("Discard"), navigator.back))
        else:
            navigator.back()

    def _done(self) -> None:
        try:
            self._accept(self.content)
        except UserError as error:
            self._refusal = str(error)

    def draw(self, ui: Ui) -> None:
        ui.heading(self._title, self._cancel)
        sheet = rows(BODY, REST, 14)[0]
        ui.hotspot("sheet", Button(sheet, lambda: None), palette.PANEL)
        *lines, last = self.content.replace("\t", "    ").split("\n")[-LINES_SHOWN:]
        boxes = stacked(padded(sheet, 16, 12), 24)
        for line in lines:
            ui.label(line[:200], next(boxes))
        field = TextField(last[-200:])
        field.move(1)
        ui.edited_text(field, next(boxes))
        ui.button("done", _("Done"), columns(TOOLBAR, 200)[0], self._done, main=True)
        hint = _("Type, or paste with Ctrl-V. Enter begins a line, and Tab leads to Done.")
        ui.footnote(self._refusal or hint, palette.RED if self._refusal else palette.MUTED)
