"""What a view may know beyond its model. None of it is recorded."""

from msgspec import Struct

from launcher.contract.drawing.geometry import Point

SETTLED_SECONDS = 3.0


class Moment(Struct):
    """By default, the settled picture."""

    between: float = 1.0
    since: float = SETTLED_SECONDS
    mouse: Point | None = None
    animations: bool = False
    read: set[str] = set()  # the names of those that a view has asked for
