"""Scripts: files and folders that are no plugins, and whose games another plugin gives."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from launcher.contract.game import Game
from launcher.contract.translation import Phrase
from launcher.loading.catalog import Catalog, Plugin
from launcher.loading.guard import PluginFailed, guard
from launcher.loading.importing import HAND_IN, may_be_a_script
from launcher.rounds.plugin_mistakes import PluginMistake

MAIN = "main.py"  # a script of this name may be named after its folder, so copies keep that name


def ask_for_games(script: Plugin, catalog: Catalog) -> list[Game]:
    """Give the games that a plugin finds in a file or a folder, and note who that is."""
    for runner in runners_in(catalog):
        assert runner.games_in
        script.run_by = runner  # from now on, since the hook may raise the script's own mistake
        match runner.games_in(path=script.path):  # pluggy leaves out an answer of None
            case [] | [[]]:
                continue
            case [[*games]] if all(isinstance(game, Game) for game in games):
                return games
        message = Phrase("{name} must return a list of {kind}.")
        hook = runner.games_in.get_hookimpls()[0].function
        raise PluginMistake(message.format(name="borne_games_in", kind="Game"), hook)
    script.run_by = None
    return []


def runners_in(catalog: Catalog) -> Iterator[Plugin]:
    """Give the plugins that run scripts. A user's own comes before a bundled one."""
    return (plugin for plugin in reversed(catalog.plugins.values()) if plugin.games_in)


def script_at(path: Path, catalog: Catalog) -> Plugin | None:
    """Give the script at a path, if it is one. It is neither run nor added to the catalog."""
    script = Plugin(path.name, HAND_IN, "", path)
    if may_be_a_script(script):
        # Loading it will fail in the same way, and say why.
        with suppress(PluginFailed), guard([script], blame_all=True):
            script.parts += ask_for_games(script, catalog)
    return script if script.is_script else None
