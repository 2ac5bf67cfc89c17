"""Plays a record again: to watch it, to verify it, or to resume it."""

import time

from launcher.contract.errors import UserError, shortened
from launcher.contract.record import Pointer, Press, Record, Release, Result, Typed
from launcher.contract.translation import _
from launcher.host.catalog import Catalog
from launcher.host.lineup import Lineup
from launcher.host.round import Round


def lineup_of(record: Record, catalog: Catalog) -> Lineup:
    """The rules that a record names, looked up among the loaded plugins."""
    values: dict[str, object] = {}
    for rules in [record.game, *record.extensions]:
        part = catalog.parts.get(rules.name)
        if part is None:
            message = _("This round needs “{name}”, which is not installed.")
            raise UserError(message.format(name=shortened(rules.name)))
        if rules.version != part.version:
            message = _("This round was played with version {old} of {name}'s rules, not {new}.")
            raise UserError(message.format(name=part.name, old=rules.version, new=part.version))
        values |= {f"{part.name}.{name}": value for name, value in rules.settings.items()}
    extensions = [catalog.extension(rules.name) for rules in record.extensions]
    return Lineup.of(catalog.game(record.game.name), extensions, values)


class Playback:
    """Goes through a record in steps. A step is one input or one tick."""

    def __init__(self, record: Record, lineup: Lineup) -> None:
        self.record, self.lineup = record, lineup
        self.length = record.ticks + len(record.inputs)
        self.rewind()

    def rewind(self) -> None:
        self.round = Round(self.lineup, self.record.seed, self.record.setup, self.record.player)
        self.round.resume()
        self.position = 0
        self._inputs_given = 0

    @property
    def done(self) -> bool:
        return self.position == self.length

    @property
    def ticks_to_input(self) -> int:
        """How many ticks come before the next input, or before the end."""
        inputs, given = self.record.inputs, self._inputs_given
        due = inputs[given].tick if given < len(inputs) else self.record.ticks
        return due - (self.position - given)

    def advance(self, steps: int) -> None:
        target = min(self.length, self.position + steps)
        while self.position < target:
            if ticks := min(self.ticks_to_input, target - self.position):
                self.round.tick(ticks)
                self.position += ticks
                continue
            match self.record.inputs[self._inputs_given]:
                case Press(action=action):
                    self.round.press(action)
                case Release(action=action):
                    self.round.release(action)
                case Typed(character=character):
                    self.round.type(character)
                case Pointer(x=x, y=y, button=button):
                    self.round.pointer(x, y, button)
            self._inputs_given += 1
            self.position += 1

    def advance_for(self, seconds: float, target: int) -> None:
        """Go towards a position, but come back in time to draw a frame."""
        deadline = time.perf_counter() + seconds
        while self.position < target and time.perf_counter() < deadline:
            self.advance(min(10, target - self.position))

    def verify(self) -> Round:
        """Play to the end, and raise UserError unless it comes out as recorded."""
        self.advance(self.length)
        found, claimed = self.round.record(), self.record
        if found.result != claimed.result:
            message = _("The record says {claimed}, but playing it again gives {found}.")
            raise UserError(
                message.format(claimed=_told(claimed.result), found=_told(found.result))
            )
        if (found.ticks, len(found.inputs)) != (claimed.ticks, len(claimed.inputs)):
            raise UserError(_("The record holds moves that these rules do not allow."))
        return self.round


def _told(result: Result) -> str:
    state = (_("won") if result.won else _("ended")) if result.over else _("unfinished")
    return f"{shortened(result.score)} ({state})"
