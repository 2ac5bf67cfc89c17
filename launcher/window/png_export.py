"""Paints a frame into a PNG file.

A worker does the painting, since pyglet chooses once per process whether it uses a display.
"""

import os
import sys
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.shapes import Circle, Image, Line, Polygon, Rect, Shape, Text
from launcher.contract.errors import UserError
from launcher.loading.worker import Channel, Worker, WorkerEnded, convert

SHAPE_TYPES = {kind.__name__: kind for kind in (Rect, Circle, Line, Polygon, Text, Image)}


class PaintRequest(Struct):
    """A frame as plain data, and where to save it."""

    width: float
    height: float
    shapes: list[tuple[str, dict[str, Any]]]  # the name of each one's type, and its fields
    path: Path
    scale: float


def save_picture(frame: Canvas, path: Path, scale: float = 1) -> None:
    """Paint a frame into a PNG file. Raises UserError if that fails."""
    shapes = [(type(shape).__name__, _fields_of(shape)) for shape in frame.shapes]
    with Worker(_paint_on_request) as worker:
        worker.send(PaintRequest(frame.width, frame.height, shapes, path, scale))
        try:
            worker.receive(bool)
        except WorkerEnded as error:
            message = f"No picture could be painted (on Debian, install libegl1): {error}"
            raise UserError(message) from None


def _fields_of(shape: Shape) -> dict[str, Any]:
    """Give a shape's fields, with True as 1: a view may have written outline=True for a number."""
    fields = asdict(shape).items()
    return {name: int(value) if isinstance(value, bool) else value for name, value in fields}


def _paint_on_request(channel: Channel) -> None:
    request = channel.receive(PaintRequest)
    frame = Canvas(request.width, request.height)
    for type_name, fields in request.shapes:
        frame.shapes.append(convert(fields, SHAPE_TYPES[type_name], strict=False))
    _paint(frame, request.path, request.scale)
    channel.send(True)


def _paint(frame: Canvas, path: Path, scale: float) -> None:
    import pyglet

    pyglet.options.shadow_window = False
    pyglet.options.headless = sys.platform == "linux" and not os.environ.get("DISPLAY")
    from pyglet.image.buffer import Framebuffer

    from launcher.window.painter import Painter

    size = round(frame.width * scale), round(frame.height * scale)
    window = pyglet.window.Window(*size, visible=False)
    texture = pyglet.image.Texture.create(*size)
    target = Framebuffer()
    target.attach_texture(texture)
    target.bind()
    pyglet.gl.glViewport(0, 0, *size)
    Painter().paint(frame, *size)
    target.unbind()
    texture.get_image_data().save(str(path))
    window.close()
