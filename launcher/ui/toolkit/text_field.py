"""A text that is being edited, of one line or of several; its picture; and keys that repeat."""

from collections.abc import Callable

from launcher.contract.drawing import palette
from launcher.contract.drawing.colors import RGBA, rgba
from launcher.contract.drawing.shapes import Text

LONGEST = 1000  # characters
REPEAT_DELAY, REPEAT_INTERVAL = 0.4, 0.04  # in seconds


class TextField:
    """A text of one line, with a caret. Either all of it is selected, or nothing."""

    longest = LONGEST

    def __init__(self, text: str) -> None:
        self.text = text
        self.select_all()

    def select_all(self) -> None:
        """Select the whole text, so that what is typed next replaces it."""
        self.caret, self.selected = len(self.text), bool(self.text)

    def has_room_for(self, text: str) -> bool:
        return len(text) + (0 if self.selected else len(self.text)) <= self.longest

    def insert(self, text: str) -> None:
        if self.selected:
            self.clear()
        self.text = self.text[: self.caret] + text + self.text[self.caret :]
        self.caret += len(text)

    def erase(self, direction: int) -> None:
        """Erase the character before the caret (-1) or after it (1)."""
        if self.selected:
            self.clear()
        start, end = sorted([self.caret, max(0, self.caret + direction)])
        self.text, self.caret = self.text[:start] + self.text[end:], start

    def clear(self) -> None:
        self.text, self.caret, self.selected = "", 0, False

    def move(self, steps: int) -> None:
        if self.selected:  # the caret goes to one end
            steps *= self.longest
        self.caret, self.selected = min(max(0, self.caret + steps), len(self.text)), False

    def around_caret(self, length: int) -> tuple[str, int]:
        """Give at most so many characters around the caret, and its position among them."""
        start = max(0, min(self.caret - length // 2, len(self.text) - length))
        shown = self.text[start : start + length]
        if start:
            shown = "…" + shown[1:]
        if start + length < len(self.text):
            shown = shown[:-1] + "…"
        return shown, self.caret - start


class TextArea(TextField):
    """A text of several lines. Lines and columns count from 0, and the caret starts at the top."""

    longest = 200_000

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.caret, self.selected = 0, False
        self._top = 0  # the first line in sight

    @property
    def line(self) -> int:
        return self.text.count("\n", 0, self.caret)

    @property
    def column(self) -> int:
        return self.caret - (self.text.rfind("\n", 0, self.caret) + 1)

    def go_to(self, line: int, column: int) -> None:
        """Put the caret there, or as near as the text allows."""
        lines = self.text.split("\n")
        line = min(max(0, line), len(lines) - 1)
        start = sum(len(above) + 1 for above in lines[:line])
        self.caret, self.selected = start + min(max(0, column), len(lines[line])), False

    def move_lines(self, count: int) -> None:
        self.go_to(self.line + count, self.column)

    def corner_showing_caret(self, lines: int, columns: int) -> tuple[int, int]:
        """Scroll as little as keeps the caret in sight. Gives the top line and the left column."""
        self._top = min(max(self._top, self.line - lines + 1), self.line)
        return self._top, max(0, self.column - columns + 1)


class EditedText(Text, frozen=True):
    """A text with a caret. The painter places that, since only it knows how wide letters are."""

    caret: int
    selected: bool

    @property
    def caret_color(self) -> RGBA:
        return rgba(palette.OUTLINE if self.selected else palette.TEXT)

    def caret_box(self, width: float, size: int) -> tuple[int, int, int, int]:
        """Give left, bottom, right and top, in pixels. `width` is that of the text before it."""
        x, up = round(width), round(size * 0.75)
        return (-3, -up, x + 3, up) if self.selected else (x - 1, -up, x + 1, up)


class KeyRepeat:
    """Does an edit again and again while its key is held."""

    def __init__(self) -> None:
        self._key = ""
        self._edit: Callable[[], object] | None = None
        self._next_time: float | None = None

    def press(self, key: str, edit: Callable[[], object]) -> None:
        """Do the edit now, and go on until the key is released."""
        self._key, self._edit, self._next_time = key, edit, None
        edit()

    def release(self, key: str) -> None:
        if key == self._key:
            self.stop()

    def stop(self) -> None:
        self._key, self._edit, self._next_time = "", None, None

    def advance(self, now: float) -> float | None:
        """Repeat the edit if it is time to. Gives the time of the next repeat, if a key is held."""
        if self._edit and self._next_time is None:
            self._next_time = now + REPEAT_DELAY
        elif self._edit and self._next_time is not None and now >= self._next_time:
            self._next_time = now + REPEAT_INTERVAL
            self._edit()
        return self._next_time
