"""The `Actor` of pgzhelper, a module that many courses add to Pygame Zero.

It is a class apart, because other programs use `images`, `scale` or `direction` for their own ends.
"""

from collections.abc import Iterable, Sequence
from math import cos, dist, hypot, radians, sin
from typing import Any, NamedTuple, NoReturn

from launcher import _

from .. import current
from ..built_ins.rect import turned_size
from ..built_ins.zrect import ZRect, read_pair
from ..errors import ScriptError, needs_pixels
from . import actor, transform
from .actor import position_of, transform_anchor

Point = tuple[float, float]


class TurnedBox(NamedTuple):
    """A rectangle at an angle: an "oriented bounding box", or obb."""

    center: Point
    width: float
    height: float
    angle: float

    def gaps_to(self, point: Point) -> Point:
        """Say how far a point is beyond the sides, and beyond the ends. Inside, both are < 0."""
        x, y = point[0] - self.center[0], point[1] - self.center[1]
        cosine, sine = cos(radians(self.angle)), sin(radians(self.angle))
        along, across = x * cosine - y * sine, x * sine + y * cosine
        return abs(along) - self.width / 2, abs(across) - self.height / 2

    def holds(self, point: Point) -> bool:
        return max(self.gaps_to(point)) < 0

    def touches_circle(self, center: Point, radius: float) -> bool:
        along, across = self.gaps_to(center)
        return hypot(max(along, 0), max(across, 0)) < radius

    def reaches(self, other: "TurnedBox") -> bool:
        """Say whether none of this box's sides has the other box wholly beyond it."""
        turn = radians(other.angle - self.angle)
        cosine, sine = abs(cos(turn)), abs(sin(turn))
        along, across = self.gaps_to(other.center)
        reaches_along = along < (other.width * cosine + other.height * sine) / 2
        return reaches_along and across < (other.width * sine + other.height * cosine) / 2


def _refused(name: str) -> Any:
    def method(self: object, *arguments: Any) -> NoReturn:
        raise needs_pixels(name)

    return method


def _first(answers: Iterable[bool]) -> int:
    """Give the index of the first true answer, or -1."""
    return next((index for index, answer in enumerate(answers) if answer), -1)


class Actor(actor.Actor):
    """An actor that can also be scaled, flipped, steered and shown as a series of pictures."""

    fps: float = 5  # pictures a second, for `animate`
    direction: float = 0  # degrees, for `move_in_direction`
    flip_x = False
    flip_y = False
    _scale: float = 1
    _images: Sequence[Any] = ()
    _beat = 0  # counts the pictures that `animate` has had time for
    _radius: float | None = None

    @property
    def scale(self) -> float:
        return self._scale

    @scale.setter
    def scale(self, scale: float) -> None:
        if scale < 0:
            raise ScriptError(_("A scale cannot be negative: use flip_x or flip_y."))
        self._scale = scale
        self._turn_picture()

    @property
    def _surf(self) -> Any:
        if self._picture is not self._orig_surf:  # the program has set its own
            return self._picture
        picture = transform.scale_by(self._picture, self._scale)
        picture = transform.flip(picture, self.flip_x, self.flip_y)
        return transform.rotate(picture, self._picture_angle)

    @_surf.setter
    def _surf(self, surface: Any) -> None:
        self._use_picture(surface)

    def _update_pos(self) -> None:
        super()._update_pos()
        self._turn_picture()

    def _turn_picture(self) -> None:
        x, y = self.pos
        width, height = self._orig_surf.get_size()
        scale, angle = self._scale, self._angle
        self._picture, self._picture_angle = self._orig_surf, angle
        self._picture_size = turned_size(int(width * scale), int(height * scale), angle)
        anchor_x, anchor_y = transform_anchor(*self._untransformed_anchor, width, height, angle)
        self._anchor = anchor_x * scale, anchor_y * scale
        self._fit_box(x, y)

    def draw(self) -> None:
        if self._picture is self._orig_surf:
            self._draw_picture(self._scale, bool(self.flip_x), bool(self.flip_y))
        else:
            super().draw()

    def get_rect(self) -> ZRect:
        return self._rect

    # A series of pictures

    @property
    def images(self) -> Sequence[Any]:
        return self._images

    @images.setter
    def images(self, images: Sequence[Any]) -> None:
        self._images = images
        if images:
            self.image = images[0]

    def load_images(self, sheet_name: str, cols: int, rows: int, cnt: int = 0) -> None:
        """Cut a sheet into a series of pictures, row by row. `cnt` keeps only the first ones."""
        sheet = self._find_picture(sheet_name)
        width, height = sheet.get_width() / cols, sheet.get_height() / rows
        corners = [(column * width, row * height) for row in range(rows) for column in range(cols)]
        self.images = [sheet.subsurface((x, y, width, height)) for x, y in corners[: cnt or None]]

    def sel_image(self, image: Any) -> None:
        """Show a picture of the series, by its index or its name."""
        self.image = self._images[image] if isinstance(image, int) else image

    def next_image(self) -> int:
        """Show the next picture of the series, and give its index."""
        if not self._images:
            return 0
        shown = self._images.index(self.image) if self.image in self._images else -1
        index = (shown + 1) % len(self._images)
        self.image = self._images[index]
        return index

    def animate(self) -> int:
        """Show the next picture if its time has come. Give its index, or else -1."""
        beat = int(current.clock.t * self.fps)
        if beat == self._beat:
            return -1
        self._beat = beat
        return self.next_image()

    # Steering

    def direction_to(self, target: Any) -> float:
        return self.angle_to(target) % 360

    def direction_toXY(self, x: float, y: float) -> float:
        return self.direction_to((x, y))

    def distance_toXY(self, x: float, y: float) -> float:
        return self.distance_to((x, y))

    def point_towards(self, target: Any) -> None:
        self.angle = self.direction_to(target)

    def point_towardsXY(self, x: float, y: float) -> None:
        self.angle = self.direction_to((x, y))

    def _move_along(self, direction: float, distance: float) -> None:
        self.x += distance * cos(radians(direction))
        self.y -= distance * sin(radians(direction))

    def move_towards(self, target: Any, dist: float, stop_on_target: bool = True) -> None:
        """Move towards an actor or a point, or in a direction given in degrees."""
        if isinstance(target, int | float):
            self._move_along(target, dist)
        else:
            most = self.distance_to(target) if stop_on_target else dist
            self._move_along(self.direction_to(target), min(dist, most))

    def move_towardsXY(self, x: float, y: float, dist: float) -> None:
        self._move_along(self.direction_to((x, y)), dist)

    def move_in_direction(self, dist: float) -> None:
        self._move_along(self.direction, dist)

    def move_forward(self, dist: float) -> None:
        self._move_along(self.angle, dist)

    def move_back(self, dist: float) -> None:
        self._move_along(self.angle, -dist)

    def move_left(self, dist: float) -> None:
        self._move_along(self.angle + 90, dist)

    def move_right(self, dist: float) -> None:
        self._move_along(self.angle - 90, dist)

    # Collisions

    collide_pixel = _refused("collide_pixel")
    collidepoint_pixel = _refused("collidepoint_pixel")
    collidelist_pixel = _refused("collidelist_pixel")
    collidelistall_pixel = _refused("collidelistall_pixel")

    def _obb(self) -> TurnedBox:
        width, height = self._orig_surf.get_size()
        width = getattr(self, "collision_width", width * self._scale)
        height = getattr(self, "collision_height", height * self._scale)
        return TurnedBox(self._rect.center, width, height, self._angle)

    def obb_collidepoint(self, *point: Any) -> bool:
        return self._obb().holds(read_pair(*point))

    def obb_collidepoints(self, points: Iterable[Any]) -> int:
        box = self._obb()
        return _first(box.holds(position_of(point)) for point in points)

    def obb_collideobb(self, other: "Actor") -> bool:
        box, other_box = self._obb(), other._obb()
        return box.reaches(other_box) and other_box.reaches(box)

    @property
    def radius(self) -> float:
        """That of the circle collisions: by default, the largest that fits in the picture."""
        if self._radius is not None:
            return self._radius
        return float(min(self._orig_surf.get_size()) * self._scale / 2)

    @radius.setter
    def radius(self, radius: float) -> None:
        self._radius = radius

    def circle_collidepoint(self, *values: Any) -> bool:
        """Say whether a point is in the circle. Early pgzhelpers take a radius before it."""
        if len(values) == 3 or (len(values) == 2 and not isinstance(values[1], int | float)):
            return bool(dist(self._rect.center, read_pair(*values[1:])) < values[0])
        return self.circle_collidepoint(self.radius, read_pair(*values))

    def circle_collidepoints(self, *values: Any) -> int:
        """Find the first point in the circle. Early pgzhelpers take a radius before the points."""
        *radius, points = values
        return _first(self.circle_collidepoint(*radius, position_of(point)) for point in points)

    def circle_collidecircle(self, other: "Actor") -> bool:
        return dist(self._rect.center, other._rect.center) < self.radius + other.radius

    def circle_colliderect(self, other: Any) -> bool:
        rect = ZRect(other)
        box = TurnedBox(rect.center, rect.w, rect.h, 0)
        return box.touches_circle(self._rect.center, self.radius)

    def circle_collideobb(self, other: "Actor") -> bool:
        return other._obb().touches_circle(self._rect.center, self.radius)
