"""Loads every plugin, in a fixed order. One that fails is listed, and the others load."""

import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import TypeVar

import click
from pluggy import HookCaller

from launcher.contract import hooks
from launcher.contract.bot import Bot
from launcher.contract.errors import UserError
from launcher.contract.game import Extension, Game
from launcher.contract.mode import Mode
from launcher.contract.translation import Phrase
from launcher.loading import importing, inspection
from launcher.loading.blame import PLUGIN_ERRORS, blame
from launcher.loading.catalog import Catalog, Plugin
from launcher.loading.hangs import Hangs
from launcher.rounds.faults import Fault
from launcher.rounds.wiring import declared_hooks, new_manager

T = TypeVar("T")


def discover(
    folders: Mapping[Path, str], taken_commands: Collection[str] = (), hangs: Hangs | None = None
) -> Catalog:
    """The bundled plugins, then those in `folders` (path: source), then the installed ones."""
    sources = {importing.BUNDLED: "bundled"}
    for folder, source in folders.items():
        sources.setdefault(folder.absolute(), source)
    importing.make_package(sources)
    catalog, hangs = Catalog(), hangs or Hangs()
    for folder, source in sources.items():
        catalog.found += importing.in_folder(folder, source)
        catalog.failures += importing.misplaced(folder)
    catalog.found += importing.in_entry_points()

    importing.alias_installed(catalog.found, hangs)

    names: dict[str, Plugin] = {}
    for plugin in catalog.found:
        with _guarded(catalog, plugin):
            # Letter case does not tell settings files apart on Windows and macOS.
            if (first := names.setdefault(plugin.name.lower(), plugin)) is not plugin:
                raise inspection.name_taken(plugin.name, first.path)
            module = importing.import_plugin(plugin, hangs)
            with hangs.guard(plugin, "register"):
                _register(plugin, module, catalog, taken_commands)
    while not _extensions_fit(catalog):  # a plugin that is dropped takes its games with it
        pass
    return catalog


@contextmanager
def _guarded(catalog: Catalog, plugin: Plugin) -> Iterator[None]:
    try:
        with redirect_stdout(sys.stderr):  # a plugin's print() must not spoil --json
            yield
    except PLUGIN_ERRORS as error:
        if catalog.plugins.get(plugin.name) is plugin:
            del catalog.plugins[plugin.name]
            for part in plugin.parts:
                del catalog.parts[part.name]
            catalog.modes = [mode for mode in catalog.modes if mode not in plugin.modes]
            catalog.bots = [bot for bot in catalog.bots if bot not in plugin.bots]
        name = error.name or "" if isinstance(error, ModuleNotFoundError) else ""
        if name.startswith("plugins.") and name.count(".") == 1:
            error = inspection.missing_game(name[8:]).with_traceback(error.__traceback__)
        catalog.failures.append(blame(error, [plugin]))


def _register(
    plugin: Plugin, module: object, catalog: Catalog, taken_commands: Collection[str]
) -> None:
    inspection.check_hooks(module, declared_hooks(hooks))
    manager = new_manager(hooks)
    manager.register(module)
    parts: dict[str, Game | Extension] = {}
    modes = _answers(manager.hook.borne_modes, Mode)
    answers: dict[HookCaller, Iterable[Game | Extension]] = {
        manager.hook.borne_games: _answers(manager.hook.borne_games, Game),
        manager.hook.borne_extensions: _answers(manager.hook.borne_extensions, Extension),
        # Several modes may share one.
        manager.hook.borne_modes: dict.fromkeys(
            one for mode in modes for one in mode.own_extensions
        ),
    }
    for hook, answer in answers.items():
        for part in answer:
            with _pointing_at(_function(hook)):
                inspection.check_part(part)
                if part.name in parts:
                    raise inspection.name_taken(part.name, plugin.name)
                if part.name in catalog.parts:
                    raise inspection.name_taken(
                        part.name, catalog.plugin_of(catalog.parts[part.name]).name
                    )
            parts[part.name] = part
    commands = _answers(manager.hook.borne_commands, click.Command)
    for command in commands:
        if command.name in taken_commands or command.name in catalog.commands:
            with _pointing_at(_function(manager.hook.borne_commands)):
                raise inspection.name_taken(str(command.name), Phrase("another command"))
    bots = _answers(manager.hook.borne_bots, Bot)
    if not (parts or commands or modes or bots):
        raise UserError(
            Phrase("It registers nothing: it needs borne_games, borne_extensions or borne_bots.")
        )
    plugin.parts, plugin.commands = list(parts.values()), commands
    plugin.modes, plugin.bots = modes, bots
    catalog.bots += bots
    catalog.modes += modes
    catalog.plugins[plugin.name] = plugin
    catalog.parts |= parts


def _answers(hook: HookCaller, kind: type[T]) -> list[T]:
    answers = hook()  # pluggy leaves out None
    is_list = [
        isinstance(one, list | tuple) and all(isinstance(x, kind) for x in one) for one in answers
    ]
    if hook.get_hookimpls() and not (answers and all(is_list)):
        message = Phrase("{name} must return a list of {kind}.")
        raise Fault(message.format(name=hook.name, kind=kind.__name__), _function(hook))
    return [one for answer in answers for one in answer]


def _function(hook: HookCaller) -> object:
    return hook.get_hookimpls()[0].function


@contextmanager
def _pointing_at(hook: object) -> Iterator[None]:
    """What is wrong with a hook's answer is reported at the line of that hook."""
    try:
        yield
    except Fault:  # it knows a better line
        raise
    except (UserError, ValueError, TypeError, AttributeError) as error:
        raise Fault(error, hook) from None


def _extensions_fit(catalog: Catalog) -> bool:
    failures = len(catalog.failures)
    for plugin in list(catalog.plugins.values()):
        module = sys.modules.get(plugin.module)
        with _guarded(catalog, plugin):
            with _pointing_at(getattr(module, "borne_extensions", None)):
                for part in plugin.parts:
                    if isinstance(part, Extension):
                        inspection.check_extension(part, catalog)
            with _pointing_at(getattr(module, "borne_modes", None)):
                for mode in plugin.modes:
                    inspection.check_mode(mode, catalog)
            with _pointing_at(getattr(module, "borne_bots", None)):
                for bot in plugin.bots:
                    inspection.check_bot(bot, catalog)
    return len(catalog.failures) == failures
