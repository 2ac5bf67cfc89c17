"""Watching a record, with pause, speed and seeking."""

from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from operator import attrgetter

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.errors import UserError
from launcher.contract.model import Ranking
from launcher.contract.player import short_name
from launcher.contract.record import MouseButton
from launcher.contract.translation import _, format_number
from launcher.rounds.playback import Playback
from launcher.rounds.round import forget_sounds
from launcher.ui.events import Voice
from launcher.ui.screens.dialogs.message import tell_outcome
from launcher.ui.screens.round.stage import Stage, take_sounds, voices_of
from launcher.ui.toolkit.layout import MARGIN, REST, Viewport, columns, padded, rows
from launcher.ui.toolkit.screen import Navigator, Screen
from launcher.ui.toolkit.widgets import SMALL, Button, Ui

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
SEEK_STEPS = 20  # from one end to the other, with the arrows
STEP_KEYS = {"Comma": -1, "Period": 1, "Semicolon": 1}  # AZERTY has its period with Shift


def _layout(viewport: Viewport) -> list[Box]:
    """Give the boxes of the picture, the time line and the buttons."""
    return rows(padded(viewport.whole, MARGIN, 13), REST, 24, 40, gap=12)


def _explain_mismatch(ui: Ui, picture: Box) -> None:
    """Say, at the foot of the picture, why a replay may not end as its record says."""
    text = _(
        "This record was altered, or it comes from another Python: a page's may order a set, or "
        "add decimals, differently. The command replay --verify also tries it on the page's."
    )
    _above, foot = rows(picture, REST, 64)
    ui.panel(foot)
    ui.label(text, padded(foot, 12, 4), SMALL, lines=3)


class Replay(Screen):
    """A round's picture, over a time line and the buttons of a video player."""

    focus = "timeline"

    def __init__(
        self, navigator: Navigator, playback: Playback, animations: bool, export: Callable[[], str]
    ) -> None:
        """`export` writes the record to a file, and gives what to tell the player."""
        super().__init__(navigator)
        self.playback, self.spec = playback, playback.spec
        self._stage = Stage(playback.runner, animations)
        self.paused, self.speed = False, 1.0
        self.target: int | None = None  # the position that it is seeking, if it is
        self.mismatch = ""  # why the result is not the record's, if it is not
        self._export = export

    @property
    def position(self) -> int:
        return self.playback.position if self.target is None else self.target

    def toggle(self) -> None:
        """Pause or resume. At the end, start again."""
        if self.playback.done:
            self.seek(0)
            self.paused = False
        else:
            self.paused = not self.paused
            self.playback.runner.stop_clock()

    def change_speed(self, direction: int) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + direction) % len(SPEEDS)]

    def seek(self, position: float) -> None:
        self.target = min(max(0, round(position)), self.playback.length)
        self.playback.runner.stop_clock()
        if self.target < self.playback.position:
            self.playback.rewind()

    def skip(self, direction: int) -> None:
        self.seek(self.position + direction * max(1, self.playback.length / SEEK_STEPS))

    def step(self, direction: int) -> None:
        """Go one tick back or on. Where there are no ticks, go by one input."""
        record, ticks = self.playback.record, self.playback.runner.ticks + direction
        is_timed = 0 <= ticks <= record.ticks and record.ticks > 0 and self.target is None
        inputs = bisect_right(record.inputs, ticks, key=attrgetter("tick"))
        self.paused = True
        self.seek(ticks + inputs if is_timed else self.position + direction)

    def key_down(self, key: str) -> bool:
        if key not in STEP_KEYS:
            return super().key_down(key)
        self.step(STEP_KEYS[key])
        return True

    def mouse_down(self, x: float, y: float, button: MouseButton) -> None:
        _picture, timeline, _buttons = _layout(self.navigator.viewport)
        if timeline.contains(x, y):
            self.seek((x - timeline.x) / timeline.width * self.playback.length)
        else:
            super().mouse_down(x, y, button)

    def _export_and_tell(self) -> None:
        tell_outcome(self.navigator, _("Export"), self._export)

    def advance(self, now: float) -> float | None:
        playback, runner = self.playback, self.playback.runner
        if self.target is not None:
            playback.advance_a_while(self.target)
            forget_sounds(playback.round)
            self._stage = Stage(runner, self._stage.animations)  # a new one animates nothing
            if playback.position < self.target:
                return now
            self.target = None
        if not self.paused:
            runner.speed = self.speed
            runner.advance(now)
            self.navigator.sound(*take_sounds(playback.round))
        self._stage.advance(now, self.paused)
        if playback.done:
            try:
                playback.verify()
            except UserError as error:
                self.mismatch = str(error)
        return runner.next_time

    def voices(self) -> list[Voice]:
        is_still = self.paused or self.playback.done or self.target is not None
        return voices_of(self.playback.round, not is_still)

    def draw(self, ui: Ui) -> None:
        playback = self.playback
        picture, timeline, buttons = _layout(ui.viewport)
        self._stage.draw(ui, picture)
        if self.mismatch and playback.done:
            _explain_mismatch(ui, picture)
        ui.hotspot("timeline", Button(timeline, self.toggle, self.skip), None)
        ui.progress(padded(timeline, 4, 8), self.position / max(1, playback.length))
        pause, before, after, slower, speed, faster, caption, export, back = columns(
            buttons, 120, 40, 40, 40, 44, 40, REST, 110, 100, gap=10
        )
        label = _("Resume") if self.paused else _("Pause")
        ui.button("pause", _("Watch again") if playback.done else label, pause, self.toggle)
        for name, box, direction in [("before", before, -1), ("after", after, 1)]:
            ui.hotspot(name, Button(box, partial(self.step, direction)))
            ui.triangle(box, direction)
            ui.panel(Box(box.center[0] + 7 * direction - 1, box.y + 14, 2, 12), palette.TEXT, 0)
        ui.button("slower", "−", slower, partial(self.change_speed, -1))
        ui.label(f"× {format_number(self.speed)}", padded(speed, -8), align="center")
        ui.button("faster", "+", faster, partial(self.change_speed, 1))
        if self.mismatch:
            ui.label(self.mismatch, caption, SMALL, palette.RED, lines=2)
        else:
            time, whose = rows(caption, REST, REST)
            ui.label(self._time(), time)
            seats = playback.round.seats
            names = ", ".join(short_name(seat.name, 32 // len(seats)) for seat in seats)
            ui.label(_("Replay: {name}").format(name=names), whose, SMALL, palette.MUTED)
        ui.button("export", _("Export"), export, self._export_and_tell)
        ui.button("back", _("Back"), back, self.navigator.back)

    def _time(self) -> str:
        playback = self.playback
        if playback.record.ticks:
            return Ranking(unit="ms").format(round(1000 * playback.runner.seconds))
        return f"{playback.position} / {playback.length}"
