"""Reads the points and the rectangles that a program gives to a drawing function."""

from typing import Any

from launcher import _

from ..errors import ScriptError
from .marks import Point, Sides

FARTHEST = 1_000_000  # in pixels: what lies beyond is drawn as if it were here


def point_of(place: Any) -> Point:
    """Read (x, y), or the top left corner of a rectangle or of an actor."""
    try:
        x, y = place if type(place) is tuple and len(place) == 2 else _first_two(place)
        if abs(x) + abs(y) < FARTHEST:
            return x, y
        return max(-FARTHEST, min(int(x), FARTHEST)), max(-FARTHEST, min(int(y), FARTHEST))
    except (TypeError, ValueError, OverflowError):
        message = _("{value} is not a position: write two numbers in brackets, as in (100, 50).")
        raise ScriptError(message.format(value=repr(place))) from None


def sides_of(rect: Any) -> Sides:
    """Read a rectangle, (x, y, width, height) or ((x, y), (width, height)), in whole pixels."""
    try:
        numbers = tuple(rect)
        x, y, width, height = (*numbers[0], *numbers[1]) if len(numbers) == 2 else numbers
        if not abs(x) + abs(y) + abs(width) + abs(height) < FARTHEST:
            (x, y), (width, height) = point_of((x, y)), point_of((width, height))
        x, y = int(x), int(y)
        return x, y, x + int(width), y + int(height)
    except (TypeError, ValueError, ScriptError):
        message = _("{value} is not a rectangle: write Rect(x, y, width, height).")
        raise ScriptError(message.format(value=repr(rect))) from None


def length_of(number: Any) -> int:
    """Read a radius or a thickness, in whole pixels."""
    try:
        return int(min(number, FARTHEST))
    except (TypeError, ValueError, OverflowError):
        raise ScriptError(_("{value} is not a number.").format(value=repr(number))) from None


def _first_two(place: Any) -> tuple[Any, ...]:
    numbers = tuple(place)
    return numbers[:2] if len(numbers) == 4 else numbers
