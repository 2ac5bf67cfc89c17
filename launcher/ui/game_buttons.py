"""The buttons that a game draws: finding one, lighting it up, and going among them with keys."""

import math

from msgspec.structs import replace

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.geometry import Box, Point
from launcher.contract.drawing.shapes import Circle, Image, Rect, Shape, Text
from launcher.ui.focus import neighbour

LIGHT, SHADE = (255, 255, 255, 48), (0, 0, 0, 40)
PALE = 200  # a button whose red, green and blue are all above this is shaded instead


def buttons_of(frame: Canvas) -> list[Shape]:
    """A camera may have left some out of sight."""
    whole = Box(0, 0, frame.width, frame.height)
    buttons = [shape for shape in frame.shapes if shape.action or shape.secondary_action]
    return [button for button in buttons if button.box_on_canvas.overlaps(whole)]


def button_at(frame: Canvas, x: float, y: float) -> Shape | None:
    return next((one for one in reversed(buttons_of(frame)) if one.is_under(x, y)), None)


def nearest_button(frame: Canvas, point: Point) -> Shape | None:
    return min(
        buttons_of(frame), key=lambda one: math.dist(one.box_on_canvas.center, point), default=None
    )


def next_place(frame: Canvas, point: Point | None, key: str) -> Point | None:
    """The middle of the button that an arrow or Tab leads to; from nowhere, the first."""
    buttons = buttons_of(frame)
    boxes = {str(index): one.box_on_canvas for index, one in enumerate(buttons)}
    if point and (current := nearest_button(frame, point)):
        return boxes[neighbour(boxes, str(buttons.index(current)), key)].center
    return boxes["0"].center if boxes else None


def light_up(frame: Canvas, x: float, y: float) -> None:
    """The button at this point, if any, under its label. "Click anywhere" is left as it is."""
    button = button_at(frame, x, y)
    if button is None:
        return
    size = button.box_on_canvas
    if size.width * size.height < frame.width * frame.height / 2:
        frame.shapes.insert(frame.shapes.index(button) + 1, _glow(button))


def _glow(button: Shape) -> Shape:
    if isinstance(button, Text | Image):
        box, style = button.box, (button.camera, LIGHT, button.layer, None, None)
        return Rect(*style, box.x, box.y, box.width, box.height, 4, 0)
    color = SHADE if min(button.color) > PALE else LIGHT
    glow = replace(button, color=color, action=None, secondary_action=None)
    return replace(glow, outline=0) if isinstance(glow, Rect | Circle) else glow
