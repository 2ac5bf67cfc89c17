"""The canvas that a view draws on, and the moment for which it draws.

A canvas only collects shapes. The window or the page paints them afterwards.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from launcher.contract.drawing import palette
from launcher.contract.drawing.colors import RGBA, Color, rgba
from launcher.contract.drawing.fonts import font_for
from launcher.contract.drawing.geometry import (
    FARTHEST,
    NO_CAMERA,
    Box,
    Camera,
    Point,
    check_numbers,
)
from launcher.contract.drawing.maps.in_sight import sprites_in_sight
from launcher.contract.drawing.maps.tile_map import Names, TileMap
from launcher.contract.drawing.pictures import Crop, look_of
from launcher.contract.drawing.shapes import (
    ANCHORS,
    Align,
    Circle,
    Image,
    Line,
    Polygon,
    Rect,
    Shape,
    Text,
    TextEffects,
)
from launcher.contract.seat import COLORS, MARKS, Seat
from launcher.contract.translation import _

SETTLED_SECONDS = 3.0  # `canvas.since` stops here: any animation is over by then
WHITE = rgba("white")


class Moment(Struct):
    """What a view may know beyond its model: time, device, look and seat. None of it is recorded.

    `Canvas` explains each attribute. The defaults give a picture in which nothing moves.
    """

    between: float = 1.0
    since: float = SETTLED_SECONDS
    mouse: Point | None = None
    animations: bool = False
    touch: bool = False
    look: str = ""
    seat: Seat | None = None
    # Which of "between", "since", "seat" and "mouse" the view has read. No other can change it.
    read: set[str] = set()


class Canvas:
    """The sheet that a view draws on. (0, 0) is its bottom left corner, and y goes up.

    A colour is a CSS name such as "gold", a text such as "#f5b942", or (red, green, blue) from 0 to
    255. Later shapes cover earlier ones. Each drawing method also takes these keywords:

        `layer`: a shape in a higher layer covers those in lower ones.
        `action`: the shape becomes a button, which calls the model's `press(action)`.
        `secondary_action`: the same, for the right click.
    """

    def __init__(
        self, width: float, height: float, folder: Path | None = None, moment: Moment | None = None
    ) -> None:
        self._size = width, height
        self.shapes: list[Shape] = []
        self._folder = str(folder or "")
        self._moment = moment or Moment()
        self._camera = NO_CAMERA
        # Many circles in a row have one colour, which is then converted only once.
        self._circle_color: Color = WHITE
        self._circle_rgba = WHITE

    @property
    def width(self) -> float:
        return self._size[0]

    @property
    def height(self) -> float:
        return self._size[1]

    @property
    def between(self) -> float:
        """How far time has gone from the last tick to the next, from 0 to 1.

        To make something glide, draw it at `old_x + (x - old_x) * canvas.between`.
        """
        self._moment.read.add("between")
        return self._moment.between

    @property
    def since(self) -> float:
        """The seconds since the last input or the end of the round, up to 3. Use it to animate."""
        self._moment.read.add("since")
        return self._moment.since

    @property
    def animations(self) -> bool:
        """Whether to draw effects that are timed in ticks. The player can switch them off.

        `between` and `since` follow that option by themselves.
        """
        return self._moment.animations

    @property
    def touch(self) -> bool:
        """Whether the player has a touch screen. Use it to word an instruction."""
        return self._moment.touch

    @property
    def look(self) -> str:
        """The name of the look that the player has chosen, or "" where there is no player."""
        return self._moment.look

    @property
    def seat(self) -> Seat | None:
        """The seat that this frame is drawn for, or None on a screen that all can see.

        Draw a player's secrets only for their seat. A view that never reads it is drawn once for
        everyone.
        """
        self._moment.read.add("seat")
        return self._moment.seat

    @property
    def mouse(self) -> Point | None:
        """The pointer's (x, y), or None if it is not on the canvas.

        Inside `with canvas.camera(...)`, it is in the world's coordinates.
        """
        self._moment.read.add("mouse")
        if self._moment.mouse is None:
            return None
        return self._camera.inner(*self._moment.mouse)

    @contextmanager
    def camera(self, x: float, y: float, zoom: float = 1) -> Iterator[None]:
        """Draw a world that is larger than the canvas, with its point (x, y) in the middle.

        with canvas.camera(hero.x, hero.y):
            canvas.circle(hero.x, hero.y, 10, "gold")
        """
        check_numbers(x, y, zoom)
        if zoom <= 0:
            raise ValueError(_("zoom must be above 0, not {zoom}").format(zoom=zoom))
        previous = self._camera
        self._camera = Camera(self.width / 2 - x * zoom, self.height / 2 - y * zoom, zoom)
        try:
            yield
        finally:
            self._camera = previous

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Canvas) and self.shapes == other.shapes

    def rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        color: Color,
        *,
        radius: float = 0,
        outline: float = 0,
        layer: int = 0,
        action: str | None = None,
        secondary_action: str | None = None,
    ) -> None:
        """Draw a rectangle whose bottom left corner is at (x, y).

        `radius` rounds its corners. With an `outline`, only a border that thick is drawn.
        """
        check_numbers(x, y, width, height, radius, outline)
        style = _style(color, layer, action, secondary_action)
        self.shapes.append(Rect(self._camera, *style, x, y, width, height, radius, outline))

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        color: Color,
        outline: float = 0,
        layer: int = 0,
        action: str | None = None,
        secondary_action: str | None = None,
    ) -> None:
        """Draw a disc whose centre is at (x, y). With an `outline`, draw a ring that thick."""
        # Circles come by the thousand, so one quick sum stands in for the usual checks.
        try:
            is_in_range = 0.0 + abs(x) + abs(y) + abs(radius) + abs(outline) < FARTHEST
        except TypeError:
            is_in_range = False
        if not is_in_range:
            check_numbers(x, y, radius, outline)
        if layer or action or secondary_action:
            _fill, layer, action, secondary_action = _style(color, layer, action, secondary_action)
        if color is not self._circle_color:
            self._circle_rgba = _style(color, 0, None, None)[0]
            self._circle_color = color
        fill = self._circle_rgba
        self.shapes.append(
            Circle(self._camera, fill, layer, action, secondary_action, x, y, radius, outline)
        )

    def line(
        self,
        x1: float,
        y1: float,
        x2: float,
        y2: float,
        color: Color,
        width: float = 1,
        *,
        layer: int = 0,
        action: str | None = None,
        secondary_action: str | None = None,
    ) -> None:
        """Draw a line from (x1, y1) to (x2, y2), with round ends."""
        check_numbers(x1, y1, x2, y2, width)
        style = _style(color, layer, action, secondary_action)
        self.shapes.append(Line(self._camera, *style, (x1, y1), (x2, y2), width))

    def polygon(
        self,
        points: Iterable[Point],
        color: Color,
        *,
        layer: int = 0,
        action: str | None = None,
        secondary_action: str | None = None,
    ) -> None:
        """Fill the shape that has these (x, y) corners. Its sides must not cross."""
        corners = tuple((x, y) for x, y in points)
        if len(corners) < 3:
            raise ValueError(_("a polygon needs three points or more"))
        check_numbers(*(number for corner in corners for number in corner))
        style = _style(color, layer, action, secondary_action)
        self.shapes.append(Polygon(self._camera, *style, corners))

    def mark(
        self,
        seat: Seat | int,
        x: float,
        y: float,
        radius: float,
        color: Color | None = None,
        layer: int = 0,
    ) -> None:
        """Draw a seat's own shape: a disc, a triangle, a square, a diamond, or one of four more.

        It tells the players apart for someone who cannot tell their colours. By default, it has the
        seat's colour.
        """
        color = color or COLORS[seat]
        if mark := MARKS[int(seat) % len(MARKS)]:
            corners = [(x + dx * radius, y + dy * radius) for dx, dy in mark]
            self.polygon(corners, color, layer=layer)
        else:
            self.circle(x, y, radius, color, layer=layer)

    def text(
        self,
        text: object,
        x: float,
        y: float,
        size: float = 16,
        color: Color = palette.TEXT,
        *,
        align: Align = "left",
        bold: bool = False,
        font: str | None = None,
        width: float | None = None,
        lines: int = 1,
        angle: float = 0,
        italic: bool = False,
        outline: float = 0,
        outline_color: Color = "black",
        gradient: Color | None = None,
        stretch: float | None = None,
        layer: int = 0,
        action: str | None = None,
        secondary_action: str | None = None,
    ) -> None:
        """Write a text, or any other value. `size` is the height of the font.

        `y` is the middle of the first line. `align` says whether `x` is the text's "left", "center"
        or "right". Given a `width`, the text wraps over at most `lines` lines, and shrinks until it
        fits. `font` is a TTF or OTF file in the plugin's folder, such as "title.ttf".

        `angle` turns it anticlockwise about (x, y). `outline` is the thickness of a border around
        the letters. `gradient` is the colour of their feet. `stretch` widens or narrows them until
        the longest line is that wide, whatever the player's fonts: use it without `width`.
        """
        if align not in ANCHORS:
            message = _('align is "left", "center" or "right", not {align}')
            raise ValueError(message.format(align=repr(align)))
        check_numbers(x, y, size, width or 0, lines)
        style = _style(color, layer, action, secondary_action)
        own_font = None if font is None else font_for(self._folder, font, str(text))
        layout = align, bool(bold), width, int(lines)
        effects = None
        if angle or italic or outline or gradient or stretch:
            check_numbers(angle, outline, stretch or 0)
            colors = rgba(outline_color), rgba(gradient) if gradient else None
            stretch = abs(stretch) if stretch else None
            effects = TextEffects(angle, bool(italic), max(0, outline), *colors, stretch)
        self.shapes.append(
            Text(self._camera, *style, str(text), x, y, size, *layout, own_font, effects)
        )

    def image(
        self,
        name: str,
        x: float,
        y: float,
        width: float | None = None,
        height: float | None = None,
        angle: float = 0,
        flip: bool = False,
        part: Crop | None = None,
        opacity: float = 255,
        center: bool = False,
        smooth: bool | None = None,
        layer: int = 0,
        action: str | None = None,
        secondary_action: str | None = None,
    ) -> None:
        """Draw a picture from the plugin's folder, with its bottom left corner at (x, y).

        With `center`, (x, y) is its middle instead. Given only a `width` or a `height`, it keeps
        its proportions. `angle` turns it anticlockwise, in degrees, and `flip` mirrors it.
        `opacity` goes from 0 to 255. `smooth` says whether it is blurred when it is enlarged.

        `part` picks one sprite of a sheet: (left, top, width, height) in the file's pixels.
        """
        # Sprites come by the thousand, so one quick sum stands in for the usual checks.
        try:
            is_in_range = 0.0 + abs(x) + abs(y) + abs(angle) < FARTHEST
        except TypeError:
            is_in_range = False
        if not is_in_range:
            check_numbers(x, y, angle)
        if layer or action or secondary_action:
            _fill, layer, action, secondary_action = _style(WHITE, layer, action, secondary_action)
        part = part and tuple(part)  # type: ignore[assignment]  # the author may give a list
        look = look_of(self._folder, name, width, height, flip, part, opacity, center, smooth)
        self.shapes.append(
            Image(self._camera, WHITE, layer, action, secondary_action, look, x, y, angle)
        )

    def tiles(
        self, tiles: TileMap, *, only: Names | None = None, seconds: float = 0, layer: int = 0
    ) -> None:
        """Draw the part of a map that is in sight, with its bottom left corner at (0, 0).

        `only` names the map's layers to draw. `seconds` is the time, for animated tiles.
        """
        check_numbers(seconds)
        camera, layer = self._camera, int(layer)
        sight = Box.around([camera.inner(0, 0), camera.inner(self.width, self.height)])
        if only is None and (color := tiles._layout.background):
            self.rect(0, 0, tiles.width, tiles.height, color, layer=layer)
        self.shapes += [
            Image(camera, WHITE, layer, None, None, look, x, y, angle)
            for look, x, y, angle in sprites_in_sight(tiles, sight, only, seconds)
        ]


def depends_on_seat(frame: Canvas) -> bool:
    """Whether the view has read `canvas.seat`. If not, every seat gets this very frame."""
    return "seat" in frame._moment.read


@lru_cache(maxsize=1024)
def _style(
    color: Color, layer: int, action: str | None, secondary_action: str | None
) -> tuple[RGBA, int, str | None, str | None]:
    """Check and convert the arguments that every shape has, in the order of `Shape`'s fields."""
    if not isinstance(action, str | None) or not isinstance(secondary_action, str | None):
        raise TypeError(_('an action is a text, such as "open 3 4"'))
    return rgba(color), int(layer), action, secondary_action
