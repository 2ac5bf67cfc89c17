"""Watching a record, with pause, speed and seeking."""

from bisect import bisect_right
from functools import partial
from operator import attrgetter

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.errors import UserError
from launcher.contract.ranking import Ranking
from launcher.contract.record import MouseButton
from launcher.contract.translation import _, format_number
from launcher.host.short_names import shortened
from launcher.rounds.playback import Playback
from launcher.ui.events import Music
from launcher.ui.layout import MARGIN, REST, SCREEN, columns, padded, rows
from launcher.ui.screen import Navigator, Screen
from launcher.ui.sounds import music_of, take_sounds
from launcher.ui.stage import Stage
from launcher.ui.widgets import SMALL, Button, Press, Ui

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
SEEK_STEPS = 20  # from one end to the other, with the arrows
STEP_KEYS = {"Comma": -1, "Period": 1, "Semicolon": 1}  # AZERTY has its period with Shift
PICTURE, TIMELINE, BUTTONS = rows(padded(SCREEN, MARGIN, 13), REST, 24, 40, gap=12)


class Replay(Screen):
    focus = "timeline"

    def __init__(
        self, navigator: Navigator, playback: Playback, animations: bool, export: Press
    ) -> None:
        super().__init__(navigator)
        self.playback, self.spec = playback, playback.spec
        self._stage = Stage(playback.runner, animations)
        self.paused, self.speed = False, 1.0
        self.target: int | None = None  # while seeking
        self.mismatch, self._export = "", export

    @property
    def position(self) -> int:
        return self.playback.position if self.target is None else self.target

    def toggle(self) -> None:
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
        """By one tick; where there are none, by one input."""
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
        if TIMELINE.contains(x, y):
            self.seek((x - TIMELINE.x) / TIMELINE.width * self.playback.length)
        else:
            super().mouse_down(x, y, button)

    def advance(self, now: float) -> float | None:
        playback, runner = self.playback, self.playback.runner
        if self.target is not None:
            playback.advance_a_while(self.target)
            playback.round.sounds.clear()
            self._stage = Stage(runner, self._stage.animations)  # settled, wherever it has got to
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

    def music(self) -> Music | None:
        is_still = self.paused or self.playback.done or self.target is not None
        return music_of(self.playback.round, not is_still)

    def draw(self, ui: Ui) -> None:
        playback = self.playback
        self._stage.draw(ui, PICTURE)
        ui.hotspot("timeline", Button(TIMELINE, self.toggle, self.skip), None)
        ui.progress(padded(TIMELINE, 4, 8), self.position / max(1, playback.length))
        pause, before, after, slower, speed, faster, caption, export, back = columns(
            BUTTONS, 120, 40, 40, 40, 44, 40, REST, 110, 100, gap=10
        )
        label = _("Watch again") if playback.done else _("Resume") if self.paused else _("Pause")
        ui.button("pause", label, pause, self.toggle)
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
            names = ", ".join(shortened(seat.name, 32 // len(seats)) for seat in seats)
            ui.label(_("Replay: {name}").format(name=names), whose, SMALL, palette.MUTED)
        ui.button("export", _("Export"), export, self._export)
        ui.button("back", _("Back"), back, self.navigator.back)

    def _time(self) -> str:
        playback = self.playback
        if playback.record.ticks:
            return Ranking(unit="ms").format(round(1000 * playback.runner.seconds))
        return f"{playback.position} / {playback.length}"
