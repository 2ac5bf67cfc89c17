"""Loads an entrant's bot afresh for each round, and reports its faults under the entrant's name."""

import importlib
import sys
from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from types import ModuleType
from typing import Any

from msgspec.structs import replace

from launcher.contract import hooks
from launcher.contract.game import Bot
from launcher.kit.fingerprint import Location
from launcher.kit.tournament.matches import Entrant
from launcher.loading.catalog import Catalog, Failure, Plugin
from launcher.loading.importing import HAND_IN, forget
from launcher.rounds.bots import function_of
from launcher.rounds.wiring import new_manager


def load_bot(catalog: Catalog, game: str, entrant: Entrant) -> "LoadedBot":
    """Find an entrant's bot, in the catalog or in a hand-in."""
    if entrant.handed_in and entrant.path:
        return HandedInBot(catalog, game, entrant, entrant.path)
    return LoadedBot(catalog, game, entrant)


def first_line_of(bot: Bot, plugin: Plugin) -> Location:
    """Give the file and the line where a bot's function begins."""
    code: Any = getattr(function_of(bot), "__code__", None)
    return (code.co_filename, code.co_firstlineno) if code else (str(plugin.path), None)


class LoadedBot:
    """An entrant's bot, with the plugin that it comes from."""

    modules: AbstractContextManager[None] = nullcontext()  # entered around each decision

    def __init__(self, catalog: Catalog, game: str, entrant: Entrant) -> None:
        self.entrant = entrant
        plugins_by_path = {plugin.path: plugin for plugin in catalog.plugins.values()}
        self.plugin = plugins_by_path[entrant.path]
        self.bot = self._pick_from(self.plugin.bots, game)

    def fresh_bot(self) -> Bot:
        """Import the bot again, so that what it keeps in its modules does not outlive a round.

        A plugin that also has rules is left alone: the round holds objects of its classes.
        """
        if self.plugin.parts or self.plugin.modes:
            return self.bot
        forget(self.plugin.module)
        return self._import_bot()

    def failure(self, reason: str, location: Location | None, hangs: bool) -> Failure:
        """Describe a fault. Without a location, it is put at the first line of the function."""
        location = location or self.entrant.handed_in or first_line_of(self.bot, self.plugin)
        return Failure(self.entrant.label, reason, *location, hangs=hangs)

    def _import_bot(self) -> Bot:
        manager = new_manager(hooks)
        manager.register(importlib.import_module(self.plugin.module))
        bots = [bot for answer in manager.hook.borne_bots() for bot in answer]
        return self._pick_from(bots, self.bot.game)

    def _pick_from(self, bots: list[Bot], game: str) -> Bot:
        """Give the entrant's own bot, renamed to the entrant's label."""
        bots_by_name = {bot.name: bot for bot in bots if bot.game == game}
        return replace(bots_by_name[self.entrant.bot], name=self.entrant.label)


class HandedInBot(LoadedBot):
    """A bot that the catalog does not have.

    It is only imported in its first decision, where a fault counts as its own. Until then, `bot`
    is a placeholder that takes the seat.
    """

    modules: "HandInModules"

    def __init__(self, catalog: Catalog, game: str, entrant: Entrant, path: Path) -> None:
        name = path.name.removesuffix(".py")
        self.entrant = entrant
        self.plugin = Plugin(name, HAND_IN, f"plugins.{name}", path)
        self.bot = Bot(entrant.label, entrant.label, game, lambda _round, _seat: None)
        game_plugins = {catalog.plugin_of(known).name for known in catalog.games.values()}
        self.modules = HandInModules(path.parent, shared=game_plugins - {name})

    def fresh_bot(self) -> Bot:
        self.modules.forget()
        return self._import_bot()


class HandInModules:
    """Lets hand-ins whose modules have the same names play in one process.

    Inside a `with` block, `plugins.<name>` is the module in this hand-in's folder, if it has one.
    """

    def __init__(self, folder: Path, shared: Collection[str]) -> None:
        """The plugins named in `shared` stay the same for everyone."""
        self._folder = folder
        self._common_package = sys.modules["plugins"]
        self._names = {"plugins"}
        for file in folder.rglob("*.py"):
            module = file.relative_to(folder).with_suffix("")
            if module.parts[0] not in shared:
                for path in (module, *module.parents):
                    self._names.add(".".join(["plugins", *path.parts]))
        self._set_aside = {"plugins": self._new_package()}

    def __enter__(self) -> None:
        self._swap()

    def __exit__(self, *_error: object) -> None:
        self._swap()

    def forget(self) -> None:
        """Make the next import read the hand-in's modules again. Call it inside the block."""
        for name in self._names:
            sys.modules.pop(name, None)
        sys.modules["plugins"] = self._new_package()

    def _new_package(self) -> ModuleType:
        """Make a `plugins` package that looks in the hand-in's folder first."""
        package = ModuleType("plugins")
        for name, value in vars(self._common_package).items():
            if f"plugins.{name}" not in self._names:
                setattr(package, name, value)
        package.__path__ = [str(self._folder), *self._common_package.__path__]
        return package

    def _swap(self) -> None:
        """Exchange the modules in `sys.modules` with those that are set aside."""
        leaving = {name: sys.modules.pop(name) for name in self._names if name in sys.modules}
        sys.modules.update(self._set_aside)
        self._set_aside = leaving
