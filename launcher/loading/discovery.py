"""Loads every plugin, in a fixed order. One that fails is listed, and the others load."""

import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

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
    """The bundled plugins, then those in `folders` (path: source), then the installed ones.

    A hand-in comes last, and takes the place of whatever has one of its names.
    """
    sources = {importing.BUNDLED: "bundled"}
    for folder, source in folders.items():
        sources.setdefault(folder.absolute(), source)
    handed_in = [folder for folder, source in sources.items() if source == importing.HAND_IN]
    others = {folder: source for folder, source in sources.items() if folder not in handed_in}
    importing.make_package([*handed_in, *others])
    catalog, hangs = Catalog(), hangs or Hangs()
    for folder, source in others.items():
        catalog.found += importing.in_folder(folder, source)
        catalog.failures += importing.misplaced(folder)
    catalog.found += importing.in_entry_points()
    own = [plugin for folder in handed_in for plugin in importing.in_hand_in(folder)]
    replaced = {plugin.name.lower() for plugin in own}
    catalog.found = [one for one in catalog.found if one.name.lower() not in replaced] + own
    catalog.failures = [one for one in catalog.failures if one.plugin.lower() not in replaced]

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
            _drop(catalog, plugin)
        name = error.name or "" if isinstance(error, ModuleNotFoundError) else ""
        if name.startswith("plugins.") and name.count(".") == 1:
            error = inspection.missing_game(name[8:]).with_traceback(error.__traceback__)
        catalog.failures.append(blame(error, [plugin]))


def _drop(catalog: Catalog, plugin: Plugin) -> None:
    del catalog.plugins[plugin.name]
    for part in plugin.parts:
        del catalog.parts[part.name]
    catalog.modes = [mode for mode in catalog.modes if mode not in plugin.modes]
    catalog.bots = [bot for bot in catalog.bots if bot not in plugin.bots]


def _make_way(
    catalog: Catalog, new: Iterable[Game | Extension | Mode | Bot | click.Command]
) -> None:
    """Take out the namesakes of what a hand-in brings. A game goes with its whole plugin."""
    taken = set(map(_full_name, new))
    for plugin in [one for one in catalog.plugins.values() if one.source != importing.HAND_IN]:
        if any(isinstance(part, Game) and _full_name(part) in taken for part in plugin.parts):
            _drop(catalog, plugin)
            continue
        lists: list[list[Any]] = [plugin.parts, plugin.modes, plugin.bots, plugin.commands]
        for own in lists:
            own[:] = [one for one in own if _full_name(one) not in taken]
    plugins = catalog.plugins.values()
    catalog.parts = {part.name: part for plugin in plugins for part in plugin.parts}
    catalog.modes = [mode for plugin in plugins for mode in plugin.modes]
    catalog.bots = [bot for plugin in plugins for bot in plugin.bots]


def _full_name(one: Game | Extension | Mode | Bot | click.Command) -> str:
    if isinstance(one, Mode | Bot):
        return f"{type(one).__name__} {one.game} {one.name}"
    return f"command {one.name}" if isinstance(one, click.Command) else f"part {one.name}"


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
    commands = _answers(manager.hook.borne_commands, click.Command)
    bots = _answers(manager.hook.borne_bots, Bot)
    if plugin.source == importing.HAND_IN:
        _make_way(catalog, chain(*answers.values(), modes, bots, commands))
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
    for command in commands:
        if command.name in taken_commands or command.name in catalog.commands:
            with _pointing_at(_function(manager.hook.borne_commands)):
                raise inspection.name_taken(str(command.name), Phrase("another command"))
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
