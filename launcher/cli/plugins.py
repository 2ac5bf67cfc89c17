"""The commands about what is installed, and where: `plugins`, `enable`, `disable`, `paths`."""

import click
import msgspec

from launcher.cli.output import json_option, say, say_json, say_table
from launcher.contract.errors import UserError
from launcher.contract.game import Bot, Extension, Game
from launcher.contract.mode import Mode, players_in
from launcher.contract.translation import _
from launcher.host.left_out import switch_off
from launcher.host.progress import Progress
from launcher.host.session import Session
from launcher.loading.catalog import Failure, Plugin
from launcher.storage import folders

JsonObject = dict[str, object]


@click.command()
@json_option
@click.pass_obj
def plugins(session: Session, as_json: bool) -> None:
    """List the games, extensions and bots, and the plugins that failed."""
    listing = _listing(session)
    if as_json:
        say_json(listing)
        return
    say_table([_table_row(part) for part in listing["games"] + listing["extensions"]])
    catalog = session.catalog
    for game in catalog.games.values():
        if names := ", ".join(_name_and_players(game, mode) for mode in catalog.modes_of(game)):
            say(_("Modes of {game}: {names}").format(game=game.name, names=names))
        if names := ", ".join(catalog.bots_of(game.name)):
            say(_("Bots of {game}: {names}").format(game=game.name, names=names))
    for failure in catalog.failures:
        say(_("failed: {failure}").format(failure=failure))
        for line in failure.stack_lines():
            say(line)


def _listing(session: Session) -> dict[str, list[JsonObject]]:
    """Describe all that the plugins bring, as `plugins --json` prints it."""
    catalog = session.catalog
    parts = [
        _describe_part(session, plugin, part)
        for plugin in catalog.plugins.values()
        for part in plugin.parts
        if not catalog.owner_of(part)  # an extension that belongs to a mode has no switch
    ]
    modes = [
        _describe_mode(session, game, mode)
        for game in catalog.games.values()
        for mode in catalog.modes_of(game)
    ]
    return {
        "games": [part for part in parts if not part["extends"]],
        "extensions": [part for part in parts if part["extends"]],
        "modes": modes,
        "bots": [_describe_bot(session, bot) for bot in catalog.bots],
        "failures": [_describe_failure(failure) for failure in catalog.failures],
    }


def _describe_part(session: Session, plugin: Plugin, part: Game | Extension) -> JsonObject:
    return {
        "name": part.name,
        "title": part.translate(part.title),
        "extends": part.game if isinstance(part, Extension) else None,
        "enabled": session.preferences.enabled(part),
        "plugin": plugin.name,
        "source": plugin.source,
        "path": plugin.path,
    }


def _describe_bot(session: Session, bot: Bot) -> JsonObject:
    return {
        "name": bot.name,
        "title": bot.translate(bot.title),
        "game": bot.game,
        "modes": list(bot.modes),
        "plugin": session.catalog.plugin_of(bot).name,
    }


def _describe_failure(failure: Failure) -> JsonObject:
    return {
        "plugin": failure.plugin,
        "reason": failure.reason,
        "file": failure.file,
        "line": failure.line,
        "stack": msgspec.to_builtins(failure.stack),
    }


def _describe_mode(session: Session, game: Game, mode: Mode) -> JsonObject:
    levels = Progress(session, game, mode).levels
    return {
        "name": mode.name,
        "title": mode.translate(mode.title),
        "game": game.name,
        "plugin": session.catalog.plugin_of(mode).name,
        "players": players_in(game, mode),
        "levels": [{"name": level.name, "title": mode.translate(level.title)} for level in levels],
    }


def _name_and_players(game: Game, mode: Mode) -> str:
    """Name a mode, with its number of players if it can take several."""
    fewest, most = players_in(game, mode)
    if most == 1:
        return mode.name
    count = most if fewest == most else _("{low} to {high}").format(low=fewest, high=most)
    return _("{name} ({count} players)").format(name=mode.name, count=count)


def _table_row(part: JsonObject) -> list[object]:
    return [
        part["name"],
        _("extends {game}").format(game=part["extends"]) if part["extends"] else _("game"),
        _("on") if part["enabled"] else _("off"),
        _("bundled") if part["source"] == "bundled" else part["path"],
    ]


@click.command()
@click.argument("name")
@click.pass_obj
def enable(session: Session, name: str) -> None:
    """Switch an extension on, or put a game back in the menu."""
    session.try_again(name)
    _set_enabled(session, name, True, _("{name} is on, in {file}"))


@click.command()
@click.argument("name")
@click.pass_obj
def disable(session: Session, name: str) -> None:
    """Switch an extension off, or hide a game from the menu."""
    confirmation = _("{name} is off, in {file}")
    # A name that is no game or extension may be that of a plugin which has not loaded.
    if name not in session.catalog.parts and (file := switch_off(session.catalog, name)):
        say(confirmation.format(name=name, file=file))
    else:
        _set_enabled(session, name, False, confirmation)


def _set_enabled(session: Session, name: str, enabled: bool, confirmation: str) -> None:
    """Write `enabled` in the settings file of a game or an extension, and say so."""
    part = session.catalog.part(name)
    if mode := session.catalog.owner_of(part):
        message = _("{name} has no switch: it is part of the mode {mode}.")
        raise UserError(message.format(name=name, mode=mode.name))
    section = session.preferences.section(part)
    if not section.update({"enabled": enabled}):
        raise click.exceptions.Exit(1)  # a notice says why
    say(confirmation.format(name=name, file=section.file.path))


@click.command()
@json_option
def paths(as_json: bool) -> None:
    """Show where your settings, scores and plugins are."""
    locations = {
        "config": folders.config(),
        "settings": folders.plugin_settings(),
        "data": folders.data(),
        "plugins": folders.user_plugins(),
        "files": folders.plugin_files(""),
        "scores": folders.database(),
        "cache": folders.cache(),
    }
    locations = {name: folders.real_path(path) for name, path in locations.items()}
    if as_json:
        say_json(locations)
    else:
        say_table(list(locations.items()))
