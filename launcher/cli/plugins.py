import click
import msgspec

from launcher.cli.output import json_option, say, say_json, say_table
from launcher.contract.game import Extension, Game
from launcher.contract.mode import Mode, players_in
from launcher.contract.translation import _
from launcher.host.progress import Progress
from launcher.host.session import Session


@click.command()
@json_option
@click.pass_obj
def plugins(session: Session, as_json: bool) -> None:
    """List the games, extensions and bots, and the plugins that failed."""
    catalog = session.catalog
    parts = [
        {
            "name": part.name,
            "title": part.translate(part.title),
            "extends": part.game if isinstance(part, Extension) else None,
            "enabled": session.preferences.enabled(part),
            "plugin": plugin.name,
            "source": plugin.source,
            "path": plugin.path,
        }
        for plugin in catalog.plugins.values()
        for part in plugin.parts
        if not catalog.owner_of(part)
    ]
    modes = [
        _mode(session, game, mode)
        for game in catalog.games.values()
        for mode in catalog.modes_of(game)
    ]
    bots = [
        {
            "name": bot.name,
            "title": bot.translate(bot.title),
            "game": bot.game,
            "modes": list(bot.modes),
            "plugin": catalog.plugin_of(bot).name,
        }
        for bot in catalog.bots
    ]
    games = [part for part in parts if not part["extends"]]
    extensions = [part for part in parts if part["extends"]]
    if as_json:
        failures = [
            {
                "plugin": one.plugin,
                "reason": one.reason,
                "file": one.file,
                "line": one.line,
                "stack": msgspec.to_builtins(one.stack),
            }
            for one in catalog.failures
        ]
        found = {"games": games, "extensions": extensions, "modes": modes, "bots": bots}
        say_json(found | {"failures": failures})
        return
    rows = [
        [
            part["name"],
            _("extends {game}").format(game=part["extends"]) if part["extends"] else _("game"),
            _("on") if part["enabled"] else _("off"),
            _("bundled") if part["source"] == "bundled" else part["path"],
        ]
        for part in games + extensions
    ]
    say_table(rows)
    for game in catalog.games.values():
        if names := ", ".join(_with_players(game, mode) for mode in catalog.modes_of(game)):
            say(_("Modes of {game}: {names}").format(game=game.name, names=names))
        if names := ", ".join(catalog.bots_of(game.name)):
            say(_("Bots of {game}: {names}").format(game=game.name, names=names))
    for failure in catalog.failures:
        say(_("failed: {failure}").format(failure=failure))
        for line in failure.stack_lines():
            say(line)


def _with_players(game: Game, mode: Mode) -> str:
    low, high = players_in(game, mode)
    count = low if low == high else _("{low} to {high}").format(low=low, high=high)
    return (
        _("{name} ({count} players)").format(name=mode.name, count=count) if high > 1 else mode.name
    )


def _mode(session: Session, game: Game, mode: Mode) -> dict[str, object]:
    levels = Progress(session, game, mode).levels
    return {
        "name": mode.name,
        "title": mode.translate(mode.title),
        "game": game.name,
        "plugin": session.catalog.plugin_of(mode).name,
        "players": players_in(game, mode),
        "levels": [{"name": one.name, "title": mode.translate(one.title)} for one in levels],
    }
