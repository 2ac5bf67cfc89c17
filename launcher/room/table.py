"""A round that a room runs, with its clock and its bots, and the visitors who play or watch it."""

import math
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from launcher.contract.drawing.canvas import Canvas
from launcher.loading.blame import Stuck
from launcher.loading.catalog import Plugin
from launcher.loading.guard import PluginFailed, guard
from launcher.room.frames import Frames
from launcher.room.messages import Control, Screen
from launcher.room.seat import VisitorSeat
from launcher.room.translation import _
from launcher.rounds.bots import Bots
from launcher.rounds.round import Round
from launcher.rounds.runner import Runner, Source
from launcher.ui.events import FocusLost, Sound
from launcher.ui.screens.round.stage import Stage, files_to_load, take_sounds
from launcher.ui.toolkit.layout import DESK

COUNTDOWN_SECONDS = 3  # before a round in real time


class Visitor:
    """Someone who has joined from a browser. They stay the same when they come back."""

    def __init__(self, name: str, token: str) -> None:
        self.name = name  # printable, and no other visitor's
        self.token = token  # the secret with which they come back
        self.screen = Screen(*DESK)  # until their page has said
        self.table: Table | None = None  # the one that they see
        self.controls: VisitorSeat | None = None  # if they have a seat there
        self.is_present = True
        self.left_at = 0.0  # when they last lost their connection, in the room's time
        self.last_move_at = 0.0  # of their latest key, pointer or command, in the room's time

    @property
    def seat(self) -> int | None:
        return self.controls.number if self.controls else None


class Table:
    """Drives one round. If a plugin fails, that ends this table and nothing else."""

    def __init__(
        self,
        round: Round,
        plugins: Sequence[Plugin],
        on_failure: Callable[["Table"], None],
        countdown: bool,
    ) -> None:
        self.round, self._plugins, self._on_failure = round, plugins, on_failure
        self.key = secrets.token_hex(4)  # tells its music from another table's
        self.sources: list[Source] = []
        self.bots = Bots(round)
        self.runner = Runner(round, self.sources, bots=self.bots)
        self.stage = Stage(self.runner, animations=True)
        self.frames = Frames(self.stage)
        self.sound_files = files_to_load(round.spec)
        self.visitors: list[Visitor] = []  # those who play, and those who watch
        self.on_sounds: Callable[[list[Sound]], object] | None = None  # for the host's window
        self.failure = ""  # for the host alone: it names a file
        self.has_hung = False
        self.is_paused = False
        self.count = COUNTDOWN_SECONDS if countdown and round.model.ticks_per_second else 0
        self.changes = 0  # goes up whenever the frames may have changed for everyone
        self._next_time: float | None = 0.0
        self._was_moving = False  # whether the view was animating, when it was last advanced
        self._is_held = False  # by the host, who has paused the whole room
        self._starts_at: float | None = None
        self._steps = 0  # those of the runner, when it was last advanced
        self._progress: object = None
        self._start_or_stop()

    @property
    def is_over(self) -> bool:
        return bool(self.failure) or self.round.over

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Run a block that calls the round's plugins. If it fails, the round ends there."""
        try:
            with guard(self._plugins):
                yield
        except Exception as error:
            self.has_hung = isinstance(error, PluginFailed) and isinstance(error.original, Stuck)
            self.fail(_describe(error, self.round))
            self._on_failure(self)

    def fail(self, reason: str) -> None:
        """End the round where it is. None of its plugins' code runs any more."""
        self.failure = self.failure or reason
        self.round.paused = True
        self.redraw()

    # Who is there

    def sit(self, visitor: Visitor, seat: int) -> None:
        """Give a visitor a seat: its controls, and the frames that are drawn for it."""
        self.watch(visitor)
        visitor.controls = VisitorSeat(self.round, seat, self.frames, visitor.screen)
        self.sources.append(visitor.controls.input)

    def watch(self, visitor: Visitor) -> None:
        """Show a visitor the frames that all may see."""
        if visitor.table:
            visitor.table.drop(visitor)
        visitor.table = self
        self.visitors.append(visitor)

    def drop(self, visitor: Visitor) -> None:
        """Take a visitor away, if they are here. Their keys are released."""
        if visitor.table is not self:
            return
        self.release_keys(visitor)
        if visitor.controls:
            self.sources.remove(visitor.controls.input)
        self.visitors.remove(visitor)
        visitor.table = visitor.controls = None

    def give(self, seat: VisitorSeat, event: Control) -> None:
        """Give the round the inputs that a visitor's event stands for."""
        with self.guard():
            seat.handle(event)
            self.runner.take_inputs()
        if seat.is_steering:
            self._wake()

    def release_keys(self, visitor: Visitor) -> None:
        if visitor.controls and not self.failure:
            self.give(visitor.controls, FocusLost())

    def _seats(self) -> list[VisitorSeat]:
        return [visitor.controls for visitor in self.visitors if visitor.controls]

    # Time

    def pause(self) -> None:
        self.is_paused = True
        self._start_or_stop()

    def resume(self) -> None:
        self.is_paused = False
        self._start_or_stop()

    def hold(self, is_held: bool) -> None:
        """Follow the pause of the whole room. A round that was paused before stays so after it."""
        self._is_held = is_held
        self._start_or_stop()

    def _start_or_stop(self) -> None:
        must_stand = bool(self.is_paused or self._is_held or self.count)
        self._wake()
        if self.failure or must_stand == self.round.paused:
            return
        with self.guard():
            if must_stand:
                self.round.pause()
                self.runner.stop_clock()
                for seat in self._seats():
                    seat.input.let_go()
            else:
                self.round.resume()
                for seat in self._seats():
                    seat.press_held_keys()

    def _wake(self) -> None:
        self._next_time = 0.0

    @property
    def next_time(self) -> float | None:
        """When it must next be advanced: at once, if a view has just begun to animate."""
        return 0.0 if self.frames.are_moving and not self._was_moving else self._next_time

    def is_due(self, now: float) -> bool:
        """Whether its time has come, or it has had an input since it was last advanced."""
        time = self.next_time
        return (time is not None and time <= now) or self.runner.steps != self._steps

    def advance(self, now: float) -> list[Sound]:
        """Go on to this time. Give the sounds to play."""
        sounds: list[Sound] = []
        if not self.failure:
            with self.guard():
                sounds += self._count_down(now)
                self._run(now)
                sounds += take_sounds(self.round)
        if self.failure:
            self._next_time, self._steps = None, self.runner.steps
        self._was_moving = self.frames.are_moving
        if sounds and self.on_sounds:
            self.on_sounds(sounds)
        return sounds

    def _count_down(self, now: float) -> list[Sound]:
        if not self.count:
            return []
        is_first = self._starts_at is None
        if self._starts_at is None:
            self._starts_at = now + self.count
        count = max(0, math.ceil(round(self._starts_at - now, 6)))
        if count == self.count and not is_first:
            return []
        self.count = count
        self._start_or_stop()
        return ["click" if count else "bonus"]

    def _run(self, now: float) -> None:
        runner, round = self.runner, self.round
        steering = [seat for seat in self._seats() if seat.is_steering]
        for seat in steering:
            seat.input.move_pointers(now)
        runner.take_inputs()
        runner.advance(now)
        self.stage.advance(now, round.paused)
        # In real time, the others see an input at the next tick: 32 keys are not 32 × 32 frames.
        steps = runner.ticks if round.model.ticks_per_second else runner.steps
        progress = steps, round.paused, round.over
        is_moving = self.frames.are_moving or bool(steering)
        if progress != self._progress or is_moving:
            self.redraw()
        self._progress, self._steps = progress, runner.steps
        times = [runner.next_time, now + Frames.SECONDS_APART if is_moving else None]
        if self.count and self._starts_at is not None:
            times.append(self._starts_at - self.count + 1)
        self._next_time = min((time for time in times if time is not None), default=None)

    # Pictures

    def redraw(self) -> None:
        """Have all the frames drawn again, after a change that no input or tick has made."""
        self.changes += 1
        self.frames.forget()
        self._wake()

    def frame(self, seat: int, upright: bool) -> Canvas:
        """Give a frame for the host's screen. Visitors may share it, so do not draw on it."""
        if not self.failure:
            with self.guard():
                return self.frames.get(seat, upright, touch=False, mouse=None).canvas
        return Canvas(*self.round.size)


def _describe(error: Exception, round: Round) -> str:
    if isinstance(error, PluginFailed):
        return str(error.failure)
    message = _("{game}: {kind}: {reason}")
    return message.format(game=round.game.name, kind=type(error).__name__, reason=error)
