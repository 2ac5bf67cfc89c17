"""Shows a round as time goes by: while it is played, while it is watched, and once it is over."""

from launcher.contract.drawing.geometry import Box, Point
from launcher.contract.drawing.moment import SETTLED_SECONDS, Moment
from launcher.rounds.runner import Runner
from launcher.ui.inset import Inset
from launcher.ui.widgets import Ui


class Stage:
    """Keeps `canvas.between` and `canvas.since`. Both stand still while the round is paused."""

    def __init__(self, runner: Runner, animations: bool) -> None:
        self.runner, self.animations = runner, animations
        self._between, self._since = 1.0, SETTLED_SECONDS
        self._changing: set[str] = set()  # which of the two are
        self._ticks, self._happened = runner.ticks, (runner.heard, runner.round.over)
        self._last_time: float | None = None

    def advance(self, now: float, paused: bool = False) -> None:
        if not self.animations:
            self._between, self._since, self._changing = 1, SETTLED_SECONDS, set()
            return
        runner = self.runner
        ticks, happened = runner.ticks, (runner.heard, runner.round.over)
        if happened != self._happened:
            self._since = 0
        elif self._last_time is not None:
            self._since = min(SETTLED_SECONDS, self._since + (now - self._last_time) * runner.speed)
        between = runner.between(now)
        if between is not None:  # after a pause the clock starts afresh, but nothing goes back
            self._between = between if ticks != self._ticks else max(between, self._between)
        elif ticks != self._ticks or (runner.next_time is None and not paused):
            self._between = 1
        self._ticks, self._happened, self._last_time = ticks, happened, None if paused else now
        changing = {"between": self._between < 1, "since": self._since < SETTLED_SECONDS}
        self._changing = {name for name in changing if changing[name] and not paused}

    def draw(self, ui: Ui, room: Box, mouse: Point | None = None) -> Inset:
        moment = Moment(self._between, self._since, mouse, self.animations)
        frame = self.runner.round.frame(moment)
        ui.is_moving |= bool(moment.read & self._changing)
        return ui.picture(frame, room)
