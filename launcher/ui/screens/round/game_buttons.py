"""The buttons that a game draws: finding one, lighting it up, and going among them with keys."""

import math

from msgspec.structs import replace

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.geometry import Box, Point
from launcher.contract.drawing.shapes import Circle, Image, Rect, Shape, Text
from launcher.ui.toolkit.focus import neighbour

LIGHT, SHADE = (255, 255, 255, 48), (0, 0, 0, 40)
PALE = 200  # a button whose red, green and blue are all above this is shaded instead


def buttons_of(frame: Canvas) -> list[Shape]:
    """Give the frame's buttons, without those that a camera has left out of sight."""
    whole = Box(0, 0, frame.width, frame.height)
    buttons = [shape for shape in frame.shapes if shape.action or shape.secondary_action]
    return [button for button in buttons if button.box_on_canvas.overlaps(whole)]


def button_at(frame: Canvas, x: float, y: float) -> Shape | None:
    """Give the topmost button at this point, if there is one."""
    for button in reversed(buttons_of(frame)):
        if button.is_under(x, y):
            return button
    return None


def nearest_button(frame: Canvas, point: Point) -> Shape | None:
    return min(
        buttons_of(frame),
        key=lambda button: math.dist(button.box_on_canvas.center, point),
        default=None,
    )


def next_button_center(frame: Canvas, point: Point | None, key: str) -> Point | None:
    """Give the middle of the button that an arrow or Tab leads to. From no point, the first."""
    buttons = buttons_of(frame)
    boxes = {str(index): button.box_on_canvas for index, button in enumerate(buttons)}
    if point and (current := nearest_button(frame, point)):
        return boxes[neighbour(boxes, str(buttons.index(current)), key)].center
    return boxes["0"].center if boxes else None


def light_up(frame: Canvas, x: float, y: float) -> None:
    """Light up the button at this point, if there is one. The light goes under its label."""
    button = button_at(frame, x, y)
    if button is None:
        return
    size = button.box_on_canvas
    is_click_anywhere = size.width * size.height >= frame.width * frame.height / 2
    if not is_click_anywhere:
        frame.shapes.insert(frame.shapes.index(button) + 1, _glow(button))


def _glow(button: Shape) -> Shape:
    """Make the see-through shape that is laid over a button."""
    if isinstance(button, Text | Image):
        box, style = button.box, (button.camera, LIGHT, button.layer, None, None)
        return Rect(*style, box.x, box.y, box.width, box.height, 4, 0)
    color = SHADE if min(button.color) > PALE else LIGHT
    glow = replace(button, color=color, action=None, secondary_action=None)
    return replace(glow, outline=0) if isinstance(glow, Rect | Circle) else glow
