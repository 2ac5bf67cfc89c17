"""A game's frame, shown inside one of the launcher's screens."""

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.shapes import Box, Point, Shape


class Inset(Shape, frozen=True):
    frame: Canvas
    area: Box

    @classmethod
    def of(cls, frame: Canvas, room: Box) -> "Inset":
        return cls((0, 0, 0, 0), 0, None, None, frame, room.fit(frame.width, frame.height))

    @property
    def box(self) -> Box:
        return self.area

    @property
    def scale(self) -> float:
        return self.area.width / self.frame.width

    def inner(self, x: float, y: float) -> Point:
        """Where an outer point is on the frame."""
        return (x - self.area.x) / self.scale, (y - self.area.y) / self.scale

    def outer(self, box: Box) -> Box:
        """Where a box of the frame is outside it."""
        x, y = self.area.x + box.x * self.scale, self.area.y + box.y * self.scale
        return Box(x, y, box.width * self.scale, box.height * self.scale)
