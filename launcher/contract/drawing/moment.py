"""What a view may know beyond its model. None of it is recorded."""

from msgspec import Struct

from launcher.contract.drawing.geometry import Point

SETTLED_SECONDS = 3.0  # `canvas.since` stops here: any animation is over by then


class Moment(Struct):
    """What a view may know beyond its model: the time and the pointer. None of it is recorded.

    `Canvas` explains each attribute. The defaults give a picture in which nothing moves.
    """

    between: float = 1.0
    since: float = SETTLED_SECONDS
    mouse: Point | None = None
    animations: bool = False
    # "between" and "since", if the view has read them: it must then be drawn again as they change.
    read: set[str] = set()
