"""Loads an entrant's bot, and puts its faults into words."""

import importlib
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from launcher.contract import hooks
from launcher.contract.bot import Bot
from launcher.contract.translation import _
from launcher.kit.tournament.following import Changed
from launcher.kit.tournament.matches import Entrant, Place
from launcher.kit.tournament.own_modules import OwnModules
from launcher.loading.blame import Stuck, blame
from launcher.loading.catalog import Catalog, Failure, Plugin
from launcher.loading.importing import HAND_IN, forget
from launcher.rounds.bots import function_of
from launcher.rounds.wiring import new_manager


def place_of(bot: Bot, plugin: Plugin) -> Place:
    """The first line of its function."""
    code: Any = getattr(function_of(bot), "__code__", None)
    return (code.co_filename, code.co_firstlineno) if code else (str(plugin.path), None)


class Entry:
    modules: AbstractContextManager[None] = nullcontext()  # around each decision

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
        return self._imported()

    def _imported(self) -> Bot:
        manager = new_manager(hooks)
        manager.register(importlib.import_module(self.plugin.module))
        return self._among(
            [bot for bots in manager.hook.borne_bots() for bot in bots], self.bot.game
        )

    def failure(self, reason: str, place: tuple[str, int] | None = None) -> Failure:
        """By default, at the first line of its function."""
        usual = self.entrant.handed_in or place_of(self.bot, self.plugin)
        return Failure(self.entrant.label, reason, *(place or usual))

    def blamed_for(self, error: BaseException) -> Failure:
        if isinstance(error, Changed):
            reason = _("It changes the round. A bot tries its moves on round.copy().")
            hangs = isinstance(error.__context__, Stuck)  # as well
            return replace(self.failure(reason, error.place), hangs=hangs)
        found = blame(error, [self.plugin])
        place = (found.file, found.line) if found.line else None
        return replace(self.failure(found.reason, place), stack=found.stack, hangs=found.hangs)


class HandedEntry(Entry):
    """Not in the catalog. It is imported in its first decision, where a fault is its own."""

    modules: OwnModules

    def __init__(self, catalog: Catalog, game: str, entrant: Entrant, path: Path) -> None:
        name = path.name.removesuffix(".py")
        self.entrant, self.plugin = entrant, Plugin(name, HAND_IN, f"plugins.{name}", path)
        self.bot = Bot(entrant.label, entrant.label, game, lambda _round, _seat: None)
        games = {catalog.plugin_of(one).name for one in catalog.games.values()}
        self.modules = OwnModules(path.parent, shared=games - {name})

    def fresh_bot(self) -> Bot:
        self.modules.forget()
        return self._imported()


def entry_of(catalog: Catalog, game: str, entrant: Entrant) -> Entry:
    if entrant.handed_in and entrant.path:
        return HandedEntry(catalog, game, entrant, entrant.path)
    return Entry(catalog, game, entrant)
