"""Paints a canvas with OpenGL.

Each shape becomes one or more stamps (see shader.py). Stamps are gathered for as long as they share
a camera and a texture, and are then drawn in one call.
"""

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
from launcher.contract.drawing.pictures import ImageLook
from launcher.contract.drawing.shapes import Circle, Image, Line, Polygon, Rect, Text
from launcher.ui.toolkit.layout import Inset, padded
from launcher.window import fonts
from launcher.window.shader import DISC, HIGH_EDGE, LINE, LOW_EDGE, PLAIN, POSE, RECT, Program
from launcher.window.stamps import image_style, polygon_stamps
from launcher.window.text_stamps import text_styles
from launcher.window.textures import Textures

LARGE_AREA = 5000  # in pixels: a larger solid surface is cleared rather than painted

END_RADII = 3  # the height of a large rectangle's two round ends, which are painted all the same


class StampCache(dict[Any, Any]):
    """The stamps of one frame's texts, polygons and pictures, at one zoom.

    A missing one is taken from the last frame's cache, or else made. So what is no longer drawn is
    forgotten after one frame.
    """

    def __init__(self, make: Callable[[Any], object], before: dict[Any, Any]) -> None:
        self._make, self._before = make, dict(before)

    def __missing__(self, key: object) -> object:
        value = self[key] = self._before.get(key) or self._make(key)
        return value


class Painter:
    """Paints canvases in the current OpenGL context."""

    def __init__(self) -> None:
        self._program = Program()
        self._textures = Textures()
        self._size = (0, 0)
        self._caches: dict[float, StampCache] = {}  # by zoom
        self._last_caches = self._caches
        self._stamps = bytearray()  # those that are gathered, and not drawn yet
        self._camera = NO_CAMERA
        self._clip = Box(0, 0, 0, 0)  # in pixels: nothing is painted outside it
        self._is_clipped = False  # whether OpenGL has been told of that box
        self._bound: list[Texture | None] = []  # this frame's textures; the last is in use

    def paint(self, canvas: Canvas, width: int, height: int) -> None:
        """Fill a surface of this size with the canvas, centred and in proportion."""
        if self._caches and self._size != (width, height):
            # At a new size every text has another font, so let go of all that holds the old ones.
            self._caches, self._last_caches, self._bound = {}, {}, []
            fonts.forget_fonts()
        self._size = width, height
        self._last_caches, self._caches = self._caches, {}
        self._bound, shared_side = [None], self._textures.shared_side
        gl.glViewport(0, 0, width, height)
        _clear(rgba(palette.BACKGROUND))
        self._program.begin(width, height)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        surface = Box(0, 0, width, height)
        self._paint(canvas, Inset.of(canvas, surface).camera, surface)
        self._flush()
        gl.glDisable(gl.GL_SCISSOR_TEST)
        self._textures.tidy(set(self._bound))
        if self._textures.shared_side != shared_side:  # the small pictures have a new texture
            self._caches = {}

    def _paint(self, canvas: Canvas, outer_camera: Camera, clip: Box) -> None:
        """Gather the stamps of a canvas's shapes.

        Every shape of every frame goes through this loop, so it calls as few functions as it can.
        """
        stamps, bound, camera = self._stamps, self._bound, None
        pack_pose, pack_disc = POSE.pack, DISC.pack
        for shape in canvas.shapes:
            if shape.camera is not camera:
                camera = shape.camera
                cache = self._look_through(camera.within(outer_camera), clip)
                unit_area = self._camera.zoom * self._camera.zoom  # in pixels
            if type(shape) is Image:
                texture, style = cache[shape.look]
                if texture is not bound[-1]:
                    self._bind(texture)
                stamps += pack_pose(shape.x, shape.y, shape.angle)
                stamps += style
            elif type(shape) is Circle:
                r, g, b, a = shape.color
                stamps += pack_disc(shape.x, shape.y, shape.radius, shape.outline, r, g, b, a)
            elif type(shape) is Rect:
                between_ends = shape.width * (shape.height - 2 * END_RADII * shape.radius)
                if between_ends * unit_area > LARGE_AREA and _is_solid(shape):
                    self._fill_large_rect(shape)
                    continue
                size = shape.width, shape.height, shape.radius, shape.outline
                stamps += PLAIN.pack(shape.x, shape.y, RECT, *size, *shape.color)
            elif type(shape) is Line:
                stamps += PLAIN.pack(*shape.start, LINE, *shape.end, shape.width, 0, *shape.color)
            elif type(shape) is Polygon:
                stamps += cache[replace(shape, camera=NO_CAMERA)]
            elif isinstance(shape, Text):
                # The cache ignores where a text is, so that a moving one is laid out only once.
                pose = pack_pose(shape.x, shape.y, shape.effects.angle if shape.effects else 0)
                for texture, style in cache[replace(shape, camera=NO_CAMERA, x=0, y=0)]:
                    if texture is not bound[-1]:
                        self._bind(texture)
                    stamps += pose + style
            elif isinstance(shape, Inset):
                self._paint(shape.frame, self._camera, self._camera.outer(shape.box))

    def _look_through(self, camera: Camera, clip: Box) -> StampCache:
        """Change to another camera, and return the cache for its zoom."""
        self._flush()
        self._camera, self._clip = camera, clip
        zoom = camera.zoom
        self._program.look_through(camera)
        self._is_clipped = False
        if zoom not in self._caches:
            last_cache: dict[Any, Any] = self._last_caches.get(zoom, {})
            self._caches[zoom] = StampCache(partial(self._make, zoom), last_cache)
        return self._caches[zoom]

    def _fill_large_rect(self, rect: Rect) -> None:
        """Fill a rectangle by clearing it: with no graphics card, that is ten times quicker.

        If it has round corners, its top and its bottom are painted as two low rectangles.
        """
        box, radius = rect.box, rect.radius
        if radius:
            size = box.width, END_RADII * radius, radius, 0
            for y in (box.y, box.top - END_RADII * radius):
                self._stamps += PLAIN.pack(box.x, y, RECT, *size, *rect.color)
        self._flush()
        _clip_to(self._camera.outer(padded(box, 0, END_RADII * radius / 2)), self._clip)
        _clear(rect.color)
        self._is_clipped = False

    def _make(self, zoom: float, thing: ImageLook | Polygon | Text) -> object:
        """Make what a cache lacks."""
        if isinstance(thing, ImageLook):
            return image_style(thing, zoom, self._textures)
        if isinstance(thing, Polygon):
            return polygon_stamps(thing)
        return list(text_styles(thing, zoom, self._textures))

    def _bind(self, texture: Texture | None) -> None:
        """Change to another texture, after drawing the stamps that need the present one."""
        if texture:
            if self._bound[-1]:
                self._flush()
            self._bound.append(texture)

    def _flush(self) -> None:
        """Draw the stamps that have been gathered."""
        if self._stamps:
            if texture := self._bound[-1]:
                gl.glBindTexture(gl.GL_TEXTURE_2D, texture.id)
            if not self._is_clipped:
                _clip_to(self._clip, self._clip)
                self._is_clipped = True
            self._program.draw(self._stamps)
            self._stamps.clear()


def _is_solid(rect: Rect) -> bool:
    """Tell whether a rectangle is opaque and filled, and has no negative size."""
    return rect.color[3] == 255 and not rect.outline and min(rect.width, rect.radius) >= 0


def _clear(color: RGBA) -> None:
    gl.glClearColor(*(channel / 255 for channel in color))
    gl.glClear(gl.GL_COLOR_BUFFER_BIT)


def _clip_to(first: Box, second: Box) -> None:
    """Limit painting to what two boxes have in common, rounded to pixels as the shader does."""
    left, bottom = max(first.x, second.x), max(first.y, second.y)
    right, top = min(first.right, second.right), min(first.top, second.top)
    left, bottom = floor(left + LOW_EDGE), floor(bottom + LOW_EDGE)
    width, height = floor(right + HIGH_EDGE) - left, floor(top + HIGH_EDGE) - bottom
    gl.glScissor(left, bottom, max(0, width), max(0, height))
