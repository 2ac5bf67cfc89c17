"""A room: who is in it, what they play, and what each is sent.

It has no socket, no thread and no clock. Whoever runs it calls `advance`, on the main thread, when
the server wakes them or when its time has come.
"""

import math
import time
from collections import deque
from collections.abc import Callable

from msgspec.structs import replace

from launcher.host.session import Session
from launcher.loading.guard import guard
from launcher.loading.watchdog import shared_pulses
from launcher.room.activity import Activity, failure_text
from launcher.room.connection import Connection
from launcher.room.door import MOST_VISITORS
from launcher.room.feed import Feed, FrameSender
from launcher.room.messages import Command, Control, FromVisitor, Gone, Hello, Screen, Status
from launcher.room.names import visitor_name
from launcher.room.server import Server
from launcher.room.table import Table, Visitor
from launcher.room.translation import _
from launcher.rounds.round import Round
from launcher.ui import events

FORGET_SECONDS = 600  # a visitor can come back for so long
MOST_ABSENT = MOST_VISITORS  # all may lose the Wi-Fi at once. With more, the earliest is forgotten.
STATUS_SECONDS = 0.25  # between two looks at the statuses, if nothing happens
SHORTEST_WAIT = 0.004  # seconds: so one turn serves several tables
NOTES_KEPT = 20
MOST_HANGS, HANG_SECONDS = 3, 20  # so many hangs in so much time end every round
PAUSE_COMMANDS = ("pause", "resume")  # the pause key does whichever is offered


class Room:
    """Takes what visitors send, drives the tables, and sends back what has changed."""

    def __init__(
        self,
        session: Session,
        server: Server,
        stopwatch: Callable[[], float] = time.perf_counter,
    ) -> None:
        """The `stopwatch` only measures how long drawing takes."""
        self.session, self.server = session, server
        self.activity = Activity()
        self.tables: list[Table] = []
        self.time = 0.0  # seconds since it opened, without those of its pauses
        self.paused = False
        self.notes: deque[str] = deque(maxlen=NOTES_KEPT)  # what the host should know
        self.log: Callable[[str], object] = lambda _line: None  # is also told who comes and goes
        self._frame_sender = FrameSender(stopwatch)
        self._visitors: dict[str, Visitor] = {}  # by token
        self._feeds: dict[Visitor, Feed] = {}  # of those who are present
        self._absent: dict[Visitor, float] = {}  # when each of the others left, the earliest first
        self._ended: set[Table] = set()
        self._hang_times: deque[float] = deque(maxlen=MOST_HANGS)
        self._now: float | None = None
        self._status_time = 0.0

    # What the host does

    @property
    def visitors(self) -> list[Visitor]:
        """Those who are present and those who may come back, in the order of their arrival."""
        return list(self._visitors.values())

    @property
    def present(self) -> list[Visitor]:
        return [visitor for visitor in self._visitors.values() if visitor.is_present]

    @property
    def locked(self) -> bool:
        """Whether newcomers are refused. Those who were in can still come back."""
        return self.server.door.locked

    @locked.setter
    def locked(self, locked: bool) -> None:
        self.server.door.locked = locked

    def start(self, activity: Activity) -> None:
        """End the present activity and close its tables. Everyone joins the new one."""
        tables = self.tables.copy()
        self.activity.close()
        for table in tables:
            self.close_table(table)
        self.activity = activity
        self.resume()
        for visitor in self.visitors:
            activity.join(visitor)
            if not visitor.is_present:
                activity.leave(visitor)

    def pause(self) -> None:
        """Stop every round, and the room's time."""
        self._hold(True)

    def resume(self) -> None:
        self._hold(False)

    def _hold(self, is_held: bool) -> None:
        self.paused = is_held
        self.refresh()
        for table in self.tables:
            table.hold(is_held)

    def remove(self, visitor: Visitor) -> None:
        """Send a visitor away. Their token no longer lets them in."""
        if visitor.token not in self._visitors:  # forgotten while the host was being asked
            return
        if feed := self._feeds.get(visitor):
            feed.connection.close("removed")
            self._leave(visitor)
        self.activity.remove(visitor)
        self._forget(visitor)

    def refresh(self) -> None:
        """Have the statuses sent at the next turn, if they have changed."""
        self._status_time = 0

    def note(self, text: str) -> None:
        """Tell the host something, unless it has just been said."""
        if text not in self.notes:
            self.notes.append(text)
            self.log(text)

    def close(self) -> None:
        try:
            self.start(Activity())
        finally:
            self.server.close()

    # Tables

    def open_table(self, round: Round, countdown: bool) -> Table:
        """Run a round. Raises UserError if it cannot start."""
        plugins = self.session.catalog.plugins_of(round.spec)
        with guard(plugins):
            table = Table(round, plugins, self._note_failure, countdown)
        table.hold(self.paused)
        self.tables.append(table)
        return table

    def _note_failure(self, table: Table) -> None:
        """Tell the host. A hang holds everyone up, so the room does not wait for 60 in a row."""
        self.note(table.failure)
        if table.has_hung:
            self._hang_times.append(self.time)
            if sum(self.time - hang < HANG_SECONDS for hang in self._hang_times) == MOST_HANGS:
                for other in self.tables:
                    if not other.is_over:
                        other.fail(table.failure)

    def close_table(self, table: Table) -> None:
        for visitor in table.visitors.copy():
            table.drop(visitor)
        if table in self.tables:
            self.tables.remove(table)
        self._ended.discard(table)

    # One turn

    def advance(self, now: float) -> float | None:
        """Do all that is due. Give the time of the next turn, or None if only a message brings one.

        Inputs and ticks come first, then the frames that answer a key, then the other frames.
        """
        if self._now is not None and not self.paused:
            self.time += now - self._now
        self._now = now
        with shared_pulses():
            for connection, message in self.server.take():
                self._receive(connection, message)
            self._advance_tables()
            activity_time = None if self.paused else self.activity.advance(self.time)
            times = [self._forget_the_absent(now)]
            times.append(self._frame_sender.send(self._feeds.values(), now))
            times.append(self._send_statuses(now))
        while self.server.files.problems:
            self.note(self.server.files.problems.popleft())
        for room_time in [activity_time, *(table.next_time for table in self.tables)]:
            if room_time is not None and (room_time <= self.time or not self.paused):
                times.append(now + room_time - self.time)
        next_time = min(times)
        return None if next_time == math.inf else max(next_time, now + SHORTEST_WAIT)

    def _advance_tables(self) -> None:
        for table in [table for table in self.tables if table.is_due(self.time)]:
            count = table.count
            sounds = table.advance(self.time)
            for visitor in table.visitors if sounds else ():
                if feed := self._feeds.get(visitor):
                    feed.play(sounds)
            if count != table.count:
                self.refresh()
            if table.is_over and table not in self._ended and table in self.tables:
                self._end(table)

    def _end(self, table: Table) -> None:
        self._ended.add(table)
        self.refresh()
        self.activity.end(table)
        table.redraw()  # the game's `finish` may have given its view more to show

    def _send_statuses(self, now: float) -> float:
        if now >= self._status_time:
            self._status_time = now + STATUS_SECONDS
            for visitor, feed in self._feeds.items():
                feed.tell(self._status(visitor))
        return self._status_time if self._feeds else math.inf

    def _status(self, visitor: Visitor) -> Status:
        status = self.activity.status(visitor)
        if self.paused:
            return replace(status, text=_("The host has paused the room."), commands={})
        if visitor.table and visitor.table.failure:
            return replace(status, text=failure_text())
        return status

    # What visitors do

    def _receive(self, connection: Connection, message: FromVisitor | Gone) -> None:
        if isinstance(message, Hello):
            self._arrive(connection, message)
            return
        visitor = self._visitors.get(connection.token)
        feed = self._feeds.get(visitor) if visitor else None
        if visitor is None or feed is None:  # they were removed after they had sent it
            return
        match message:
            case Gone():
                self._leave(visitor)
            case Screen():
                visitor.screen = message
                if visitor.controls:
                    visitor.controls.area.screen = message
                feed.redraw()
            case Command(name):
                self._command(visitor, name)
            case events.KeyDown(names) if visitor.controls and visitor.controls.is_pause_key(names):
                self._command(visitor, *PAUSE_COMMANDS)
            case _:
                self._control(feed, message)

    def _command(self, visitor: Visitor, *names: str) -> None:
        """Do the first of these commands that the visitor is offered, if any."""
        offered = self._status(visitor).commands
        if name := next((name for name in names if name in offered), None):
            visitor.last_move_at = self.time
            self.activity.command(visitor, name)
            self.refresh()

    def _control(self, feed: Feed, event: Control) -> None:
        if not isinstance(event, events.FocusLost):  # a hidden tab sends that by itself
            feed.visitor.last_move_at = self.time
        table = feed.visitor.table
        if table is None or feed.visitor.controls is None or table.is_over:
            return
        turn = table.round.shared.turn
        table.give(feed.visitor.controls, event)
        if isinstance(event, events.KeyDown | events.MouseDown | events.Typing):
            feed.answer()
        elif not isinstance(event, events.KeyUp):
            feed.redraw()
        if turn != table.round.shared.turn:
            self.refresh()

    # Coming and going

    def _arrive(self, connection: Connection, hello: Hello) -> None:
        if not self.server.door.knows(connection.token):  # forgotten while this was on its way
            connection.close("token")
            return
        self.refresh()
        if visitor := self._visitors.get(connection.token):
            visitor.is_present = True
            self._absent.pop(visitor, None)
            self._feeds[visitor] = Feed(visitor, connection, self.server.files)
            self.log(_("{name} is back.").format(name=visitor.name))
            self.activity.come_back(visitor)
            return
        taken = [*(other.name for other in self._visitors.values()), *self.activity.names()]
        visitor = Visitor(visitor_name(hello.name, taken), connection.token)
        self._visitors[visitor.token] = visitor
        self._feeds[visitor] = Feed(visitor, connection, self.server.files)
        self.log(_("{name} has joined.").format(name=visitor.name))
        self.activity.join(visitor)

    def _leave(self, visitor: Visitor) -> None:
        del self._feeds[visitor]
        visitor.is_present, visitor.left_at = False, self.time
        self._absent[visitor] = self._now or 0
        self.refresh()
        if visitor.table:
            visitor.table.release_keys(visitor)
        self.log(_("{name} has left.").format(name=visitor.name))
        self.activity.leave(visitor)

    def _forget_the_absent(self, now: float) -> float:
        """Forget those who have been gone for long. Give the time when the next one has."""
        while self._absent:
            visitor, left_at = next(iter(self._absent.items()))
            if now < left_at + FORGET_SECONDS and len(self._absent) <= MOST_ABSENT:
                return left_at + FORGET_SECONDS
            self._forget(visitor)
        return math.inf

    def _forget(self, visitor: Visitor) -> None:
        del self._visitors[visitor.token], self._absent[visitor]
        self.server.door.forget(visitor.token)
        self.activity.forget(visitor)
        if visitor.table:
            visitor.table.drop(visitor)
