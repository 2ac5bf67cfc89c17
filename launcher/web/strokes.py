"""Turns a canvas into the plain lists that paint.js draws."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.geometry import NO_CAMERA, Box, Camera
from launcher.contract.drawing.shapes import (
    GRADIENT_HEIGHT,
    MEASURED_SIZE,
    SLANT,
    Circle,
    Font,
    Image,
    Line,
    Polygon,
    Rect,
    Text,
)
from launcher.ui.toolkit import text_fitting
from launcher.ui.toolkit.layout import Inset
from launcher.ui.toolkit.text_field import EditedText

Stroke = tuple[Any, ...]  # the name of a function in paint.js, then its arguments
# Gives the width of a line in a font of so many pixels, bold or not. The last argument is the path
# of a plugin's font, or "" for the usual one.
Measure = Callable[[str, int, bool, str], float]


class Strokes:
    """Lists the strokes that paint a canvas. It remembers how texts were fitted."""

    def __init__(self, measure: Measure) -> None:
        self._measure = lru_cache(maxsize=4096)(measure)
        self._fit = lru_cache(maxsize=1024)(self._fitted)
        self._place = lru_cache(maxsize=1024)(self._placed)

    def of(self, canvas: Canvas, width: int, height: int) -> list[Stroke]:
        """List the strokes for a surface of this size in pixels, with the canvas centred on it."""
        strokes: list[Stroke] = []
        surface = Box(0, 0, width, height)
        self._add(strokes, canvas, Inset.of(canvas, surface).camera, surface)
        return strokes

    def _add(self, strokes: list[Stroke], canvas: Canvas, outer_camera: Camera, clip: Box) -> None:
        """Add the strokes of a canvas's shapes. Every shape of every frame goes through here."""
        add = strokes.append
        camera = None  # that of the last shape
        view = outer_camera  # that camera and the outer one together
        for shape in canvas.shapes:
            if shape.camera is not camera:
                camera = shape.camera
                view = camera.within(outer_camera)
                add(("view", view, clip))
            if type(shape) is Rect:
                x, y = shape.x, shape.y
                width, height = shape.width, shape.height
                add(("rect", shape.color, x, y, width, height, shape.radius, shape.outline))
            elif type(shape) is Image:
                look = shape.look
                path = str(look.picture.path)
                size = look.width, look.height, look.anchor
                style = look.flip, look.opacity, look.smooth
                add(("image", path, look.part, shape.x, shape.y, shape.angle, size, style))
            elif type(shape) is Circle:
                add(("circle", shape.color, shape.x, shape.y, shape.radius, shape.outline))
            elif type(shape) is Line:
                add(("line", shape.color, shape.start, shape.end, shape.width))
            elif type(shape) is Polygon:
                add(("polygon", shape.color, shape.points))
            elif isinstance(shape, Text):
                strokes += self._text_strokes(shape, view.zoom)
            elif isinstance(shape, Inset):
                self._add(strokes, shape.frame, view, view.outer(shape.box))
                camera = None  # the inset has changed the view, so the next shape sets it again

    def _text_strokes(self, shape: Text, zoom: float) -> list[Stroke]:
        if not (pixels := text_fitting.pixels_of(shape.size, zoom)):
            return []
        start = "text", shape.color, shape.x, shape.y, shape.bold
        if shape.font:
            # The cache ignores where a text is, so that a moving one is laid out only once.
            placed = self._place(replace(shape, camera=NO_CAMERA, x=0, y=0), shape.font, zoom)
            effects = self._effects(shape, placed[0], zoom)
            return [(*start, str(shape.font.path), "left", *placed, *effects)]
        width = shape.width * zoom if shape.width else None
        most, least = max(1, shape.lines), text_fitting.least_pixels(shape, zoom)
        size, lines = self._fit(shape.text, pixels, shape.bold, width, most, least)
        first = text_fitting.first_line(shape, len(lines))
        pieces = [
            (line, 0, text_fitting.baseline(size, first + row)) for row, line in enumerate(lines)
        ]
        text = *start, "", shape.align, size, pieces, *self._effects(shape, size, zoom)
        if not isinstance(shape, EditedText):
            return [text]
        caret_x = self._measure(shape.text[: shape.caret], size, shape.bold, "")
        caret = "caret", shape.caret_color, shape.x, shape.y, shape.caret_box(caret_x, size)
        return [caret, text]

    def _effects(self, shape: Text, size: int, zoom: float) -> list[dict[str, object]]:
        """Give the last argument of a text's stroke, if the text has effects."""
        if not (effects := shape.effects):
            return []

        def width_of(line: str) -> float:
            if not shape.font:
                return self._measure(line, size, shape.bold, "")
            path = str(shape.font.path)
            widths = (self._measure(letter, MEASURED_SIZE, False, path) for letter in line)
            return sum(widths) * size / MEASURED_SIZE

        details: dict[str, object] = {
            "angle": effects.angle,
            "widening": text_fitting.widening(shape, zoom, width_of),
            "slant": SLANT if effects.italic else 0,
            "outline": effects.outline * zoom,
            "outlineColor": effects.outline_color,
            "gradient": effects.gradient,
            "gradientHeight": size * GRADIENT_HEIGHT,
        }
        return [details]

    def _fitted(
        self, text: str, pixels: int, bold: bool, width: float | None, most_lines: int, least: int
    ) -> tuple[int, list[str]]:
        def measure(line: str, size: int) -> float:
            return self._measure(line, size, bold, "")

        return text_fitting.fit(text, pixels, width, most_lines, measure, least)

    def _placed(
        self, shape: Text, font: Font, zoom: float
    ) -> tuple[int, list[tuple[str, int, int]]]:
        def width_of(letter: str) -> float:
            return self._measure(letter, MEASURED_SIZE, False, str(font.path))

        return text_fitting.place_letters(shape, zoom, width_of)
