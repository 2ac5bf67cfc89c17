"""`Actor`: a picture with a place on the screen."""

from collections.abc import Iterator
from math import atan2, cos, degrees, radians, sin, sqrt
from operator import attrgetter
from typing import Any, Self

from launcher import _

from .. import current
from ..built_ins.rect import turned_size
from ..built_ins.zrect import POINTS, ZRect, read_pair
from ..errors import ScriptError, nearest, with_suggestion
from .transform import rotate

# Where a named anchor is, as a share of the width or of the height.
ANCHORS_X = {"left": 0.0, "center": 0.5, "middle": 0.5, "right": 1.0}
ANCHORS_Y = {"top": 0.0, "center": 0.5, "middle": 0.5, "bottom": 1.0}
KEYWORDS = ("pos", "anchor", *POINTS)


def _anchor_offset(anchor: Any, names: dict[str, float], length: int) -> float:
    """Turn one half of an anchor, a name or a number, into pixels."""
    if not isinstance(anchor, str):
        return float(anchor)
    if anchor not in names:
        message = _("This part of an anchor is a number or one of {names}, not “{name}”.")
        message = message.format(names=", ".join(names), name=anchor)
        raise ScriptError(with_suggestion(message, anchor, names))
    return length * names[anchor]


def transform_anchor(
    x: float, y: float, width: float, height: float, angle: float
) -> tuple[float, float]:
    """Find where a point of a picture is in the box around the turned picture."""
    cosine, sine = cos(radians(angle)), -sin(radians(angle))
    box_width = abs(width * cosine) + abs(height * sine)
    box_height = abs(width * sine) + abs(height * cosine)
    x, y = x - width / 2, y - height / 2  # from the centre
    return box_width / 2 + (x * cosine - y * sine), box_height / 2 + (x * sine + y * cosine)


def position_of(target: Any) -> tuple[Any, Any]:
    """Read the position of an actor, or a point."""
    return target.pos if isinstance(target, Actor) else read_pair(target)


class Actor:
    """A picture from the folder `images`. It has the attributes and methods of its box.

    `pos`, `x` and `y` are those of its anchor, around which it turns. Programs give their actors
    attributes of their own, and use the private names of Pygame Zero's, so both are left free.
    """

    _rect: ZRect
    _orig_surf: Any  # the picture as it was loaded
    _picture: Any  # the picture to draw, before it is turned by `_picture_angle`
    _picture_size: tuple[int, int]  # after it is turned
    _picture_angle: float = 0.0
    _angle: float = 0.0
    _opacity: float = 1.0
    _anchor_value: Any = ("center", "center")
    _anchor: tuple[float, float] = (0, 0)  # from the top left of the box

    def __new__(cls, *arguments: Any, **keywords: Any) -> Self:
        actor = super().__new__(cls)
        actor._rect = ZRect(0, 0, 0, 0)
        return actor

    def __init__(self, image: Any, pos: Any = None, anchor: Any = None, **keywords: Any) -> None:
        places = self._places_in(keywords)
        if pos is not None:
            places["pos"] = pos
        if len(places) > 1:
            message = _("An Actor takes one position, but was given {names}.")
            raise ScriptError(message.format(names=", ".join(places)))
        self.image = image
        if anchor is not None:
            self.anchor = anchor
        name, point = places.popitem() if places else ("topleft", (0, 0))
        setattr(self, name, point)

    @staticmethod
    def _places_in(keywords: dict[str, Any]) -> dict[str, Any]:
        """Pick the keywords that give a position. Others are ignored, unless they look misspelt."""
        for name in keywords:
            if name not in POINTS and _is_misspelt(name):
                message = _("An Actor has no keyword “{name}”.").format(name=name)
                raise ScriptError(with_suggestion(message, name, KEYWORDS))
        return {name: point for name, point in keywords.items() if name in POINTS}

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.image!r} pos={self.pos!r}>"

    def __iter__(self) -> Iterator[Any]:
        return iter(self._rect)

    def __copy__(self) -> Self:
        """Make another actor like this one, which moves on its own."""
        twin = Actor.__new__(type(self))
        vars(twin).update(vars(self), _rect=self._rect.copy())
        return twin

    @property
    def x(self) -> Any:
        return self._rect.x + self._anchor[0]

    @x.setter
    def x(self, x: Any) -> None:
        self._rect.x = x - self._anchor[0]

    @property
    def y(self) -> Any:
        return self._rect.y + self._anchor[1]

    @y.setter
    def y(self, y: Any) -> None:
        self._rect.y = y - self._anchor[1]

    @property
    def pos(self) -> tuple[Any, Any]:
        return self._rect.x + self._anchor[0], self._rect.y + self._anchor[1]

    @pos.setter
    def pos(self, pos: Any) -> None:
        x, y = read_pair(pos)
        self._rect.x, self._rect.y = x - self._anchor[0], y - self._anchor[1]

    @property
    def anchor(self) -> Any:
        return self._anchor_value

    @anchor.setter
    def anchor(self, anchor: Any) -> None:
        read_pair(anchor)
        self._anchor_value = anchor
        self._calc_anchor()

    @property
    def angle(self) -> float:
        """Degrees, anticlockwise. Turning widens the box."""
        return self._angle

    @angle.setter
    def angle(self, angle: float) -> None:
        self._angle = angle
        self._turn_picture()

    @property
    def opacity(self) -> float:
        """From 0, invisible, to 1."""
        return self._opacity

    @opacity.setter
    def opacity(self, opacity: float) -> None:
        self._opacity = min(1.0, max(0.0, opacity))

    @property
    def image(self) -> Any:
        """The picture's name. As in Pygame Zero, a new one is upright until `angle` is set."""
        return self._image_name

    @image.setter
    def image(self, image: Any) -> None:
        self._orig_surf = self._surf = self._find_picture(image)
        self._image_name = image
        self._update_pos()

    @staticmethod
    def _find_picture(image: Any) -> Any:
        return image if hasattr(image, "get_size") else current.images.load(image)

    @property
    def _surf(self) -> Any:
        """The picture as it is drawn."""
        if not self._picture_angle:
            return self._picture
        return rotate(self._picture, self._picture_angle)

    @_surf.setter
    def _surf(self, surface: Any) -> None:
        self._use_picture(surface)

    def _use_picture(self, surface: Any) -> None:
        self._picture, self._picture_angle, self._picture_size = surface, 0.0, surface.get_size()

    def _calc_anchor(self) -> None:
        width, height = self._orig_surf.get_size()
        x, y = self._anchor_value
        x, y = _anchor_offset(x, ANCHORS_X, width), _anchor_offset(y, ANCHORS_Y, height)
        self._untransformed_anchor = self._anchor = x, y
        if self._angle:
            self._anchor = transform_anchor(x, y, width, height, self._angle)

    def _update_pos(self) -> None:
        """Fit the box to a new picture, and keep the anchor in its place."""
        x, y = self.pos
        self._calc_anchor()
        self._fit_box(x, y)

    def _turn_picture(self) -> None:
        x, y = self.pos
        width, height = self._orig_surf.get_size()
        self._picture, self._picture_angle = self._orig_surf, self._angle
        self._picture_size = turned_size(width, height, self._angle)
        self._anchor = transform_anchor(*self._untransformed_anchor, width, height, self._angle)
        self._fit_box(x, y)

    def _fit_box(self, x: float, y: float) -> None:
        """Give the box the picture's size, with the anchor at (x, y)."""
        box = self._rect
        box.w, box.h = self._picture_size
        box.x, box.y = x - self._anchor[0], y - self._anchor[1]

    def draw(self) -> None:
        self._draw_picture(1, False, False)

    def _draw_picture(self, scale: float, flip_x: bool, flip_y: bool) -> None:
        width, height = self._picture_size
        x, y = int(self._rect.x) + width / 2, int(self._rect.y) + height / 2  # on whole pixels
        current.screen.draw_sprite(
            self._picture, x, y, self._picture_angle, scale, flip_x, flip_y, self._opacity
        )

    def distance_to(self, target: Any) -> float:
        """Measure the pixels to an actor or a point."""
        (x, y), (target_x, target_y) = self.pos, position_of(target)
        dx, dy = target_x - x, target_y - y
        return sqrt(dx * dx + dy * dy)

    def angle_to(self, target: Any) -> float:
        """Give the direction of an actor or a point: 0 is right, 90 is up and -90 is down."""
        (x, y), (target_x, target_y) = self.pos, position_of(target)
        return degrees(atan2(y - target_y, target_x - x))


def _is_misspelt(keyword: str) -> bool:
    meant = nearest(keyword, KEYWORDS)
    return bool(meant) and abs(len(meant) - len(keyword)) <= 1


def _box_attribute(name: str) -> property:
    """Make an attribute of actors that stands for the same one of their box."""
    return property(
        attrgetter(f"_rect.{name}"), lambda actor, value: setattr(actor._rect, name, value)
    )


for _name in dir(ZRect):
    if not _name.startswith("_"):
        setattr(Actor, _name, _box_attribute(_name))
