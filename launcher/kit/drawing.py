"""Questions that a test can ask about what is drawn."""

from pathlib import Path

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.colors import Color, rgba
from launcher.contract.drawing.shapes import Shape, Text
from launcher.contract.seat import Seat
from launcher.rounds.round import Round, button_actions
from launcher.window.png_export import save_picture


class Drawing:
    """A round's frame as it is now: on a screen that all can see, or on one seat's."""

    def __init__(self, source: Round | Canvas, seat: Seat | int | None = None) -> None:
        self.frame = source if isinstance(source, Canvas) else source.frame(seat=seat)
        self.shapes = self.frame.shapes

    @property
    def texts(self) -> list[str]:
        return [shape.text for shape in self.shapes if isinstance(shape, Text)]

    @property
    def actions(self) -> list[str]:
        """The actions of the buttons that are drawn."""
        return list(dict.fromkeys(button_actions(self.frame)))

    def shows(self, text: str) -> bool:
        """Whether one of the texts holds this one."""
        return any(text in shown for shown in self.texts)

    def find(self, kind: str | None = None, color: Color | None = None) -> list[Shape]:
        """List the shapes of a kind ("rect", "circle", "text"…), of a colour, or both."""
        return [
            shape
            for shape in self.shapes
            if kind in (None, type(shape).__name__.lower())
            and (color is None or shape.color == rgba(color))
        ]

    def has_color(self, x: float, y: float, color: Color) -> bool:
        """Whether the topmost filled shape at this point has this colour."""
        for shape in reversed(self.shapes):
            filled = not isinstance(shape, Text) and not getattr(shape, "outline", 0)
            if filled and shape.is_under(x, y):
                return shape.color == rgba(color)
        return False

    def save(self, path: str | Path, scale: float = 1) -> None:
        """Paint the frame into a PNG file. This needs OpenGL, but no display on Linux."""
        save_picture(self.frame, Path(path), scale)
