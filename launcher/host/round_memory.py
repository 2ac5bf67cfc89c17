"""Calls a game's `remember` during a live round, and stores what the round has changed."""

from copy import deepcopy

from launcher.contract.player import Player
from launcher.contract.translation import _
from launcher.loading.catalog import Catalog
from launcher.loading.guard import PluginFailed, guard
from launcher.rounds.plugin_calls import run_remember
from launcher.rounds.round import Round
from launcher.storage import folders
from launcher.storage.history.identities import Identity
from launcher.storage.history.roster import Memory, MemoryChange, Roster
from launcher.storage.notices import Notices


class RoundMemory:
    """What one round keeps in its player's memory.

    A key is written only when the round gives it a new value, so two windows keep each other's.
    And a resumed round never undoes a later one: it leaves alone each key that the later round has
    changed, until it has caught up with that key's value.
    """

    def __init__(
        self,
        round: Round,
        owner: Identity | None,
        roster: Roster,
        catalog: Catalog,
        notices: Notices,
    ) -> None:
        """With no `owner`, the game gets a temporary player, and nothing is kept."""
        self._round, self._owner, self._roster, self._notices = round, owner, roster, notices
        self._plugins = catalog.plugins_of(round.spec)
        self._folder = folders.plugin_files(catalog.plugin_of(round.game).name)
        self._moment: tuple[int, int, bool] | None = None  # of the last call
        # The memory as this round has last left it.
        self._last: Memory = (roster.memory(round.game.name, owner.name) or {}) if owner else {}
        # The keys that a later round has changed, each with the value that it had in this one.
        self._outdated: Memory = {}

    def resume(self) -> bool:
        """Learn the values that a saved round had given. Say whether any has changed since.

        A game that builds on the stored value, as with `max`, gives that value again here.
        """
        self._moment, stored = self._now(), self._last
        if not self._owner:
            return False
        own = self._run(Player(self._owner.name, memory=deepcopy(stored)))
        if own is not None:
            self._last = own
            self._outdated = {key: own.get(key) for key in stored if own.get(key) != stored[key]}
        return bool(self._outdated)

    def update(self) -> None:
        """Call `remember`, if the round has moved since last time. `write` stores the result."""
        if self._moment == self._now():
            return
        self._moment, game = self._now(), self._round.game.name
        name = self._owner and self._roster.name_of(self._owner)
        if not (self._owner and name):
            self._run(Player(self._round.seats[0].name))
        elif (stored := self._roster.memory(game, name)) is None:
            self._notices.add(unreadable_memory(game, name))
        elif (memory := self._run(Player(name, self._folder, deepcopy(stored)))) is not None:
            self._outdated = {
                key: saved
                for key, saved in self._outdated.items()
                if key in stored and not _has_caught_up(saved, stored[key], memory.get(key))
            }
            owner = Identity(name, self._owner.token)
            self._roster.change_memory(self._change(owner, stored, memory))
            self._last = memory

    @property
    def is_unsaved(self) -> bool:
        return self._roster.has_unsaved_memory

    def write(self) -> None:
        """Store what has changed, if anything has. Any thread may call it."""
        if self.is_unsaved:
            self._roster.flush()

    def _change(self, owner: Identity, stored: Memory, memory: Memory) -> MemoryChange:
        """Give what this round has changed since its last call, except for the outdated keys."""
        game, outdated = self._round.game.name, self._outdated.keys()
        change = MemoryChange.between(game, owner, stored, memory)
        own = MemoryChange.between(game, owner, self._last, memory)
        written = {
            key: value
            for key, value in change.written.items()
            if key not in stored or (key in own.written and key not in outdated)
        }
        return MemoryChange(game, owner, written, (change.removed & own.removed) - outdated)

    def _now(self) -> tuple[int, int, bool]:
        return self._round.ticks, len(self._round.inputs), self._round.over

    def _run(self, player: Player) -> Memory | None:
        """Give the memory that `remember` leaves. If it fails, say so: the round goes on."""
        try:
            with guard(self._plugins, blame_all=True):
                return run_remember(self._round.game, self._round.model, player)
        except PluginFailed as error:
            self._notices.replace(("remember", self._round.game.name), [str(error.failure)])
            return None


def _has_caught_up(saved: object, later: object, now: object) -> bool:
    """Whether a resumed round's value has come from `saved` to a later round's, or beyond.

    Beyond is the way that the later round went: up for a best score, and down for a best time.
    """
    match saved, later, now:
        case int() | float() as start, int() | float() as goal, int() | float() as reached:
            return start < goal <= reached or start > goal >= reached
    return now == later


def unreadable_memory(game: str, name: str) -> str:
    message = _("What {game} remembers of {name} could not be read, and is unchanged.")
    return message.format(game=game, name=name)
