"""The editor for several lines, such as a list or a level."""

from collections.abc import Callable
from functools import partial

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.errors import UserError
from launcher.contract.record import MouseButton
from launcher.contract.translation import _
from launcher.ui.events import Field, Touch
from launcher.ui.screens.dialogs.message import Question
from launcher.ui.screens.dialogs.text_editor import Accept, TextEditor
from launcher.ui.toolkit.focus import menu_key
from launcher.ui.toolkit.layout import FINGER, REST, Viewport, columns, padded, rows, stacked
from launcher.ui.toolkit.screen import Navigator
from launcher.ui.toolkit.text_field import TextArea
from launcher.ui.toolkit.widgets import SMALL, Button, Ui

# Each character has a cell of one width, so that the rows of a level line up.
CELL_WIDTH, CELL_HEIGHT = 12, 22


class SheetLayout:
    """Where the sheet, its line numbers and its cells are, and how many cells are in sight."""

    def __init__(self, viewport: Viewport, has_remark: bool) -> None:
        self.header, self.sheet = viewport.header, rows(viewport.body, REST, 14)[0]
        self.done, self.remark = columns(viewport.toolbar, 200)[0], viewport.footer
        if viewport.touch:  # its keyboard leaves no room for a toolbar and a footer
            room = viewport.below_header
            self.header, self.done = columns(viewport.header, REST, 100, gap=8)
            remark_height = min(80, room.height - FINGER) if has_remark else 0
            self.remark, self.sheet = rows(room, remark_height, REST)
        self.numbers, self.cells = columns(padded(self.sheet, 8, 8), 48, REST, gap=14)
        self.line_count = max(1, int(self.cells.height // CELL_HEIGHT))
        self.column_count = int(self.cells.width // CELL_WIDTH)


class TextSheet(TextEditor):
    """A text of several lines, with their numbers."""

    field: TextArea

    def __init__(self, navigator: Navigator, title: str, text: str, accept: Accept) -> None:
        super().__init__(navigator, title, TextArea(text), accept)
        if len(text) > self.field.longest:
            raise UserError(self.too_long())
        self._first_text = text

    @property
    def _layout(self) -> SheetLayout:
        return SheetLayout(self.navigator.viewport, bool(self.why_refused))

    def touch(self, ui: Ui) -> Touch:
        return Touch(field=Field(self._layout.sheet, self.field.text, "lines"))

    def paste(self, text: str) -> None:
        self.focus = "field"
        self.insert(text.replace("\r\n", "\n").replace("\r", "\n"))

    def too_long(self) -> str:
        return _("That is too long: save it as a file, and drop that on the window.")

    def _edits(self) -> dict[str, Callable[[], None]]:
        """Give what each editing key does."""
        area, layout = self.field, self._layout
        return {
            "Backspace": partial(area.erase, -1),
            "Delete": partial(area.erase, 1),
            "Enter": partial(self.insert, "\n"),
            "Left": partial(area.move, -1),
            "Right": partial(area.move, 1),
            "Up": partial(area.move_lines, -1),
            "Down": partial(area.move_lines, 1),
            "PageUp": partial(area.move_lines, -layout.line_count),
            "PageDown": partial(area.move_lines, layout.line_count),
            "Home": lambda: area.go_to(area.line, 0),
            "End": lambda: area.go_to(area.line, len(area.text)),
        }

    def key_down(self, key: str) -> bool:
        self._repeat.stop()
        edit = self._edits().get(key)
        # From the first line and the last, the arrows lead on to the buttons.
        leaves_sheet = (key, self.field.line) in [("Up", 0), ("Down", self.field.text.count("\n"))]
        if edit and not leaves_sheet and (self.focus == "field" or key == "Backspace"):
            self.focus = "field"
            self._repeat.press(key, edit)
        elif menu_key(key) == "Escape":
            self._cancel()
        else:
            return key != "Space" and super().key_down(key)
        return True

    def scroll(self, direction: int) -> None:
        self.field.move_lines(3 * direction)

    def mouse_down(self, x: float, y: float, button: MouseButton) -> None:
        layout = self._layout
        if not layout.sheet.contains(x, y):
            super().mouse_down(x, y, button)
            return
        first_line, first_column = self._first_cell()
        down = (layout.cells.top - y) // CELL_HEIGHT
        across = round((x - layout.cells.x) / CELL_WIDTH)
        self.field.go_to(first_line + int(down), first_column + across)
        self.focus = "field"

    def _cancel(self) -> None:
        navigator, body = self.navigator, _("What you have typed will be lost.")
        if self.field.text.strip() != self._first_text.strip():
            navigator.open(Question(navigator, self.title, body, _("Discard"), navigator.back))
        else:
            navigator.back()

    def _first_cell(self) -> tuple[int, int]:
        """Give the line and the column at the top left, which keep the caret in sight."""
        layout = self._layout
        return self.field.corner_showing_caret(layout.line_count, layout.column_count - 1)

    def draw(self, ui: Ui) -> None:
        layout = self._layout
        ui.heading(self.title, self._cancel, layout.header)
        ui.hotspot("field", Button(layout.sheet, lambda: None), palette.PANEL)
        first_line, first_column = self._first_cell()
        lines = self.field.text.split("\n")[first_line : first_line + layout.line_count]
        numbers, boxes = stacked(layout.numbers, CELL_HEIGHT), stacked(layout.cells, CELL_HEIGHT)
        for number, line in enumerate(lines, first_line):
            box = next(boxes)
            ui.label(number + 1, next(numbers), SMALL, palette.MUTED, align="right")
            self._draw_line(ui, line[first_column:], box)
            if number == self.field.line and not self.field.selected:
                x = box.x + (self.field.column - first_column) * CELL_WIDTH
                ui.panel(Box(x - 1, box.y + 1, 2, box.height - 2), palette.GOLD, radius=0)
        ui.button("done", _("Done"), layout.done, self.done, main=True)
        if self.why_refused:
            ui.footnote(self.why_refused, palette.RED, layout.remark)
        elif not ui.viewport.touch:
            ui.footnote(
                _("Type, or paste with Ctrl-V. Enter begins a line, and Tab leads to Done.")
            )

    def _draw_line(self, ui: Ui, line: str, box: Box) -> None:
        most = self._layout.column_count
        if len(line) > most:
            line = line[: most - 1] + "…"
        if self.field.selected:
            ui.panel(columns(box, max(1, len(line)) * CELL_WIDTH)[0], palette.OUTLINE, radius=0)
        for column, character in enumerate(line):
            x, y = box.x + (column + 0.5) * CELL_WIDTH, box.center[1]
            if character == "\t":
                ui.canvas.text("→", x, y, SMALL, palette.MUTED, align="center")
            elif character.isprintable() and character != " ":
                ui.canvas.text(character, x, y, SMALL, align="center")
