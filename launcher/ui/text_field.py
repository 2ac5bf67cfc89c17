"""A line of text that is being edited, and its picture."""

from launcher.contract.drawing import palette
from launcher.contract.drawing.colors import RGBA, rgba
from launcher.contract.drawing.shapes import Text

LONGEST = 1000


class TextField:
    def __init__(self, text: str) -> None:
        self.text = text
        self.select_all()

    def select_all(self) -> None:
        """What is typed next replaces it."""
        self.caret, self.selected = len(self.text), bool(self.text)

    def insert(self, text: str) -> None:
        if self.selected:
            self.clear()
        text = text[: LONGEST - len(self.text)]
        self.text = self.text[: self.caret] + text + self.text[self.caret :]
        self.caret += len(text)

    def erase(self, direction: int) -> None:
        """The character before the caret (-1) or after it (1)."""
        if self.selected:
            self.clear()
        start, end = sorted([self.caret, max(0, self.caret + direction)])
        self.text, self.caret = self.text[:start] + self.text[end:], start

    def clear(self) -> None:
        self.text, self.caret, self.selected = "", 0, False

    def move(self, steps: int) -> None:
        if self.selected:  # the caret goes to one end
            steps *= LONGEST
        self.caret, self.selected = min(max(0, self.caret + steps), len(self.text)), False

    def around_caret(self, length: int) -> tuple[str, int]:
        """At most so many characters, and the caret's place among them."""
        start = max(0, min(self.caret - length // 2, len(self.text) - length))
        shown = self.text[start : start + length]
        if start:
            shown = "…" + shown[1:]
        if start + length < len(self.text):
            shown = shown[:-1] + "…"
        return shown, self.caret - start


class EditedText(Text, frozen=True):
    """Only the painter knows how wide the letters are, and so where the caret goes."""

    caret: int
    selected: bool

    @property
    def caret_color(self) -> RGBA:
        return rgba(palette.OUTLINE if self.selected else palette.TEXT)

    def caret_box(self, width: float, size: int) -> tuple[int, int, int, int]:
        """Left, bottom, right and top, in pixels. `width` is that of the text before it."""
        x, up = round(width), round(size * 0.75)
        return (-3, -up, x + 3, up) if self.selected else (x - 1, -up, x + 1, up)
