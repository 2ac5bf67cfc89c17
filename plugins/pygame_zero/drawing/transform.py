"""`pygame.transform`: each function gives a changed copy of a surface."""

from typing import Any

from msgspec.structs import replace

from ..built_ins.rect import turned_size
from .marks import Block, Motion, Sprite
from .places import length_of, point_of
from .surface import Surface, checked

__all__ = ["flip", "rotate", "rotozoom", "scale", "scale2x", "scale_by", "smoothscale"]


def flip(surface: Surface, flip_x: bool, flip_y: bool) -> Surface:
    motion = Motion(x_scale=-1 if flip_x else 1, y_scale=-1 if flip_y else 1)
    return _changed(surface, motion, checked(surface).get_size())


def rotate(surface: Surface, angle: float) -> Surface:
    length_of(angle)
    size = turned_size(*checked(surface).get_size(), angle)
    turned = _changed(surface, Motion(angle=angle), size)
    if angle % 90 and not surface.has_alpha:  # the new corners take the background's colour
        background = surface.pile.visible()[:1]
        if background and type(background[0]) is Block:
            color = surface.get_colorkey() or background[0].color
            turned.pile.marks[0] = Block(surface.ink(color), 0, 0, *turned.get_size())
    return turned


def rotozoom(surface: Surface, angle: float, scale: float) -> Surface:
    length_of(angle)
    return rotate(_smoothed(scale_by(surface, scale)), angle)


def scale(surface: Surface, size: Any, dest_surface: Surface | None = None) -> Surface:
    width, height = map(int, point_of(size))
    old_width, old_height = checked(surface).get_size()
    motion = Motion(x_scale=width / (old_width or 1), y_scale=height / (old_height or 1))
    scaled = _changed(surface, motion, (width, height))
    if dest_surface is None:
        return scaled
    checked(dest_surface).fill((0, 0, 0, 0))
    dest_surface.paste(scaled, 0, 0)
    return dest_surface


def smoothscale(surface: Surface, size: Any, dest_surface: Surface | None = None) -> Surface:
    return scale(_smoothed(surface), size, dest_surface)


def scale_by(surface: Surface, factor: Any) -> Surface:
    across, down = (factor, factor) if isinstance(factor, int | float) else point_of(factor)
    return scale(surface, (checked(surface).get_width() * across, surface.get_height() * down))


def scale2x(surface: Surface) -> Surface:
    return scale_by(surface, 2)


def _changed(surface: Surface, motion: Motion, size: tuple[float, float]) -> Surface:
    """Stretch or turn a surface, onto the middle of a new one of this size."""
    width, height = map(int, size)
    x, y = motion.of(surface.get_width() / 2, surface.get_height() / 2)
    motion = motion._replace(dx=width / 2 - x, dy=height / 2 - y)
    marks = [mark.moved(motion) for mark in surface.marks_in()] if width and height else []
    return surface.with_marks(marks, (width, height))


def _smoothed(surface: Surface) -> Surface:
    marks = [
        replace(mark, cutout=replace(mark.cutout, smooth=True)) if type(mark) is Sprite else mark
        for mark in checked(surface).marks_in()
    ]
    return surface.with_marks(marks, surface.get_size())
