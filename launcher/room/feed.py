"""All that a visitor is sent: frames, sounds, a touch screen's buttons and a status.

Nothing else of a round leaves the host. Files go by names that say nothing of them.
"""

import math
from collections.abc import Callable, Iterable
from operator import attrgetter

import msgspec
from msgspec.structs import replace

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.seat import COLORS
from launcher.room.connection import Connection
from launcher.room.files import Files
from launcher.room.frames import Frames
from launcher.room.messages import Controls, Frame, Place, Sounds, Status, ToVisitor, Tracks
from launcher.room.seat import VisitorSeat, is_upright
from launcher.room.table import Table, Visitor
from launcher.ui.events import Sound, Touch
from launcher.ui.screens.round.key_bar import action_reminders
from launcher.ui.screens.round.stage import voices_of
from launcher.web.strokes import strokes_of

# The seconds of drawing in one turn, after which the ticks and the inputs have theirs
ANSWERS_SLICE, OTHERS_SLICE = 0.02, 0.003
DRAWING_SHARE = 0.3  # of the time, at most, for the frames that answer no key
BURST_SECONDS = 0.15  # that share may be saved up for so long, as between two slow ticks
NO_FRAME = Canvas(0, 0)


class Feed:
    """Sends a visitor what has changed. Each connection has a new one, and so gets it all."""

    def __init__(self, visitor: Visitor, connection: Connection, files: Files) -> None:
        self.visitor, self.connection, self._files = visitor, connection, files
        self.next_frame_time = 0.0
        self.urgent_draws = 0  # so many may go ahead of the others, until one differs
        self._shown: object = None  # what the last frame was drawn from
        self._canvas = NO_FRAME
        self._touch: Touch | None = None
        self._last: dict[type, ToVisitor] = {}  # of each kind that says how things stand

    def tell(self, status: Status) -> None:
        """Send the status, and how the visitor's round stands."""
        table, seat = self.visitor.table, self.visitor.seat
        has_color = table and seat is not None and len(table.round.seats) > 1
        color = COLORS[seat or 0] if has_color else ""
        is_over = bool(table and table.is_over)
        is_still = is_over or bool(table and table.round.paused)
        self._send_if_new(status)
        self._send_if_new(Place(self.visitor.name, color, is_still, is_over))

    def _send_if_new(self, message: ToVisitor) -> None:
        if self._last.get(type(message)) != message:
            self._last[type(message)] = message
            self.connection.send(message)

    # Sounds

    def play(self, sounds: list[Sound]) -> None:
        if names := [name for sound in sounds if (name := self._files.name_of_sound(sound))]:
            self.connection.send(Sounds(names))

    def _tracks_of(self, table: Table) -> Tracks:
        """Describe a round's music, with keys that are not the addresses of the host's objects."""
        voices = [
            replace(voice, key=f"{table.key} {voice.key.split()[-1]}", sound=name)
            for voice in voices_of(table.round, table.round.running)
            if (name := self._files.name_of_sound(voice.sound))
        ]
        return Tracks(voices, [self._files.name_of_sound(file) for file in table.sound_files])

    # Frames

    def redraw(self) -> None:
        """Note that this visitor's own event may have changed their frame."""
        self._shown = None

    def answer(self) -> None:
        """Have a key or a click answered at once or, if it shows nothing yet, at the next tick."""
        self._shown, self.urgent_draws = None, 2

    @property
    def is_stale(self) -> bool:
        """Whether the visitor's frame may have changed."""
        return self._shown != self._state()

    def _state(self) -> object:
        table = self.visitor.table
        return table, table and table.changes, self.visitor.controls

    def send_frame(self, now: float) -> None:
        """Draw the visitor's frame, and send it unless they have it already."""
        self._shown, self.next_frame_time = self._state(), now + Frames.SECONDS_APART
        self.urgent_draws = max(0, self.urgent_draws - 1)
        table = self.visitor.table
        if table and not table.failure:
            with table.guard():
                self._send_round(table)
        else:
            self._send_controls(Touch(), None, NO_FRAME)
            self._send_if_new(Tracks([]))
            self._send_canvas(NO_FRAME)

    def _send_round(self, table: Table) -> None:
        screen, seat = self.visitor.screen, None if table.is_over else self.visitor.controls
        upright, mouse = is_upright(table.round, screen), seat.mouse if seat else None
        frame = table.frames.get(self.visitor.seat, upright, screen.touch, mouse)
        self._send_controls(seat.touch(frame) if seat else Touch(), seat, frame.canvas)
        self._send_if_new(self._tracks_of(table))
        if own := seat and seat.with_pointer(frame):
            self._send_canvas(own)
        elif self._is_new(frame.canvas):
            frame.message = frame.message or self._message_of(frame.canvas)
            self._send_canvas(frame.canvas, frame.message)

    def _send_controls(self, touch: Touch, seat: VisitorSeat | None, canvas: Canvas) -> None:
        """Send the seat's buttons and keys. The keys can only change when the buttons do."""
        if touch != self._touch:
            self._touch = touch
            reminders = action_reminders(seat.input, canvas, None) if seat else []
            keys = [(reminder.label, reminder.key) for reminder in reminders]
            self.connection.send(Controls(touch, keys))

    def _is_new(self, canvas: Canvas) -> bool:
        last = self._canvas
        return (canvas.width, canvas.height) != (last.width, last.height) or canvas != last

    def _send_canvas(self, canvas: Canvas, message: Frame | None = None) -> None:
        if message or self._is_new(canvas):
            self.connection.send_frame(message or self._message_of(canvas))
            self._canvas, self.urgent_draws = canvas, 0

    def _message_of(self, canvas: Canvas) -> Frame:
        strokes = strokes_of(canvas, self._files.name_of)
        return Frame(canvas.width, canvas.height, msgspec.Raw(msgspec.json.encode(strokes)))


class FrameSender:
    """Chooses whose frames to draw in a turn. Under load, all get fewer, and no tick waits."""

    def __init__(self, stopwatch: Callable[[], float]) -> None:
        self._stopwatch = stopwatch
        self._rests_until = 0.0

    def send(self, feeds: Iterable[Feed], now: float) -> float:
        """Send the answers to keys, then the frames that are due. Give the time of the next."""
        stale = sorted((feed for feed in feeds if feed.is_stale), key=attrgetter("next_frame_time"))
        self._draw([feed for feed in stale if feed.urgent_draws], ANSWERS_SLICE, now)
        if now >= self._rests_until:
            due = [feed for feed in stale if feed.next_frame_time <= now]
            rest = self._draw(due, OTHERS_SLICE, now) / DRAWING_SHARE
            self._rests_until = max(self._rests_until, now - BURST_SECONDS) + rest
        times = [
            now if feed.urgent_draws else max(self._rests_until, feed.next_frame_time)
            for feed in stale
            if feed.is_stale
        ]
        return min(times, default=math.inf)

    def _draw(self, feeds: list[Feed], seconds: float, now: float) -> float:
        """Send frames until these seconds have passed. Give how many have."""
        start, spent = self._stopwatch(), 0.0
        for feed in feeds:
            feed.send_frame(now)
            if (spent := self._stopwatch() - start) > seconds:
                break
        return spent
