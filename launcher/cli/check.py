from pathlib import Path

import click

from launcher.cli.output import say, say_table, this_program
from launcher.cli.progress import progress
from launcher.contract.bot import Bot
from launcher.contract.mode import Mode
from launcher.contract.translation import _
from launcher.host.session import Session
from launcher.host.terminal import report
from launcher.kit.check.apart import verdicts_on
from launcher.kit.check.conformance import check_parts, parts_named
from launcher.kit.hand_ins.collecting import hand_ins_at, means_path
from launcher.loading.catalog import Catalog


@click.command()
@click.argument("name", metavar="NAME|PATH")
@click.pass_obj
def check(session: Session, name: str) -> None:
    """Try a game, an extension or a bot, or all those of a plugin.

    PATH is a file, a folder or a zip: one plugin, or the hand-ins of a class.
    """
    catalog = session.catalog
    named = [
        plugin
        for plugin in catalog.found
        if name
        in (plugin.name, *(one.name for one in plugin.parts), *(one.name for one in plugin.bots))
    ]
    if means_path(name, named):
        _check_hand_ins(catalog, name)
    else:
        _check_name(session, name)


def _check_hand_ins(catalog: Catalog, path: str) -> None:
    with (
        hand_ins_at(Path(path), catalog) as hand_ins,
        progress(path, len(hand_ins)) as show,
    ):
        verdicts = verdicts_on(hand_ins, catalog, show)
    rows = []
    for hand_in, verdict in zip(hand_ins, verdicts, strict=True):
        unused = _("{file} is not checked: it names no hook, and the plugin does not import it.")
        notes = [unused.format(file=hand_in.shown(file)) for file in hand_in.unused]
        if details := verdict.details + notes:
            for line in [hand_in.label, *(f"  {line}" for line in details), ""]:
                say(line)
        result = _("does not pass") if verdict.reasons else _("passes")
        rows.append([hand_in.label, result, next(iter(verdict.reasons), "")])
    say_table(rows)
    if any(verdict.reasons for verdict in verdicts):
        raise click.exceptions.Exit(1)


def _check_name(session: Session, name: str) -> None:
    session.try_again(name)
    catalog = session.catalog
    if name not in catalog.parts:
        for failure in catalog.failures:
            if failure.plugin == name:
                report(failure)
                raise click.exceptions.Exit(1)
    parts, passed = parts_named(catalog, name), True
    program = this_program(session.plugin_folders)
    if not parts:
        say(_("{name} loads. It has only commands, which check does not try.").format(name=name))
    with progress(name, len(parts)) as show:
        found = check_parts(catalog, parts, show)
    for part, findings in zip(parts, found, strict=True):
        for line in [line for finding in findings for line in finding.lines(program)]:
            say(line)
        tried = f"{part.game} --mode {part.name}" if isinstance(part, Mode) else part.name
        tried = f"{part.game} --seat bot:{part.name}" if isinstance(part, Bot) else tried
        say((_("{name} does not pass.") if findings else _("{name} passes.")).format(name=tried))
        passed = passed and not findings
    if not passed:
        raise click.exceptions.Exit(1)
