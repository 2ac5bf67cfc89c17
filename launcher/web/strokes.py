"""Turns a canvas into the plain lists that paint.js draws."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.geometry import Box, Camera
from launcher.contract.drawing.shapes import Circle, Image, Line, Polygon, Rect, Text
from launcher.ui import text_fitting
from launcher.ui.inset import Inset
from launcher.ui.text_field import EditedText

Stroke = tuple[Any, ...]  # the name of a function in paint.js, then its arguments


class Strokes:
    def __init__(self, measure: Callable[[str, int, bool], float]) -> None:
        """`measure` gives the width of a line, in a font of so many pixels, bold or not."""
        self._measure = lru_cache(maxsize=4096)(measure)
        self._fit = lru_cache(maxsize=1024)(self._fitted)

    def of(self, canvas: Canvas, width: int, height: int) -> list[Stroke]:
        strokes: list[Stroke] = []
        surface = Box(0, 0, width, height)
        self._add(strokes, canvas, Inset.of(canvas, surface).camera, surface)
        return strokes

    def _add(self, strokes: list[Stroke], canvas: Canvas, place: Camera, clip: Box) -> None:
        add, camera, view = strokes.append, None, place
        for one in canvas.shapes:
            if one.camera is not camera:
                camera, view = one.camera, one.camera.within(place)
                add(("view", view, clip))
            if type(one) is Rect:
                add(
                    (
                        "rect",
                        one.color,
                        one.x,
                        one.y,
                        one.width,
                        one.height,
                        one.radius,
                        one.outline,
                    )
                )
            elif type(one) is Image:
                look = one.look
                size, style = (
                    (look.width, look.height, look.anchor),
                    (look.flip, look.opacity, look.smooth),
                )
                add(
                    (
                        "image",
                        str(look.picture.path),
                        look.part,
                        one.x,
                        one.y,
                        one.angle,
                        size,
                        style,
                    )
                )
            elif type(one) is Circle:
                add(("circle", one.color, one.x, one.y, one.radius, one.outline))
            elif type(one) is Line:
                add(("line", one.color, one.start, one.end, one.width))
            elif type(one) is Polygon:
                add(("polygon", one.color, one.points))
            elif isinstance(one, Text):
                strokes += self._text(one, view.zoom)
            elif isinstance(one, Inset):
                self._add(strokes, one.frame, view, view.outer(one.box))
                camera = None

    def _text(self, shape: Text, zoom: float) -> list[Stroke]:
        if not (pixels := text_fitting.pixels_of(shape.size, zoom)):
            return []
        width = shape.width * zoom if shape.width else None
        size, lines = self._fit(shape.text, pixels, shape.bold, width, max(1, shape.lines))
        text = "text", shape.color, shape.x, shape.y, size, shape.bold, shape.align, lines
        if not isinstance(shape, EditedText):
            return [text]
        caret = self._measure(shape.text[: shape.caret], size, shape.bold)
        return [("caret", shape.caret_color, shape.x, shape.y, shape.caret_box(caret, size)), text]

    def _fitted(
        self, text: str, pixels: int, bold: bool, width: float | None, most: int
    ) -> tuple[int, list[str]]:
        return text_fitting.fit(text, pixels, width, most, partial(self._width, bold))

    def _width(self, bold: bool, line: str, pixels: int) -> float:
        return self._measure(line, pixels, bold)
