"""Watching a record, with pause, speed and seeking."""

from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.errors import UserError
from launcher.contract.model import Ranking
from launcher.contract.record import MouseButton
from launcher.contract.translation import _, format_number
from launcher.host.match_list import named_or_counted
from launcher.rounds.playback import Playback
from launcher.rounds.round import forget_sounds
from launcher.ui.events import Touch, Voice
from launcher.ui.screens.dialogs.message import tell_outcome
from launcher.ui.screens.round.passing import lone_viewer
from launcher.ui.screens.round.stage import Stage, take_sounds, voices_of
from launcher.ui.toolkit.layout import REST, Viewport, centred, columns, padded, rows
from launcher.ui.toolkit.screen import Navigator, Screen
from launcher.ui.toolkit.text_fitting import lines_needed
from launcher.ui.toolkit.widgets import SMALL, Button, Ui

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
SEEK_STEPS = 20  # from one end to the other, with the arrows
STEP_KEYS = {"Comma": -1, "Period": 1, "Semicolon": 1}  # AZERTY has its period with Shift
KNOB_RADIUS = 9


class Layout(NamedTuple):
    """Where the parts of the screen go."""

    picture: Box
    timeline: Box
    caption: Box
    player: Box  # the buttons of a video player
    export: Box
    back: Box


def _layout(viewport: Viewport) -> Layout:
    room, line = padded(viewport.whole, viewport.margin, 10), viewport.row_height
    if viewport.is_narrow:
        top, picture, caption, timeline, player = rows(room, line, REST, 44, line, line, gap=6)
        back, _space, export = columns(top, 110, REST, 110)
    else:
        picture, middle, buttons = rows(room, REST, line, line, gap=4 if viewport.is_short else 9)
        timeline, caption = columns(middle, REST, 200, gap=12)
        player, _space, export, back = columns(buttons, 372, REST, 104, 104, gap=8)
    return Layout(picture, timeline, caption, player, export, back)


def _explain_mismatch(ui: Ui, mismatch: str, picture: Box) -> None:
    """Say, at the foot of the picture, that a replay does not end as its record says, and why."""
    text = _(
        "This record was altered, or it comes from another Python: a page's may order a set, or "
        "add decimals, differently. The command replay --verify also tries it on the page's."
    )
    heights = [
        20 * lines_needed(words, SMALL, picture.width - 24) + 8 for words in (mismatch, text)
    ]
    _above, foot = rows(picture, REST, sum(heights))
    ui.panel(foot)
    what, why = rows(padded(foot, 12), *heights)
    ui.paragraph(mismatch, what, SMALL, palette.RED)
    ui.paragraph(text, why, SMALL)


class Replay(Screen):
    """A round's picture, over a time line and the buttons of a video player."""

    focus = "timeline"

    def __init__(
        self, navigator: Navigator, playback: Playback, animations: bool, export: Callable[[], str]
    ) -> None:
        """`export` writes the record to a file, and gives what to tell the player."""
        super().__init__(navigator)
        self.playback, self.spec = playback, playback.spec
        self._stage = self._new_stage(animations)
        self.paused, self.speed = False, 1.0
        self.target: int | None = None  # the position that it is seeking, if it is
        self.mismatch = ""  # why the result is not the record's, if it is not
        self._export = export
        self._is_dragged = False  # whether the mouse or a finger holds the time line

    def _new_stage(self, animations: bool) -> Stage:
        stage = Stage(self.playback.runner, animations)
        stage.seat = lone_viewer(self.playback.spec)
        return stage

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

    def touch(self, ui: Ui) -> Touch:
        return Touch(held=[_layout(ui.viewport).timeline])

    def mouse_down(self, x: float, y: float, button: MouseButton) -> None:
        if button == "left" and _layout(self.navigator.viewport).timeline.contains(x, y):
            self._is_dragged = True
            self.hover(x, y)
        else:
            super().mouse_down(x, y, button)

    def hover(self, x: float, y: float) -> None:
        if self._is_dragged:
            track = padded(_layout(self.navigator.viewport).timeline, KNOB_RADIUS)
            self.seek((x - track.x) / track.width * self.playback.length)
        else:
            super().hover(x, y)

    def key_up(self, key: str) -> None:
        if key == "Mouse left":
            self._is_dragged = False

    def lose_focus(self) -> None:
        self._is_dragged = False

    def _export_and_tell(self) -> None:
        tell_outcome(self.navigator, _("Export"), self._export)

    def advance(self, now: float) -> float | None:
        playback, runner = self.playback, self.playback.runner
        if self.target is not None:
            playback.advance_a_while(self.target)
            forget_sounds(playback.round)
            self._stage = self._new_stage(self._stage.animations)  # a new one animates nothing
            if playback.position < self.target:
                return now
            self.target = None
        if not (self.paused or self._is_dragged):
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
        is_still = self.paused or self._is_dragged or self.playback.done or self.target is not None
        return voices_of(self.playback.round, not is_still)

    def draw(self, ui: Ui) -> None:
        layout = _layout(ui.viewport)
        self._stage.draw(ui, layout.picture)
        if self.mismatch and self.playback.done:
            _explain_mismatch(ui, self.mismatch, layout.picture)
        self._draw_timeline(ui, layout.timeline)
        self._draw_buttons(ui, layout.player)
        time, whose = rows(layout.caption, REST, REST)
        names = named_or_counted([seat.name for seat in self.playback.round.seats])
        ui.label(self._time(), time, align="center")
        ui.label(
            _("Replay: {name}").format(name=names), whose, SMALL, palette.MUTED, align="center"
        )
        ui.button("export", _("Export"), layout.export, self._export_and_tell)
        ui.button("back", _("Back"), layout.back, self.navigator.back)

    def _draw_timeline(self, ui: Ui, box: Box) -> None:
        share = self.position / max(1, self.playback.length)
        track = centred(box, box.width - 2 * KNOB_RADIUS, 8)
        ui.hotspot("timeline", Button(box, self.toggle, self.skip), None)
        ui.progress(track, share)
        ui.canvas.circle(track.x + share * track.width, track.center[1], KNOB_RADIUS, palette.GOLD)

    def _draw_buttons(self, ui: Ui, box: Box) -> None:
        side = box.height
        pause, before, after, slower, speed, faster = columns(
            box, REST, side, side, side, 48, side, gap=4
        )
        label = _("Resume") if self.paused else _("Pause")
        ui.button("pause", _("Watch again") if self.playback.done else label, pause, self.toggle)
        for name, square, direction in [("before", before, -1), ("after", after, 1)]:
            x, y = square.center
            ui.hotspot(name, Button(square, partial(self.step, direction)))
            ui.triangle(square, direction)
            ui.panel(Box(x + 7 * direction - 1, y - 6, 2, 12), palette.TEXT, 0)
        ui.button("slower", "−", slower, partial(self.change_speed, -1))
        ui.caption(f"× {format_number(self.speed)}", padded(speed, -4), align="center")
        ui.button("faster", "+", faster, partial(self.change_speed, 1))

    def _time(self) -> str:
        playback = self.playback
        if playback.record.ticks:
            return Ranking(unit="ms").format(round(1000 * playback.runner.seconds))
        return f"{playback.position} / {playback.length}"
