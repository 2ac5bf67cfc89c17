"""Loads an entrant's bot, and puts its faults into words."""

import importlib
from typing import Any

from msgspec.structs import replace

from launcher.contract import hooks
from launcher.contract.bot import Bot
from launcher.contract.translation import _
from launcher.kit.tournament.following import Changed
from launcher.kit.tournament.matches import Entrant
from launcher.loading.blame import Stuck, blame
from launcher.loading.catalog import Catalog, Failure
from launcher.loading.importing import forget
from launcher.rounds.bots import function_of
from launcher.rounds.wiring import new_manager


class Entry:
    def __init__(self, catalog: Catalog, game: str, entrant: Entrant) -> None:
        self.entrant = entrant
        self.plugin = next(one for one in catalog.plugins.values() if one.path == entrant.path)
        self.bot = self._among(self.plugin.bots, game)

    def _among(self, bots: list[Bot], game: str) -> Bot:
        found = {(bot.game, bot.name): bot for bot in bots}[game, self.entrant.bot]
        return replace(found, name=self.entrant.label)

    def fresh_bot(self) -> Bot:
        """Imported again, so that what it keeps in its modules does not outlive a round.

        Not if its plugin also has rules: the round would hold objects of their old classes.
        """
        if self.plugin.parts or self.plugin.modes:
            return self.bot
        forget(self.plugin.module)
        manager = new_manager(hooks)
        manager.register(importlib.import_module(self.plugin.module))
        return self._among(
            [bot for bots in manager.hook.borne_bots() for bot in bots], self.bot.game
        )

    def failure(self, reason: str, place: tuple[str, int] | None = None) -> Failure:
        """By default, at the first line of its function."""
        code: Any = getattr(function_of(self.bot), "__code__", None)
        usual = (code.co_filename, code.co_firstlineno) if code else (str(self.plugin.path), None)
        return Failure(self.entrant.label, reason, *(place or usual))

    def blamed_for(self, error: BaseException) -> Failure:
        if isinstance(error, Changed):
            reason = _("It changes the round. A bot tries its moves on round.copy().")
            hangs = isinstance(error.__context__, Stuck)  # as well
            return replace(self.failure(reason, error.place), hangs=hangs)
        found = blame(error, [self.plugin])
        place = (found.file, found.line) if found.line else None
        return replace(self.failure(found.reason, place), stack=found.stack, hangs=found.hangs)
