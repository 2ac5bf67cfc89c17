"""Turns a canvas into the plain lists that paint.js draws.

They are in the canvas's own units. The browser scales them to its screen, and fits the texts.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.fonts import letters_of
from launcher.contract.drawing.geometry import NO_CAMERA, Box, Camera
from launcher.contract.drawing.shapes import Circle, Image, Line, Polygon, Rect, Text
from launcher.ui.toolkit.layout import Inset
from launcher.ui.toolkit.text_field import EditedText
from launcher.ui.toolkit.text_fitting import LONGEST_TEXT, Label

Stroke = tuple[Any, ...]  # the name of a function in paint.js, then its arguments
NameOf = Callable[[Path], str]  # gives the name by which the browser asks for a file


def strokes_of(canvas: Canvas, name_of: NameOf = str) -> list[Stroke]:
    """List the strokes that paint a canvas. `name_of` is called for each picture and font."""
    strokes: list[Stroke] = []
    _add(strokes, canvas, NO_CAMERA, name_of)
    return strokes


def _add(strokes: list[Stroke], canvas: Canvas, outer_camera: Camera, name_of: NameOf) -> None:
    """Add the strokes of a canvas's shapes. Every shape of every frame goes through here."""
    add = strokes.append
    clip = outer_camera.outer(Box(0, 0, canvas.width, canvas.height))
    camera = None  # that of the last shape
    view = outer_camera  # that camera and the outer one together
    for shape in canvas.shapes:
        if shape.camera is not camera:
            camera = shape.camera
            view = camera.within(outer_camera)
            add(("view", view, clip))
        if type(shape) is Rect:
            x, y = shape.x, shape.y
            add(("rect", shape.color, x, y, shape.width, shape.height, shape.radius, shape.outline))
        elif type(shape) is Image:
            look = shape.look
            file = name_of(look.picture.path)
            size = look.width, look.height, look.anchor
            style = look.flip, look.opacity, look.smooth
            add(("image", file, look.part, shape.x, shape.y, shape.angle, size, style))
        elif type(shape) is Circle:
            add(("circle", shape.color, shape.x, shape.y, shape.radius, shape.outline))
        elif type(shape) is Line:
            add(("line", shape.color, shape.start, shape.end, shape.width))
        elif type(shape) is Polygon:
            add(("polygon", shape.color, shape.points))
        elif isinstance(shape, Text):
            add(_text_stroke(shape, name_of))
        elif isinstance(shape, Inset):
            _add(strokes, shape.frame, view, name_of)
            camera = None  # the inset has changed the view, so the next shape sets it again


def _text_stroke(shape: Text, name_of: NameOf) -> Stroke:
    """Make a text's stroke. Its last argument has what few texts have."""
    text = shape.text
    more: dict[str, object] = {}
    if shape.font:
        text = letters_of(text)
        more["font"] = name_of(shape.font.path)
    if shape.effects:
        more["effects"] = shape.effects
    if isinstance(shape, Label):
        more |= {"smallest": shape.smallest, "isCentred": shape.is_centred}
    elif isinstance(shape, EditedText):
        more["caret"] = text[: shape.caret], shape.caret_color, shape.selected
    style = shape.size, shape.align, shape.bold, shape.width, shape.lines
    return "text", shape.color, shape.x, shape.y, text[:LONGEST_TEXT], style, more
