"""A round's picture and sounds: while it is played, while it is watched, and once it is over."""

from collections.abc import Callable
from itertools import accumulate
from pathlib import Path
from typing import Protocol

from launcher.contract.drawing.canvas import SETTLED_SECONDS, Canvas, Moment
from launcher.contract.drawing.geometry import Box, Point
from launcher.contract.files import own_file
from launcher.rounds.round import Round
from launcher.rounds.runner import Runner
from launcher.rounds.spec import RoundSpec
from launcher.ui.events import Sound, Voice
from launcher.ui.toolkit.layout import Inset
from launcher.ui.toolkit.screen import Navigator
from launcher.ui.toolkit.widgets import Ui

MOST_FILES_AHEAD, MOST_BYTES_AHEAD = 64, 2 * 2**20  # so that a round starts at once


class Stage:
    """Draws a round, with the `canvas.between` and `canvas.since` that its view animates by."""

    def __init__(self, runner: Runner, animations: bool, look: str = "") -> None:
        self.runner, self.animations, self.look = runner, animations, look
        self.seat: int | None = None  # whose frames it draws. With None, all may see them.
        self._between, self._since = 1.0, SETTLED_SECONDS
        self._changing: set[str] = set()  # "between" or "since", if time alone still changes it
        self._ticks, self._events = runner.ticks, (runner.heard, runner.round.over)
        self._last_time: float | None = None

    def advance(self, now: float, paused: bool = False) -> None:
        """Bring `between` and `since` up to this time. Both stand still during a pause."""
        if not self.animations:
            self._between, self._since, self._changing = 1, SETTLED_SECONDS, set()
            return
        runner = self.runner
        ticks, events = runner.ticks, (runner.heard, runner.round.over)
        if events != self._events:  # an input was heard, or the round has ended
            self._since = 0
        elif self._last_time is not None:
            self._since = min(SETTLED_SECONDS, self._since + (now - self._last_time) * runner.speed)
        between = runner.between(now)
        if between is not None:  # after a pause the clock starts afresh, but nothing goes back
            self._between = between if ticks != self._ticks else max(between, self._between)
        elif ticks != self._ticks or (runner.next_time is None and not paused):
            self._between = 1
        self._ticks, self._events, self._last_time = ticks, events, None if paused else now
        changing = {"between": self._between < 1, "since": self._since < SETTLED_SECONDS}
        self._changing = {name for name in changing if changing[name] and not paused}

    def draw(self, ui: Ui, room: Box) -> Inset:
        return ui.picture(self.frame(ui, room), room)

    def frame(self, ui: Ui, room: Box, mouse: Point | None = None) -> Canvas:
        """Run the view, on the canvas that suits this room."""
        moment, round = self.moment(mouse), self.runner.round
        upright = stands_upright(round, room)
        frame = round.frame(moment, seat=self.seat, upright=upright, touch=ui.viewport.touch)
        ui.is_moving |= self.changes(moment)
        return frame

    def moment(self, mouse: Point | None = None) -> Moment:
        return Moment(self._between, self._since, mouse, self.animations, look=self.look)

    def changes(self, moment: Moment) -> bool:
        """Whether time alone changes a frame that was drawn with this moment."""
        return bool(moment.read & self._changing)


def stands_upright(round: Round, room: Box) -> bool:
    """Whether the round's upright canvas fills more of a room than its usual one."""
    upright, usual = room.fit(*round.upright_size), room.fit(*round.size)
    return upright.width * upright.height > usual.width * usual.height


class Area(Protocol):
    """The canvas of a round in play as it is shown now, to tell what the player points at."""

    @property
    def size(self) -> tuple[int, int]: ...

    def frame(self) -> Canvas: ...

    def on_canvas(self, x: float, y: float) -> Point: ...


class PlayArea:
    """The `Area` of a round on the launcher's own screen."""

    def __init__(self, round: Round, navigator: Navigator, seat: Callable[[], int | None]) -> None:
        """`seat` gives whose frames are shown now."""
        self._round, self._navigator, self._seat = round, navigator, seat

    @property
    def _is_upright(self) -> bool:
        return stands_upright(self._round, self._navigator.viewport.stage)

    @property
    def size(self) -> tuple[int, int]:
        return self._round.upright_size if self._is_upright else self._round.size

    def frame(self) -> Canvas:
        return self.frame_of(self._seat())

    def frame_of(self, seat: int | None) -> Canvas:
        touch = self._navigator.viewport.touch
        return self._round.frame(seat=seat, upright=self._is_upright, touch=touch)

    def on_canvas(self, x: float, y: float) -> Point:
        """Turn a point of the screen into one of the game's canvas."""
        return Inset.of(Canvas(*self.size), self._navigator.viewport.stage).camera.inner(x, y)


def take_sounds(round: Round) -> list[Sound]:
    """Give the cues and files that the round has asked for since the last call."""
    sounds = [_look_up(name, round.spec) for name in round.sounds]
    round.sounds.clear()
    return sounds


def voices_of(round: Round, playing: bool) -> list[Voice]:
    return [
        Voice(
            key=f"{id(round)} {track.number}",
            sound=_look_up(track.name, round.spec),
            volume=min(1, max(0, float(track.volume))),
            is_music=track.is_music,
            times=track.times,
            position=max(0, float(track.position)),
            playing=playing and not track.paused,
        )
        for track in round.shared.tracks.wanted()
    ]


def _look_up(name: str, spec: RoundSpec) -> Sound:
    """Give the file of a plugin's own sound. Any other name is that of a cue."""
    for part in spec.parts:
        if name in part.sounds:
            return own_file(part.folder, part.sounds[name])
    return str(name)


def files_to_load(spec: RoundSpec) -> list[Path]:
    """Give the smallest of a round's sound files. The others are loaded when they are played."""
    files = {own_file(part.folder, file) for part in spec.parts for file in part.sounds.values()}
    sizes = {file: file.stat().st_size for file in files if file.is_file()}
    by_size = sorted(sizes, key=lambda file: (sizes[file], file))[:MOST_FILES_AHEAD]
    totals = accumulate(sizes[file] for file in by_size)
    return [file for file, total in zip(by_size, totals, strict=True) if total <= MOST_BYTES_AHEAD]
