"""`screen` and `screen.draw`."""

from functools import lru_cache
from typing import Any

from launcher import Canvas, _, format_number

from ..built_ins.zrect import ZRect
from . import draw, pile, text
from .colors import BLACK, RGBA, WHITE, mixed, rgba
from .images import Images
from .marks import Block, Disc, Mark, Motion, Point, Sprite
from .places import FARTHEST, length_of, point_of, sides_of
from .surface import Surface


class Screen:
    """What the program draws on. It keeps what is drawn until that is covered."""

    def __init__(self, images: Images, width: int, height: int) -> None:
        self._images = images
        self.surface = Surface((width, height))
        self.surface.is_screen = True
        self.draw = ScreenDraw(self.surface)
        self.width, self.height = self.surface.get_size()

    def __repr__(self) -> str:
        return f"<Screen width={self.width} height={self.height}>"

    def bounds(self) -> ZRect:
        return ZRect(0, 0, self.width, self.height)

    def clear(self) -> None:
        self.fill(BLACK)

    def fill(self, color: Any, gcolor: Any = None) -> None:
        """Fill the screen with a colour, or with one that turns into `gcolor` at the bottom."""
        ink = self.surface.ink(color)
        if gcolor is None:
            self.surface.pile.fill([Block(ink, 0, 0, self.width, self.height)])
        else:
            self.surface.pile.fill(_gradient(ink, rgba(gcolor), self.width, self.height)[:])

    def blit(self, image: str | Surface, pos: Any) -> None:
        x, y = point_of(pos)
        surface = self._images.load(image) if isinstance(image, str) else image
        self.surface.paste(surface, int(x), int(y))

    # The rest is for the plugin, not for programs.

    def draw_sprite(
        self,
        surface: Surface,
        x: float,
        y: float,
        angle: float = 0,
        scale: float = 1,
        flip_x: bool = False,
        flip_y: bool = False,
        opacity: float = 1,
    ) -> None:
        """Draw an actor's picture with its middle at (x, y). `opacity` goes from 0 to 1."""
        if not abs(x) + abs(y) + abs(angle) + abs(scale) < FARTHEST:
            (x, y), scale = point_of((x, y)), length_of(scale)
            angle = length_of(angle % 360)
        width, height = surface.pile.width * scale, surface.pile.height * scale
        if not angle:  # its corner goes on a whole pixel
            x, y = int(x - width / 2 + 1e-9) + width / 2, int(y - height / 2 + 1e-9) + height / 2
        picture = surface.picture
        if picture and opacity >= 1 and not (flip_y or picture.angle or picture.flip):
            self.surface.pile.add(Sprite(WHITE, picture.cutout, x, y, width, height, angle, flip_x))
            return
        motion = Motion(0, 0, -scale if flip_x else scale, -scale if flip_y else scale, angle)
        middle_x, middle_y = motion.of(surface.pile.width / 2, surface.pile.height / 2)
        motion = motion._replace(dx=x - middle_x, dy=y - middle_y)
        for mark in surface.shown_marks(opacity=max(0, opacity)):
            self.surface.add(mark.moved(motion))

    def next_frame(self) -> None:
        """Note that a frame starts. What is on the screen now may vanish if too much piles up."""
        self.surface.pile.next_frame()

    def resize(self, width: int, height: int) -> None:
        """Take another size. The screen is then black."""
        if (width, height) != (self.width, self.height):
            self.surface.pile = Surface((width, height)).pile
            self.width, self.height = self.surface.get_size()

    def paint(self, canvas: Canvas) -> None:
        """Draw what the screen shows on a canvas."""
        marks = self.surface.pile.to_paint()
        for mark in marks:
            mark.paint(canvas, self.height)
        if len(marks) >= pile.MOST_MARKS:  # an error would take a long drawing from its player
            message = _(
                "The screen holds {number} things: the oldest vanish. screen.clear() makes room."
            )
            paint_warning(canvas, message.format(number=format_number(pile.MOST_MARKS)))


class ScreenDraw:
    """`screen.draw`. It rounds positions, where `pygame.draw` cuts off their decimals."""

    def __init__(self, surface: Surface) -> None:
        self._surface = surface

    def line(self, start: Any, end: Any, color: Any, width: int = 1) -> None:
        ink, width = self._surface.ink(color), length_of(width)
        if width > 0:
            self._surface.pile.add(draw.line_mark(ink, _rounded(start), _rounded(end), width))

    def circle(self, pos: Any, radius: float, color: Any, width: int = 1) -> None:
        ink, radius = self._surface.ink(color), length_of(radius)
        if radius > 0:
            self._surface.pile.add(Disc(ink, *_rounded(pos), radius, length_of(width)))

    def filled_circle(self, pos: Any, radius: float, color: Any) -> None:
        self.circle(pos, radius, color, 0)

    def rect(self, rect: Any, color: Any, width: int = 1) -> None:
        ink = self._surface.ink(color)
        left, top, right, bottom = sides_of(rect)
        if left < right and top < bottom:
            self._surface.pile.add(Block(ink, left, top, right, bottom, width and length_of(width)))

    def filled_rect(self, rect: Any, color: Any) -> None:
        self.rect(rect, color, 0)

    def polygon(self, points: Any, color: Any) -> None:
        draw.polygon(self._surface, color, map(_rounded, points), 1)

    def filled_polygon(self, points: Any, color: Any) -> None:
        draw.polygon(self._surface, color, map(_rounded, points))

    def text(self, *arguments: Any, **keywords: Any) -> None:
        text.write(self._surface, *arguments, **keywords)

    def textbox(self, *arguments: Any, **keywords: Any) -> None:
        text.write_in_box(self._surface, *arguments, **keywords)


def paint_warning(canvas: Canvas, message: str) -> None:
    """Write a line over the bottom of the picture, for a mistake that does not stop the game."""
    canvas.rect(0, 0, canvas.width, 28, "black")
    canvas.text(message, canvas.width / 2, 14, 16, "gold", align="center", width=canvas.width)


def _rounded(place: Any) -> Point:
    x, y = point_of(place)
    return round(x), round(y)


@lru_cache(maxsize=8)
def _gradient(top: RGBA, bottom: RGBA, width: int, height: int) -> list[Mark]:
    """Make the stripes of a gradient. Each differs from the next by about two levels of 255."""
    levels = max(abs(first - last) for first, last in zip(top, bottom, strict=True))
    count = max(1, min(height, levels // 2))
    rows = [height * number // count for number in range(count + 1)]
    return [
        Block((*mixed(top, bottom, (number + 0.5) / count)[:3], 255), 0, row, width, next_row)
        for number, (row, next_row) in enumerate(zip(rows, rows[1:], strict=False))
    ]
