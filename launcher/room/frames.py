"""The frames of a round. Each is drawn once, for all the visitors whom it suits."""

from functools import cached_property

from launcher.contract.drawing.canvas import Canvas, Moment
from launcher.contract.drawing.geometry import Point
from launcher.contract.drawing.shapes import Shape
from launcher.room.messages import Frame
from launcher.ui.screens.round.game_buttons import buttons_of
from launcher.ui.screens.round.stage import Stage


class SharedFrame:
    """A frame, and whom it was drawn for."""

    def __init__(
        self, canvas: Canvas, moment: Moment, seat: int | None, upright: bool, touch: bool
    ) -> None:
        self.canvas, self.moment = canvas, moment
        self._seat, self._screen = seat, (upright, touch)
        self.message: Frame | None = None  # made when it is first sent

    def suits(self, seat: int | None, upright: bool, touch: bool, mouse: Point | None) -> bool:
        """Whether the view would draw the same here: what it has not read makes no difference."""
        read = self.moment.read
        return (
            (seat == self._seat or "seat" not in read)
            and (mouse == self.moment.mouse or "mouse" not in read)
            and (upright, touch) == self._screen
        )

    @cached_property
    def buttons(self) -> list[Shape]:
        return buttons_of(self.canvas)


class Frames:
    """Draws a round's frames, and keeps them until the round changes."""

    SECONDS_APART = 1 / 30  # at least, unless a frame answers a key

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._kept: dict[tuple[int | None, bool, bool], SharedFrame] = {}
        self._steps = stage.runner.steps
        self._moving: Moment | None = None  # that of the last frame which time alone would change

    @property
    def are_moving(self) -> bool:
        """Whether time alone changes them, or has done so since the last was drawn."""
        return self._moving is not None

    def forget(self) -> None:
        self._kept.clear()
        if self._moving and not self._stage.changes(self._moving):
            self._moving = None

    def get(self, seat: int | None, upright: bool, touch: bool, mouse: Point | None) -> SharedFrame:
        """Give a frame that suits, and run the view if there is none yet."""
        if self._steps != self._stage.runner.steps:
            self._steps = self._stage.runner.steps
            self._kept.clear()
        for frame in self._kept.values():
            if frame.suits(seat, upright, touch, mouse):
                return frame
        moment = self._stage.moment(mouse)
        canvas = self._stage.runner.round.frame(moment, seat=seat, upright=upright, touch=touch)
        if self._stage.changes(moment):
            self._moving = moment
        frame = self._kept[seat, upright, touch] = SharedFrame(canvas, moment, seat, upright, touch)
        return frame
