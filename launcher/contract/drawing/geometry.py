"""Boxes, and the camera that maps a world onto a canvas."""

from collections.abc import Sequence

from msgspec import Struct

Point = tuple[float, float]


class Box(Struct):
    """From its bottom left corner. Its top and right edges are not part of it."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Sequence[Point], margin: float = 0) -> "Box":
        xs, ys = zip(*points, strict=True)
        left, bottom = min(xs) - margin, min(ys) - margin
        return cls(left, bottom, max(xs) + margin - left, max(ys) + margin - bottom)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def top(self) -> float:
        return self.y + self.height

    @property
    def center(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.top

    def overlaps(self, other: "Box") -> bool:
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.top and other.y < self.top

    def fit(self, width: float, height: float) -> "Box":
        """The largest box of these proportions, centred in this one."""
        scale = min(self.width / width, self.height / height)
        x, y = self.center
        return Box(x - width * scale / 2, y - height * scale / 2, width * scale, height * scale)


class Camera(Struct, frozen=True):
    """Where the (0, 0) of something inner is on something outer, and how much it is enlarged."""

    x: float = 0
    y: float = 0
    zoom: float = 1

    def inner(self, x: float, y: float) -> Point:
        return (x - self.x) / self.zoom, (y - self.y) / self.zoom

    def outer(self, box: Box) -> Box:
        x, y = self.x + box.x * self.zoom, self.y + box.y * self.zoom
        return Box(x, y, box.width * self.zoom, box.height * self.zoom)

    def within(self, outer: "Camera") -> "Camera":
        """Both at once."""
        x, y = outer.x + self.x * outer.zoom, outer.y + self.y * outer.zoom
        return Camera(x, y, self.zoom * outer.zoom)


NO_CAMERA = Camera()
