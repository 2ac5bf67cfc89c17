import click
import msgspec

from launcher.cli.output import json_option, say, say_json, say_table
from launcher.contract.game import Extension
from launcher.contract.translation import _
from launcher.host.session import Session


@click.command()
@json_option
@click.pass_obj
def plugins(session: Session, as_json: bool) -> None:
    """List the games and extensions, and the plugins that failed."""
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
        say_json({"games": games, "extensions": extensions, "failures": failures})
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
    for failure in catalog.failures:
        say(_("failed: {failure}").format(failure=failure))
        for line in failure.stack_lines():
            say(line)
