"""pygame's `Surface`: a picture, or a sheet to draw on. It holds marks in place of pixels."""

import math
from collections.abc import Iterable
from itertools import combinations
from typing import Any

from launcher import _

from ..built_ins.rect import Rect
from ..errors import ScriptError, needs_pixels
from .colors import BLACK, RGBA, Color, rgba
from .marks import Block, Mark, Motion, Sides, Sprite, common_part
from .pile import Pile
from .places import point_of, sides_of

SRCALPHA = 0x10000  # the flag of a surface that starts clear, and may be partly so
LONGEST_SIDE = 100_000
MOST_FADED_MARKS = 200  # a surface with more is not searched for overlaps
PIXEL_METHODS = """get_at set_at get_at_mapped get_buffer get_view get_bounding_rect map_rgb
    unmap_rgb get_palette set_palette premul_alpha""".split()  # noqa: SIM905


class Surface:
    """A rectangle of a given size, and what has been drawn on it."""

    def __init__(self, size: Any, flags: int = 0, depth: Any = 0, masks: Any = None) -> None:
        width, height = map(int, point_of(size))
        if not (0 <= width <= LONGEST_SIDE and 0 <= height <= LONGEST_SIDE):
            raise ScriptError(_("A surface cannot have the size {size}.").format(size=size))
        self.pile = Pile(width, height)
        self.has_alpha = bool(flags & SRCALPHA)
        self.is_screen = False  # whether its edges are the canvas's, which cuts what sticks out
        self.is_part = False  # whether it is a subsurface
        self.picture: Sprite | None = None  # its only mark, if that is a picture that fills it
        self._alpha = 255
        self._colorkey: RGBA | None = None
        self._pasted: list[Mark] | None = None  # what a blit of it leaves, until it changes
        if not self.has_alpha:
            self.pile.add(Block(BLACK, 0, 0, width, height))

    def __repr__(self) -> str:
        return f"<Surface({self.pile.width}x{self.pile.height})>"

    def __getattr__(self, name: str) -> Any:
        if name in PIXEL_METHODS:
            raise needs_pixels(f"Surface.{name}")
        raise AttributeError(f"'Surface' object has no attribute {name!r}", name=name, obj=self)

    # Its size

    def get_size(self) -> tuple[int, int]:
        return self.pile.width, self.pile.height

    def get_width(self) -> int:
        return self.pile.width

    def get_height(self) -> int:
        return self.pile.height

    def get_rect(self, **attributes: Any) -> Rect:
        rect = Rect(0, 0, *self.get_size())
        for name, value in attributes.items():
            setattr(rect, name, value)
        return rect

    def get_clip(self) -> Rect:
        return rect_of(self._drawable((0, 0, *self.get_size())) or (0, 0, 0, 0))

    def set_clip(self, *rect: Any) -> None:
        """Keep all later drawing inside a rectangle. None allows the whole surface again."""
        if rect in ((), (None,)):
            self.pile.clip = None
            return
        left, top, right, bottom = sides_of(rect[0] if len(rect) == 1 else rect)
        # The surface's own edges need no cut, which a circle or a text would refuse.
        self.pile.clip = (
            left if left > 0 else -math.inf,
            top if top > 0 else -math.inf,
            right if right < self.pile.width else math.inf,
            bottom if bottom < self.pile.height else math.inf,
        )

    def _drawable(self, box: Sides) -> Sides | None:
        """Give the part of a box that is on the surface and inside its clip."""
        part = common_part(box, (0, 0, *self.get_size()))
        return common_part(part, self.pile.clip) if part and self.pile.clip else part

    # Its copies

    def with_marks(self, marks: list[Mark], size: Any) -> "Surface":
        """Make a surface that is like this one, but for its marks and its size."""
        surface = Surface(size, SRCALPHA)
        surface.has_alpha = self.has_alpha
        surface._alpha, surface._colorkey = self._alpha, self._colorkey
        surface.pile.replace(marks)
        surface._note_picture()
        return surface

    def copy(self) -> "Surface":
        return self.with_marks(self.marks_in(), self.get_size())

    def convert(self, *_format: Any) -> "Surface":
        """Give a copy in which what was clear is black."""
        surface = self.copy()
        if self.has_alpha and not (self.picture and self.picture.cover() == 1):
            surface.pile.marks.insert(0, Block(BLACK, 0, 0, *self.get_size()))
            surface.picture = None
        surface.has_alpha = False
        return surface

    def convert_alpha(self, *_format: Any) -> "Surface":
        surface = self.copy()
        surface.has_alpha = True
        return surface

    def subsurface(self, *rect: Any) -> "Surface":
        left, top, right, bottom = box = sides_of(rect[0] if len(rect) == 1 else rect)
        if not (0 <= left <= right <= self.pile.width and 0 <= top <= bottom <= self.pile.height):
            message = _("{rect} is not within the surface, which is {size} pixels.")
            size = f"{self.pile.width} × {self.pile.height}"
            raise ScriptError(message.format(rect=rect_of(box), size=size))
        marks = [mark.moved(Motion(-left, -top)) for mark in self.marks_in(box)]
        surface = self.with_marks(marks, (right - left, bottom - top))
        surface.is_part = True
        return surface

    # How it shows

    def set_alpha(self, alpha: float | None, flags: int = 0) -> None:
        self._alpha = 255 if alpha is None else max(0, min(255, int(alpha)))
        self._pasted = None
        self._note_picture()

    def get_alpha(self) -> int:
        return self._alpha

    def set_colorkey(self, color: Any, flags: int = 0) -> None:
        """Have the background be clear, if it has this colour."""
        if color is not None and self.picture and self.picture.cover():
            raise needs_pixels("Surface.set_colorkey")
        self._colorkey = None if color is None else rgba(color)
        self._pasted = None

    def get_colorkey(self) -> Color | None:
        return Color(self._colorkey) if self._colorkey else None

    def lock(self) -> None:
        """Do nothing: there are no pixels to lock."""

    unlock = lock

    def marks_in(self, box: Sides | None = None) -> list[Mark]:
        """List what is seen in a box, or on the whole surface, cut at its edges."""
        whole = 0, 0, *self.get_size()
        if not (box := common_part(box or whole, whole)):
            return []
        if self.is_screen and box == whole:  # the canvas cuts what sticks out
            return self.pile.visible()
        return [part for mark in self.pile.visible() if (part := mark.within(box))]

    def shown_marks(self, box: Sides | None = None, opacity: float = 1) -> list[Mark]:
        """List the marks that a blit of this surface, or of a box in it, leaves."""
        marks = self.marks_in(box)
        if self._colorkey:
            if marks and type(marks[0]) is Block and marks[0].color == self._colorkey:
                del marks[0]
            if any(self._has_colorkey(mark) for mark in marks):
                raise needs_pixels("Surface.set_colorkey")
        opacity *= self._alpha / 255
        if opacity >= 1:
            return marks
        if opacity and (len(marks) > MOST_FADED_MARKS or _any_overlap(marks)):
            raise needs_pixels(_("Fading a surface on which shapes overlap"))
        return [mark.faded(opacity) for mark in marks]

    # Drawing on it

    def add(self, mark: Mark) -> None:
        """Lay a mark over what is there."""
        if self.is_part:
            raise needs_pixels(_("Drawing on a subsurface"))
        self.picture = self._pasted = None
        self.pile.add(mark)

    def ink(self, color: Any) -> RGBA:
        """Read a colour to draw with. Only a surface with SRCALPHA heeds its opacity."""
        ink = rgba(color)
        return ink if ink[3] == 255 or self.has_alpha else (*ink[:3], 255)

    def put(self, *marks: Mark) -> None:
        """Draw a shape as pygame does: a translucent one takes the place of what is there."""
        if self.has_alpha and marks and marks[0].color[3] < 255:
            clip = self.pile.clip
            for new in filter(None, (mark.within(clip) if clip else mark for mark in marks)):
                self.pile.replace([part for old in self.pile.marks for part in _around(old, new)])
        for mark in marks:
            self.add(mark)

    def fill(self, color: Any, rect: Any = None, special_flags: int = 0) -> Rect:
        if special_flags:
            raise needs_pixels("special_flags")
        ink, whole = self.ink(color), (0, 0, *self.get_size())
        box = self._drawable(whole if rect is None else sides_of(rect))
        if box == whole:
            self.pile.replace([])
        if box:
            self.put(Block(ink, *box))
        return rect_of(box or (0, 0, 0, 0))

    def blit(
        self, source: "Surface", dest: Any = (0, 0), area: Any = None, special_flags: int = 0
    ) -> Rect:
        if special_flags:
            raise needs_pixels("special_flags")
        x, y = map(int, point_of(dest))
        left, top, right, bottom = box = sides_of(area or checked(source).get_rect())
        self.paste(source, x, y, box if area else None)
        placed = x, y, x + right - left, y + bottom - top
        return rect_of(self._drawable(placed) or (x, y, x, y))

    def blits(self, blit_sequence: Iterable[Any], doreturn: bool = True) -> list[Rect] | None:
        rects = [self.blit(*arguments) for arguments in blit_sequence]
        return rects if doreturn else None

    def paste(self, source: "Surface", x: int, y: int, box: Sides | None = None) -> None:
        """Draw another surface, or a box in it, with its top left corner at (x, y)."""
        if box is None and (old := checked(source).picture):
            place = x + old.x, y + old.y, old.width, old.height
            self.add(Sprite(old.color, old.cutout, *place, old.angle, old.flip))
            return
        if box or source.is_screen:
            marks = checked(source).shown_marks(box)
        else:
            marks = source._pasted = source._pasted or source.shown_marks()
        motion = Motion(x - box[0], y - box[1]) if box else Motion(x, y)
        is_in_place = motion == Motion()
        for mark in marks:
            self.add(mark if is_in_place else mark.moved(motion))

    def scroll(self, dx: int = 0, dy: int = 0) -> None:
        self.blit(self.copy(), (dx, dy))

    def _note_picture(self) -> None:
        marks = self.pile.marks
        self.picture = None
        if len(marks) == 1 and self._alpha == 255 and isinstance(marks[0], Sprite):
            fills_it = marks[0].sides() == (0, 0, *self.get_size())
            self.picture = marks[0] if fills_it else None

    def _has_colorkey(self, mark: Mark) -> bool:
        """Tell whether a mark may have pixels of the colour that is made clear."""
        return bool(mark.cutout.cover) if isinstance(mark, Sprite) else mark.color == self._colorkey


def checked(surface: Any) -> Surface:
    """Give back a surface, and refuse anything else."""
    if not isinstance(surface, Surface):
        raise ScriptError(_("{value} is not a picture or a surface.").format(value=repr(surface)))
    return surface


def rect_of(sides: Sides) -> Rect:
    left, top, right, bottom = sides
    return Rect(left, top, right - left, bottom - top)


def _around(old: Mark, new: Mark) -> list[Mark]:
    """Give what is left of a mark when another takes its place."""
    sides = old.sides()
    if not (hole := common_part(sides, new.sides())) or not old.strength():
        return [old]
    is_plain = type(new) is Block and new.is_easy_to_cut()
    if not (is_plain and (hole == sides or old.is_easy_to_cut())):
        raise needs_pixels(_("Drawing with a translucent colour over another shape"))
    left, top, right, bottom = sides
    above, below = (left, top, right, hole[1]), (left, hole[3], right, bottom)
    beside = (left, hole[1], hole[0], hole[3]), (hole[2], hole[1], right, hole[3])
    return [old.cut(box) for box in (above, below, *beside) if common_part(box, sides)]


def _any_overlap(marks: list[Mark]) -> bool:
    boxes = [mark.sides() for mark in marks]
    return any(common_part(first, second) for first, second in combinations(boxes, 2))
