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

    A key is written only when the round gives it a new value. So an older save, or a second
    window, does not undo what another round has written by repeating a value of its own.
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

    def catch_up(self) -> bool:
        """Learn which values a resumed round has already given, without writing them again.

        Gives True if a later round has replaced one of them, which this round could overwrite.
        """
        self._moment, stored = self._now(), self._last
        if not self._owner:
            return False
        self._last = self._run(Player(self._owner.name, memory=deepcopy(stored))) or {}
        own = MemoryChange.between(self._round.game.name, self._owner, stored, self._last)
        return any(key in stored for key in own.written)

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
            owner = Identity(name, self._owner.token)
            change = MemoryChange.between(game, owner, stored, memory)
            self._roster.change_memory(self._without_repeats(change, stored, memory))
            self._last = memory

    @property
    def is_unsaved(self) -> bool:
        return self._roster.has_unsaved_memory

    def write(self) -> None:
        """Store what has changed, if anything has. Any thread may call it."""
        if self.is_unsaved:
            self._roster.flush()

    def _without_repeats(
        self, change: MemoryChange, stored: Memory, memory: Memory
    ) -> MemoryChange:
        """Leave out of a change what would only put back this round's own earlier values."""
        own = MemoryChange.between(change.game, change.owner, self._last, memory)
        written = {
            key: value
            for key, value in change.written.items()
            if key in own.written or key not in stored
        }
        return MemoryChange(change.game, change.owner, written, change.removed & own.removed)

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


def unreadable_memory(game: str, name: str) -> str:
    message = _("What {game} remembers of {name} could not be read, and is unchanged.")
    return message.format(game=game, name=name)
