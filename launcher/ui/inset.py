"""A game's frame, shown inside one of the launcher's screens."""

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.geometry import Box, Camera
from launcher.contract.drawing.shapes import Shape


class Inset(Shape, frozen=True):
    """A shape that holds a whole canvas. Its camera leads from that to what is around it."""

    frame: Canvas

    @classmethod
    def of(cls, frame: Canvas, room: Box) -> "Inset":
        """Make the frame as large as it fits, in the middle of the room."""
        area = room.fit(frame.width, frame.height)
        camera = Camera(area.x, area.y, area.width / frame.width)
        return cls(camera, (0, 0, 0, 0), 0, None, None, frame)

    @property
    def box(self) -> Box:
        return Box(0, 0, self.frame.width, self.frame.height)
