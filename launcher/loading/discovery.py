"""Loads every plugin, in a fixed order. One that fails is listed, and the others load."""

import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from launcher.contract.errors import UserError
from launcher.loading import importing, inspection
from launcher.loading.blame import blame
from launcher.loading.catalog import Catalog, Failure, Plugin, plugin_path
from launcher.loading.guard import PluginFailed, guard
from launcher.loading.hangs import Hangs
from launcher.loading.modules import BUNDLED, make_package
from launcher.loading.namespaces import Namespace, plugins_in
from launcher.loading.registering import REGISTERS_NOTHING, check_fit, register, register_script
from launcher.loading.scripts import ask_for_games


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
        if not (plugin.is_script or _is_beside_a_handed_in_script(plugin, others)):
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
        register(plugin, module, catalog, taken_commands)


def _try_as_script(script: Plugin, catalog: Catalog, hangs: Hangs) -> None:
    """Ask the plugins that run scripts about a file or a folder, and add the games they give."""
    with _listing_failure(catalog, script), hangs.startup_task(script, "answer"):
        if games := ask_for_games(script, catalog):
            register_script(script, games, catalog)


def _try_scripts_inside(misplaced: Failure, catalog: Catalog, hangs: Hangs) -> None:
    """Load the scripts of a folder whose files lie too deep for a plugin. It is then no failure."""
    inside = importing.in_folder(Path(misplaced.file), "folder")
    for script in filter(importing.may_be_a_script, inside):
        if script.path not in [plugin.path for plugin in catalog.found]:
            _try_as_script(script, catalog, hangs)
            catalog.found += [script] if script.is_script else []
    loaded = [plugin.path for plugin in catalog.found]
    if inside and all(plugin.path in loaded for plugin in inside):
        catalog.failures.remove(misplaced)


def _is_beside_a_handed_in_script(plugin: Plugin, others: Sequence[Plugin]) -> bool:
    """Whether it is only one more file in a pupil's folder, whose work is a script."""
    handed_in = [other for other in others if other.source == importing.HAND_IN]
    return plugin in handed_in and any(other.is_script for other in handed_in)


def _find_plugins(folders: Mapping[Path, str]) -> Catalog:
    """Make a catalog that lists the plugins, none of which is loaded yet."""
    sources = {BUNDLED: "bundled"}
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
    catalog.folders = list(dict.fromkeys([BUNDLED, *hand_ins, *others]))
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
            catalog.drop(plugin)
        plugin.failure = _missing_game(error.original, plugin) or error.failure
        catalog.failures.append(plugin.failure)


def _missing_game(error: BaseException, plugin: Plugin) -> Failure | None:
    """If the error is that `plugins.<game>` cannot be imported, say that the game is missing."""
    if isinstance(error, ModuleNotFoundError):
        package, _dot, game = (error.name or "").rpartition(".")
        if package == "plugins":
            plainer = inspection.missing_game(game).with_traceback(error.__traceback__)
            return blame(plainer, [plugin])
    return None


def _drop_misfits(catalog: Catalog) -> bool:
    """Drop each plugin whose extensions, modes or bots do not fit. Gives whether any was."""
    failures_before = len(catalog.failures)
    for plugin in list(catalog.plugins.values()):
        with _listing_failure(catalog, plugin):
            check_fit(plugin, catalog)
    return len(catalog.failures) > failures_before
