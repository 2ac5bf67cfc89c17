"""Two fields, bout after bout.

Presses come seat after seat. So that the first has no edge, nothing crosses from one field to the
other, and no bout is judged, before the end of the tick.
"""

from collections import Counter
from random import Random

from msgspec.structs import replace

from launcher import Context, Model, Seat, _, format_number

from .falling import SIDES
from .modern import Modern
from .scoring import Clear
from .timing import TICKS_PER_SECOND, to_ticks

BOUTS_TO_WIN = 2
MOST_BOUTS = 5  # or draws could go on for ever
BREAK_TICKS = 4 * TICKS_PER_SECOND
COUNTDOWN = 3  # the last seconds of a break
FLOOD_TICKS = 240 * TICKS_PER_SECOND  # from then on, each field gets a row a second
KEYS_TO_HOLD = ("left", "right", "soft_drop")


def per_minute(rows: int, ticks: int) -> int:
    """Give the rows sent in a minute, at this rate. Whole seconds keep the figure steady."""
    return round(60 * rows / max(1, ticks // TICKS_PER_SECOND))


class Rival(Modern):
    """One seat's field: modern rules, with rows that are sent and received."""

    def __init__(self, context: Context, seat: Seat, seed: int) -> None:
        """Make a field with the seat's own handling. The seed decides its pieces and its holes."""
        self.holes = Random(f"{seed}:holes")
        self.waiting: list[int] = []  # the rows of each attack, oldest first
        self.outgoing: list[int] = []  # the attacks that leave at the end of this tick
        self.sent = 0
        self._arrivals: list[tuple[int, int]] = []  # of the latest attacks: the tick, and the rows
        self._level_ticks: int = seat.settings.level_seconds * TICKS_PER_SECOND
        super().__init__(replace(context, random=Random(seed), settings=seat.settings))

    @property
    def level(self) -> int:
        """The level goes by the clock, so that it is the same for both fields."""
        return self.settings.level + self.ticks // self._level_ticks

    def receive(self, rows: int) -> None:
        """Put an attack in the meter. It can be cancelled at once, but rises only after a delay."""
        self.waiting.append(rows)
        arrival = self.ticks + to_ticks(self.settings.garbage_delay)
        self._arrivals = [*self._on_the_way(), (arrival, rows)]

    def _on_the_way(self) -> list[tuple[int, int]]:
        return [(tick, rows) for tick, rows in self._arrivals if tick > self.ticks]

    def rows_ready(self) -> int:
        """Count the rows that would rise if a piece locked now without clearing."""
        arrived = max(0, sum(self.waiting) - sum(rows for _tick, rows in self._on_the_way()))
        return min(arrived, self.settings.garbage_cap or arrived)

    def between_pieces(self, clear: Clear) -> None:
        if clear.lines:
            self._send(clear.rows_sent())
        elif self.waiting and (rows := self.rows_ready()):
            self._rise(rows)
        super().between_pieces(clear)

    def _send(self, rows: int) -> None:
        """Cancel the rows that are waiting, and attack with the rest."""
        self.sent += rows
        if rest := rows - sum(self._take_waiting(rows)):
            self.outgoing.append(rest)

    def _rise(self, rows: int) -> None:
        """Push so many of the waiting rows in under the stack. Each attack has its hole."""
        for part in self._take_waiting(rows):
            self.raise_rows([self.holes.randrange(self.width)] * part)
        self.context.sound("hit")

    def _take_waiting(self, rows: int) -> list[int]:
        """Take up to so many of the oldest rows out of the meter. Gives them by attack."""
        taken: list[int] = []
        while self.waiting and rows >= self.waiting[0]:
            rows -= self.waiting[0]
            taken.append(self.waiting.pop(0))
        if self.waiting and rows:
            self.waiting[0] -= rows
            taken.append(rows)
        return taken


class Versus(Model):
    """A match of several bouts, each on two new fields."""

    ticks_per_second = TICKS_PER_SECOND

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.takers: list[Seat | None] = []  # of each bout; None is a draw
        self.break_left = 0  # ticks
        self._earlier: list[Counter[str]] = [Counter(), Counter()]
        self._ticks_held: Counter[tuple[int, str]] = Counter()  # in a break, by seat and action
        # A record whose setup does not say so was played with no charging in the breaks.
        self._breaks_charge = isinstance(context.setup, dict) and "breaks_charge" in context.setup
        self.fields = self._new_fields()

    def _new_fields(self) -> list[Rival]:
        seed = self.context.random.getrandbits(32)
        return [Rival(self.context, seat, seed) for seat in self.context.seats]

    def field_of(self, seat: Seat | int) -> Rival:
        return self.fields[seat]

    def press(self, action: str) -> None:
        field = self.field_of(self.context.seat)
        if not field.over:
            field.press(action)

    def release(self, action: str) -> None:
        self.field_of(self.context.seat).release(action)
        del self._ticks_held[self.context.seat.number, action]

    def tick(self) -> None:
        if self.break_left:
            self._count_down()
            return
        for field in self.fields:
            if not field.over:
                field.tick()
        if any(field.over for field in self.fields):
            self._end_bout()
        else:
            self._exchange_rows()

    def _exchange_rows(self) -> None:
        for field, other in zip(self.fields, reversed(self.fields), strict=True):
            while field.outgoing:
                other.receive(field.outgoing.pop(0))
                self.context.sound("error")
        for field in self.fields:
            if field.ticks >= FLOOD_TICKS and field.ticks % TICKS_PER_SECOND == 0:
                field.receive(1)

    def _end_bout(self) -> None:
        seats = self.context.seats
        taker = next((seat for seat in seats if not self.field_of(seat).over), None)
        self.takers.append(taker)
        if taker is not None:
            taker.score += 1
            self.field_of(taker).end(won=True)
        for field in self.fields:
            field.last_landing = field.last_clear = None  # with its clock stopped, none would fade
        best = max(seat.score for seat in seats)
        if best == BOUTS_TO_WIN or len(self.takers) == MOST_BOUTS:
            leaders = [seat for seat in seats if seat.score == best]
            self.end(winners=leaders if len(leaders) == 1 else [])
        else:
            self.break_left = BREAK_TICKS
            self.context.sound("level")

    def _count_down(self) -> None:
        self.break_left -= 1
        for seat in self.context.seats:
            self._ticks_held.update((seat.number, action) for action in seat.held)
        if self.break_left % TICKS_PER_SECOND == 0:
            self.context.sound("click" if self.break_left else "bonus")
        if not self.break_left:
            self._earlier, self.fields = self._totals(), self._new_fields()
            for seat in self.context.seats:
                self._press_held_keys(seat)

    def _press_held_keys(self, seat: Seat) -> None:
        """Give a new field the keys that were held through the break."""
        field = self.field_of(seat)
        for action in KEYS_TO_HOLD:
            if action in seat.held:
                field.press(action)
                if action in SIDES and self._breaks_charge:
                    field.auto_shift.charge(self._ticks_held[seat.number, action])

    def _totals(self) -> list[Counter[str]]:
        """Add up each seat's figures, over all the bouts so far."""
        totals = [earlier.copy() for earlier in self._earlier]
        for total, field in zip(totals, self.fields, strict=True):
            total.update(sent=field.sent, lines=field.lines, pieces=field.pieces, ticks=field.ticks)
            total.update(tetrises=field.tally.clears[4], spins=field.tally.spins)
            total.update(back_to_backs=field.tally.back_to_backs)
        return totals

    def stats(self) -> dict[str, object]:
        """Give each figure for the left field, then for the right one."""
        totals = self._totals()
        paces = [total["pieces"] * TICKS_PER_SECOND / max(1, total["ticks"]) for total in totals]
        pairs: dict[str, list[object]] = {
            _("Rows sent"): [total["sent"] for total in totals],
            _("Attack per minute"): [per_minute(total["sent"], total["ticks"]) for total in totals],
            _("Lines"): [total["lines"] for total in totals],
            _("Pieces"): [total["pieces"] for total in totals],
            _("Pieces a second"): [format_number(pace, 2) for pace in paces],
            _("Tetrises"): [total["tetrises"] for total in totals],
            _("T-spins"): [total["spins"] for total in totals],
            _("Back-to-back"): [total["back_to_backs"] for total in totals],
        }
        return {label: f"{left} – {right}" for label, (left, right) in pairs.items()}
