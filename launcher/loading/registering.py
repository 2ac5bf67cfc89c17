"""Calls a plugin's hooks, checks what they give, and adds it to the catalog."""

import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any, TypeVar

import click
from pluggy import HookCaller

from launcher.contract import hooks
from launcher.contract.errors import UserError
from launcher.contract.game import Bot, Extension, Game
from launcher.contract.mode import Mode
from launcher.contract.translation import Phrase
from launcher.loading import inspection
from launcher.loading.catalog import Catalog, Plugin, Registered
from launcher.loading.importing import GIVEN, HAND_IN, hook_holders
from launcher.loading.namespaces import Renamer, own_namespace
from launcher.rounds.plugin_mistakes import PluginMistake
from launcher.rounds.wiring import declared_hooks, new_manager

T = TypeVar("T")
REPLACING = (HAND_IN, GIVEN)  # the plugins from these sources take the place of their namesakes
REGISTERS_NOTHING = Phrase(
    "It registers nothing: it needs borne_games, borne_extensions or borne_bots."
)


def register(
    plugin: Plugin, module: ModuleType, catalog: Catalog, taken_commands: Collection[str]
) -> None:
    """Add a plugin to the catalog, once its module has been imported."""
    hook = _hooks_in(module)
    games = _answers(hook.borne_games, Game)
    extensions = _answers(hook.borne_extensions, Extension)
    modes = _answers(hook.borne_modes, Mode)
    bots = _answers(hook.borne_bots, Bot)
    commands = _answers(hook.borne_commands, click.Command)

    if plugin.source == GIVEN and any(catalog.is_bundled(game.name) for game in games):
        # Under the same name, it would spoil the bundled game's scores, saves and memory.
        plugin.rename = Renamer(own_namespace([*games, *extensions], modes)).rename
    if rename := plugin.rename:
        games, extensions = list(map(rename, games)), list(map(rename, extensions))
        modes, bots = list(map(rename, modes)), list(map(rename, bots))
    if plugin.ending:  # a page runs no command, and two pupils' may have the same name
        commands = [click.Command(f"{command.name}{plugin.ending}") for command in commands]
    # Several modes may share an extension: the dictionary keeps it once.
    of_modes = dict.fromkeys(extension for mode in modes for extension in mode.own_extensions)

    _drop_bundled_bots_named_like(bots, catalog)
    if plugin.source in REPLACING:
        _drop_namesakes([*games, *extensions, *of_modes, *modes, *bots, *commands], catalog)
    parts = _checked_parts(
        {hook.borne_games: games, hook.borne_extensions: extensions, hook.borne_modes: of_modes},
        plugin,
        catalog,
    )
    for command in commands:
        if command.name in taken_commands or command.name in catalog.commands:
            error = inspection.name_taken(str(command.name), Phrase("another command"))
            raise PluginMistake(error, _function_of(hook.borne_commands))

    if hook.borne_games_in.get_hookimpls():
        plugin.games_in = hook.borne_games_in
    if hook.borne_templates.get_hookimpls():
        plugin.templates = hook.borne_templates
    if not (parts or commands or modes or bots or plugin.games_in or plugin.templates):
        raise UserError(REGISTERS_NOTHING)
    plugin.parts, plugin.modes, plugin.bots, plugin.commands = parts, modes, bots, commands
    catalog.add(plugin)


def register_script(script: Plugin, games: list[Game], catalog: Catalog) -> None:
    """Add a script to the catalog, under the name of its first game."""
    if not script.rename and any(catalog.is_bundled(game.name) for game in games):
        script.rename = Renamer(own_namespace(games, [])).rename
    if script.rename:
        games = list(map(script.rename, games))
    if script.source in REPLACING:
        _drop_namesakes(games, catalog)
    for game in games:
        inspection.check_part(game)
        if game.name in catalog.parts:
            raise inspection.name_taken(game.name, catalog.plugin_of(game).path)
    name = games[0].name
    while name.lower() in map(str.lower, catalog.plugins):
        name += "_"
    script.name, script.module, script.parts = name, f"plugins.{name}", list(games)
    catalog.add(script)


def check_fit(plugin: Plugin, catalog: Catalog) -> None:
    """Check that a plugin's extensions, modes and bots fit their games, once all have loaded."""
    module = sys.modules.get(plugin.module)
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


def _hooks_in(module: ModuleType) -> Any:
    """Give the object on which one plugin's hooks are called."""
    manager = new_manager(hooks)
    for holder in reversed(hook_holders(module)):  # pluggy calls the last one first
        inspection.check_hooks(holder, declared_hooks(hooks))
        manager.register(holder)
    return manager.hook


def _checked_parts(
    answers: dict[HookCaller, Iterable[Game | Extension]], plugin: Plugin, catalog: Catalog
) -> list[Game | Extension]:
    """List the games and the extensions that the hooks have given. Each needs a free name."""
    parts: dict[str, Game | Extension] = {}
    for hook, answer in answers.items():
        for part in answer:
            with _pointing_at(_function_of(hook)):
                inspection.check_part(part)
                if part.name in parts:
                    raise inspection.name_taken(part.name, plugin.name)
                if part.name in catalog.parts:
                    raise inspection.name_taken(part.name, catalog.plugin_of(part).name)
            parts[part.name] = part
    return list(parts.values())


def _answers(hook: HookCaller, kind: type[T]) -> list[T]:
    """Call a plugin's hook, if it has one, and give the list that it returns."""
    if not hook.get_hookimpls():
        return []
    answers = hook()  # pluggy leaves out an answer of None
    if not answers or not all(_is_list_of(kind, answer) for answer in answers):
        message = Phrase("{name} must return a list of {kind}.")
        raise PluginMistake(message.format(name=hook.name, kind=kind.__name__), _function_of(hook))
    return [item for answer in answers for item in answer]


def _is_list_of(kind: type, answer: object) -> bool:
    return isinstance(answer, list | tuple) and all(isinstance(item, kind) for item in answer)


def _function_of(hook: HookCaller) -> object:
    return hook.get_hookimpls()[0].function


@contextmanager
def _pointing_at(hook: object) -> Iterator[None]:
    """Report what the block finds wrong with a hook's answer at the first line of that hook."""
    try:
        yield
    except PluginMistake:  # it already names a better line
        raise
    except (UserError, ValueError, TypeError, AttributeError) as error:
        raise PluginMistake(error, hook) from None


# Namesakes


def _drop_namesakes(handed_in: Iterable[Registered], catalog: Catalog) -> None:
    """Take out the namesakes of what a hand-in brings. A game goes with its whole plugin."""
    taken = set(map(_full_name, handed_in))
    for plugin in list(catalog.plugins.values()):
        if plugin.source in REPLACING:
            continue
        if any(isinstance(part, Game) and _full_name(part) in taken for part in plugin.parts):
            catalog.drop(plugin)
        else:
            catalog.take_from(plugin, lambda item: _full_name(item) in taken)


def _drop_bundled_bots_named_like(bots: Iterable[Bot], catalog: Catalog) -> None:
    """Let these bots keep their names, which a later release may give to a bundled bot."""
    taken = set(map(_full_name, bots))
    for bot in catalog.bots.copy():
        if _full_name(bot) in taken and (owner := catalog.plugin_of(bot)).source == "bundled":
            catalog.take_from(owner, lambda item: _full_name(item) in taken)


def _full_name(item: Registered) -> str:
    """Give a name that two things only share if they cannot both be loaded."""
    if isinstance(item, Mode | Bot):
        return f"{type(item).__name__} {item.game} {item.name}"
    return f"command {item.name}" if isinstance(item, click.Command) else f"part {item.name}"
