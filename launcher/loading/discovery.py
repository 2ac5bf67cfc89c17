"""Loads every plugin, in a fixed order. One that fails is listed, and the others load."""

import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from itertools import chain
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

import click
from pluggy import HookCaller

from launcher.contract import hooks
from launcher.contract.errors import UserError
from launcher.contract.game import Bot, Extension, Game
from launcher.contract.mode import Mode
from launcher.contract.translation import Phrase
from launcher.loading import importing, inspection
from launcher.loading.blame import blame
from launcher.loading.catalog import Catalog, Failure, Plugin, Registered, plugin_path
from launcher.loading.guard import PluginFailed, guard
from launcher.loading.hangs import Hangs
from launcher.loading.modules import make_package
from launcher.loading.namespaces import Namespace, Renamer, own_namespace, plugins_in
from launcher.loading.scripts import ask_for_games
from launcher.rounds.plugin_mistakes import PluginMistake
from launcher.rounds.wiring import declared_hooks, new_manager

T = TypeVar("T")
REPLACING = (importing.HAND_IN, importing.GIVEN)  # these take the place of their namesakes
REGISTERS_NOTHING = Phrase(
    "It registers nothing: it needs borne_games, borne_extensions or borne_bots."
)


def discover(
    folders: Mapping[Path, str],
    taken_commands: Collection[str] = (),
    hangs: Hangs | None = None,
    namespaces: Sequence[Namespace] = (),
) -> Catalog:
    """Load the bundled plugins, then those in `folders` (path: source), then the installed ones.

    A path whose source is GIVEN is one plugin, and no folder of them. Such a plugin, like a
    hand-in, comes last, and takes the place of whatever has one of its names. The hand-ins of a
    page, which are in `namespaces`, get names of their own instead. So does a script or a given
    plugin whose game has the name of a bundled one.
    """
    catalog, hangs = _find_plugins(folders), hangs or Hangs()
    catalog.found += [plugin for namespace in namespaces for plugin in plugins_in(namespace)]
    # What is no plugin comes last, since any plugin may answer for it.
    others = list(filter(importing.may_be_a_script, catalog.found))
    plugins = [plugin for plugin in catalog.found if plugin not in others]
    catalog.found = plugins + others
    misplaced = catalog.failures.copy()
    make_package(catalog)
    importing.alias_installed(catalog.found, hangs)
    for plugin in plugins:
        with _listing_failure(catalog, plugin):
            _load_plugin(plugin, catalog, taken_commands, hangs)
    for script in others:
        _try_as_script(script, catalog, hangs)
    for failure in misplaced:
        _try_scripts_inside(failure, catalog, hangs)
    for plugin in others:
        if not (plugin.run_by or _is_beside_a_handed_in_script(plugin, others)):
            with _listing_failure(catalog, plugin):
                if plugin.source == importing.GIVEN:  # it is not run, since it may be any program
                    raise UserError(REGISTERS_NOTHING)
                _load_plugin(plugin, catalog, taken_commands, hangs)
    # A plugin that is dropped takes its games with it, so others may then no longer fit.
    while _drop_misfits(catalog):
        pass
    return catalog


def _load_plugin(
    plugin: Plugin, catalog: Catalog, taken_commands: Collection[str], hangs: Hangs
) -> None:
    # Letter case does not tell settings files apart on Windows and macOS.
    first = next(other for other in catalog.found if other.name.lower() == plugin.name.lower())
    if first is not plugin:
        raise inspection.name_taken(plugin.name, first.path)
    module = importing.import_plugin(plugin, hangs)
    with hangs.startup_task(plugin, "register"):
        _register(plugin, module, catalog, taken_commands)


def _try_as_script(script: Plugin, catalog: Catalog, hangs: Hangs) -> None:
    with _listing_failure(catalog, script), hangs.startup_task(script, "answer"):
        if games := ask_for_games(script, catalog):
            _register_script(script, games, catalog)


def _try_scripts_inside(misplaced: Failure, catalog: Catalog, hangs: Hangs) -> None:
    """Load the scripts of a folder whose files lie too deep for a plugin. It is then no failure."""
    inside = importing.in_folder(Path(misplaced.file), "folder")
    for script in filter(importing.may_be_a_script, inside):
        if script.path not in [plugin.path for plugin in catalog.found]:
            _try_as_script(script, catalog, hangs)
            catalog.found += [script] if script.run_by else []
    loaded = [plugin.path for plugin in catalog.found]
    if inside and all(plugin.path in loaded for plugin in inside):
        catalog.failures.remove(misplaced)


def _is_beside_a_handed_in_script(plugin: Plugin, others: Sequence[Plugin]) -> bool:
    """Whether it is only one more file in a pupil's folder, whose work is a script."""
    scripts = [other for other in others if other.run_by and other.source == importing.HAND_IN]
    return plugin.source == importing.HAND_IN and bool(scripts)


def _register_script(script: Plugin, games: list[Game], catalog: Catalog) -> None:
    """Add a script to the catalog, under the name of its first game."""
    if not script.rename and any(catalog.is_bundled(game.name) for game in games):
        script.rename = Renamer(own_namespace(games, [])).rename
    if script.rename:
        games = list(map(script.rename, games))
    if script.source in REPLACING:
        _drop_namesakes(catalog, games)
    for game in games:
        inspection.check_part(game)
        if game.name in catalog.parts:
            owner = catalog.plugin_of(catalog.parts[game.name])
            raise inspection.name_taken(game.name, owner.path)
    name = games[0].name
    while name.lower() in map(str.lower, catalog.plugins):
        name += "_"
    script.name, script.module, script.parts = name, f"plugins.{name}", list(games)
    catalog.plugins[name] = script
    catalog.parts |= {game.name: game for game in games}


def _find_plugins(folders: Mapping[Path, str]) -> Catalog:
    """Make a catalog that lists the plugins, none of which is loaded yet."""
    sources = {importing.BUNDLED: "bundled"}
    for folder, source in folders.items():
        if source != importing.GIVEN:
            sources.setdefault(folder.absolute(), source)
    given = [plugin_path(path) for path, source in folders.items() if source == importing.GIVEN]
    hand_ins = [folder for folder, source in sources.items() if source == importing.HAND_IN]
    others = {folder: source for folder, source in sources.items() if folder not in hand_ins}

    found: list[Plugin] = []
    misplaced: list[Failure] = []
    for folder, source in others.items():
        found += importing.in_folder(folder, source)
        misplaced += importing.misplaced(folder)
    found += importing.in_entry_points()
    handed_in = [plugin for folder in hand_ins for plugin in importing.in_hand_in(folder)]
    for path in dict.fromkeys(filter(Path.exists, given)):
        found = [plugin for plugin in found if plugin.path != path]
        handed_in.append(importing.at_path(path, found + handed_in))
    replaced = {
        plugin.name.lower() for plugin in handed_in if not importing.may_be_a_script(plugin)
    }

    catalog = Catalog()
    # Python looks for a bundled plugin in this order, and a script may have its name.
    catalog.folders = list(dict.fromkeys([importing.BUNDLED, *hand_ins, *others]))
    catalog.found = [plugin for plugin in found if plugin.name.lower() not in replaced] + handed_in
    catalog.failures = [failure for failure in misplaced if failure.plugin.lower() not in replaced]
    return catalog


@contextmanager
def _listing_failure(catalog: Catalog, plugin: Plugin) -> Iterator[None]:
    """Guard a step of a plugin's loading. If it fails, drop the plugin and list its failure."""
    try:
        # What a plugin prints must not spoil the output of --json.
        with redirect_stdout(sys.stderr), guard([plugin], blame_all=True):
            yield
    except PluginFailed as error:
        if catalog.plugins.get(plugin.name) is plugin:
            _drop(catalog, plugin)
        catalog.failures.append(_missing_game(error.original, plugin) or error.failure)


def _missing_game(error: BaseException, plugin: Plugin) -> Failure | None:
    """If the error is that `plugins.<game>` cannot be imported, say that the game is missing."""
    if isinstance(error, ModuleNotFoundError):
        package, _dot, game = (error.name or "").rpartition(".")
        if package == "plugins":
            plainer = inspection.missing_game(game).with_traceback(error.__traceback__)
            return blame(plainer, [plugin])
    return None


def _drop(catalog: Catalog, plugin: Plugin) -> None:
    del catalog.plugins[plugin.name]
    for part in plugin.parts:
        del catalog.parts[part.name]
    catalog.modes = [mode for mode in catalog.modes if mode not in plugin.modes]
    catalog.bots = [bot for bot in catalog.bots if bot not in plugin.bots]


def _drop_namesakes(catalog: Catalog, handed_in: Iterable[Registered]) -> None:
    """Take out the namesakes of what a hand-in brings. A game goes with its whole plugin."""
    taken = set(map(_full_name, handed_in))
    for plugin in list(catalog.plugins.values()):
        if plugin.source in REPLACING:
            continue
        if any(isinstance(part, Game) and _full_name(part) in taken for part in plugin.parts):
            _drop(catalog, plugin)
            continue
        lists: list[list[Any]] = [plugin.parts, plugin.modes, plugin.bots, plugin.commands]
        for items in lists:
            items[:] = [item for item in items if _full_name(item) not in taken]
    plugins = catalog.plugins.values()
    catalog.parts = {part.name: part for plugin in plugins for part in plugin.parts}
    catalog.modes = [mode for plugin in plugins for mode in plugin.modes]
    catalog.bots = [bot for plugin in plugins for bot in plugin.bots]


def _full_name(item: Registered) -> str:
    """Give a name that two things only share if they cannot both be loaded."""
    if isinstance(item, Mode | Bot):
        return f"{type(item).__name__} {item.game} {item.name}"
    return f"command {item.name}" if isinstance(item, click.Command) else f"part {item.name}"


def _register(
    plugin: Plugin, module: ModuleType, catalog: Catalog, taken_commands: Collection[str]
) -> None:
    """Call a plugin's hooks, check what they give, and add it to the catalog."""
    manager = new_manager(hooks)
    for holder in reversed(importing.hook_holders(module)):  # pluggy calls the last one first
        inspection.check_hooks(holder, declared_hooks(hooks))
        manager.register(holder)
    games = _answers(manager.hook.borne_games, Game)
    extensions = _answers(manager.hook.borne_extensions, Extension)
    modes = _answers(manager.hook.borne_modes, Mode)
    bots = _answers(manager.hook.borne_bots, Bot)
    commands = _answers(manager.hook.borne_commands, click.Command)
    if plugin.source == importing.GIVEN and any(catalog.is_bundled(game.name) for game in games):
        # Under the same name, it would spoil the bundled game's scores, saves and memory.
        plugin.rename = Renamer(own_namespace([*games, *extensions], modes)).rename
    if plugin.rename:
        lists: list[list[Any]] = [games, extensions, modes, bots]
        for items in lists:
            items[:] = map(plugin.rename, items)
    if plugin.ending:  # a page runs no command, and two pupils' may have the same name
        commands = [click.Command(f"{command.name}{plugin.ending}") for command in commands]
    parts: dict[str, Game | Extension] = {}
    answers: dict[HookCaller, Iterable[Game | Extension]] = {
        manager.hook.borne_games: games,
        manager.hook.borne_extensions: extensions,
        # Several modes may share an extension: the dictionary keeps it once.
        manager.hook.borne_modes: dict.fromkeys(
            extension for mode in modes for extension in mode.own_extensions
        ),
    }
    _drop_bundled_bots_named_like(bots, catalog)
    if plugin.source in REPLACING:
        _drop_namesakes(catalog, chain(*answers.values(), modes, bots, commands))
    for hook, answer in answers.items():
        for part in answer:
            with _pointing_at(_function_of(hook)):
                inspection.check_part(part)
                if part.name in parts:
                    raise inspection.name_taken(part.name, plugin.name)
                if part.name in catalog.parts:
                    owner = catalog.plugin_of(catalog.parts[part.name])
                    raise inspection.name_taken(part.name, owner.name)
            parts[part.name] = part
    for command in commands:
        if command.name in taken_commands or command.name in catalog.commands:
            with _pointing_at(_function_of(manager.hook.borne_commands)):
                raise inspection.name_taken(str(command.name), Phrase("another command"))
    if manager.hook.borne_games_in.get_hookimpls():
        plugin.games_in = manager.hook.borne_games_in
    if manager.hook.borne_templates.get_hookimpls():
        plugin.templates = manager.hook.borne_templates
    if not (parts or commands or modes or bots or plugin.games_in or plugin.templates):
        raise UserError(REGISTERS_NOTHING)
    plugin.parts, plugin.commands = list(parts.values()), commands
    plugin.modes, plugin.bots = modes, bots
    catalog.bots += bots
    catalog.modes += modes
    catalog.plugins[plugin.name] = plugin
    catalog.parts |= parts


def _drop_bundled_bots_named_like(bots: Sequence[Bot], catalog: Catalog) -> None:
    """Let these bots keep their names, which a later release may give to a bundled bot."""
    names = {(bot.game, bot.name) for bot in bots}
    for bot in [bot for bot in catalog.bots if (bot.game, bot.name) in names]:
        if (owner := catalog.plugin_of(bot)).source == "bundled":
            owner.bots = [other for other in owner.bots if other is not bot]
            catalog.bots.remove(bot)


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


def _drop_misfits(catalog: Catalog) -> bool:
    """Drop each plugin whose extensions, modes or bots do not fit. Gives whether any was."""
    failures_before = len(catalog.failures)
    for plugin in list(catalog.plugins.values()):
        module = sys.modules.get(plugin.module)
        with _listing_failure(catalog, plugin):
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
    return len(catalog.failures) > failures_before
