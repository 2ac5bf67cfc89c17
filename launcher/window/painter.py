"""Paints a canvas with OpenGL: each shape becomes stamps, and a run of stamps is one call."""

from collections.abc import Callable
from functools import partial
from math import floor
from typing import Any

from msgspec.structs import replace
from pyglet import gl
from pyglet.image import Texture

from launcher.contract.drawing import palette
from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.colors import RGBA, rgba
from launcher.contract.drawing.geometry import NO_CAMERA, Box, Camera
from launcher.contract.drawing.pictures import Look
from launcher.contract.drawing.shapes import Circle, Image, Line, Polygon, Rect, Text
from launcher.ui.inset import Inset
from launcher.window import fonts
from launcher.window.shader import DISC, HIGH_EDGE, LINE, LOW_EDGE, PLAIN, POSE, RECT, Program
from launcher.window.stamps import image_style, polygon_stamps, text_styles
from launcher.window.textures import Textures

LARGE = 5000  # square units


class Made(dict[Any, Any]):
    """What one frame has made, and so what the next one need not."""

    def __init__(self, make: Callable[[Any], object], before: dict[Any, Any]) -> None:
        self._make, self._before = make, dict(before)

    def __missing__(self, key: object) -> object:
        value = self[key] = self._before.get(key) or self._make(key)
        return value


class Painter:
    def __init__(self) -> None:
        self._program, self._textures = Program(), Textures()
        self._size = (0, 0)
        self._made: dict[float, Made] = {}  # by zoom
        self._made_before = self._made
        self._stamps = bytearray()  # not drawn yet
        self._camera, self._clip, self._is_clipped = NO_CAMERA, Box(0, 0, 0, 0), False
        self._bound: list[Texture | None] = []  # in this frame; the last one still is

    def paint(self, canvas: Canvas, width: int, height: int) -> None:
        """Fill a surface of this size with the canvas, centred and in proportion."""
        if self._made and self._size != (width, height):
            self._made, self._made_before, self._bound = {}, {}, []
            fonts.forget_fonts()
        self._size = width, height
        self._made_before, self._made, self._bound = self._made, {}, [None]
        gl.glViewport(0, 0, width, height)
        _clear(rgba(palette.BACKGROUND))
        self._program.begin(width, height)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        surface = Box(0, 0, width, height)
        self._paint(canvas, Inset.of(canvas, surface).camera, surface)
        self._draw()
        gl.glDisable(gl.GL_SCISSOR_TEST)
        self._textures.tidy(set(self._bound))

    def _paint(self, canvas: Canvas, place: Camera, clip: Box) -> None:
        """The loop that every shape of every frame goes through."""
        stamps, bound, camera = self._stamps, self._bound, None
        pack_pose, pack_disc = POSE.pack, DISC.pack
        for one in canvas.shapes:
            if one.camera is not camera:
                camera = one.camera
                made = self._look_through(camera.within(place), clip)
            if type(one) is Image:
                texture, style = made[one.look]
                if texture is not bound[-1]:
                    self._bind(texture)
                stamps += pack_pose(one.x, one.y, one.angle)
                stamps += style
            elif type(one) is Circle:
                r, g, b, a = one.color
                stamps += pack_disc(one.x, one.y, one.radius, one.outline, r, g, b, a)
            elif type(one) is Rect and one.width * one.height > LARGE and _is_plain(one):
                self._fill(one)
            elif type(one) is Rect:
                size = one.width, one.height, one.radius, one.outline
                stamps += PLAIN.pack(one.x, one.y, RECT, *size, *one.color)
            elif type(one) is Line:
                stamps += PLAIN.pack(*one.start, LINE, *one.end, one.width, 0, *one.color)
            elif type(one) is Polygon:
                stamps += made[replace(one, camera=NO_CAMERA)]
            elif isinstance(one, Text):
                pose = pack_pose(one.x, one.y, 0)
                for texture, style in made[replace(one, camera=NO_CAMERA, x=0, y=0)]:
                    if texture is not bound[-1]:
                        self._bind(texture)
                    stamps += pose + style
            elif isinstance(one, Inset):
                self._paint(one.frame, self._camera, self._camera.outer(one.box))

    def _look_through(self, camera: Camera, clip: Box) -> Made:
        """Begins a run, and gives what has been made at its zoom."""
        self._draw()
        self._camera, self._clip, zoom = camera, clip, camera.zoom
        self._program.look_through(camera)
        self._is_clipped = False
        if zoom not in self._made:
            self._made[zoom] = Made(partial(self._make, zoom), self._made_before.get(zoom, {}))
        return self._made[zoom]

    def _fill(self, rect: Rect) -> None:
        """With no graphics card, clearing a background costs a tenth of painting it."""
        self._draw()
        _clip_to(self._camera.outer(rect.box), self._clip)
        _clear(rect.color)
        self._is_clipped = False

    def _make(self, zoom: float, thing: Look | Polygon | Text) -> object:
        if isinstance(thing, Look):
            return image_style(thing, zoom, self._textures)
        if isinstance(thing, Polygon):
            return polygon_stamps(thing)
        return list(text_styles(thing, zoom))

    def _bind(self, texture: Texture | None) -> None:
        if texture:
            if self._bound[-1]:
                self._draw()
            self._bound.append(texture)

    def _draw(self) -> None:
        if self._stamps:
            if texture := self._bound[-1]:
                gl.glBindTexture(gl.GL_TEXTURE_2D, texture.id)
            if not self._is_clipped:
                _clip_to(self._clip, self._clip)
                self._is_clipped = True
            self._program.draw(self._stamps)
            self._stamps.clear()


def _is_plain(rect: Rect) -> bool:
    return rect.color[3] == 255 and not (rect.radius or rect.outline)


def _clear(color: RGBA) -> None:
    gl.glClearColor(*(part / 255 for part in color))
    gl.glClear(gl.GL_COLOR_BUFFER_BIT)


def _clip_to(one: Box, other: Box) -> None:
    """What they have in common, on the same whole pixels as the shader would take."""
    left, bottom = max(one.x, other.x), max(one.y, other.y)
    right, top = min(one.right, other.right), min(one.top, other.top)
    left, bottom = floor(left + LOW_EDGE), floor(bottom + LOW_EDGE)
    width, height = floor(right + HIGH_EDGE) - left, floor(top + HIGH_EDGE) - bottom
    gl.glScissor(left, bottom, max(0, width), max(0, height))
