"""The `check` command: for a plugin that is named, or for hand-ins at a path."""

from pathlib import Path

import click

from launcher.cli.isolation import csv_option, hand_in_workers, runtime_option, trusted_option
from launcher.cli.output import say, say_table, say_under, this_program
from launcher.cli.progress import progress
from launcher.contract.errors import UserError
from launcher.contract.game import Bot
from launcher.contract.mode import Mode
from launcher.contract.translation import _
from launcher.host.session import Session
from launcher.host.terminal import report
from launcher.kit import spreadsheet
from launcher.kit.check.conformance import Checkable, check_parts, parts_named, parts_of
from launcher.kit.check.reach import Reach
from launcher.kit.check.verdicts import verdicts_on
from launcher.kit.hand_ins.copies import hand_ins_at, means_path
from launcher.loading.catalog import Catalog, Plugin


@click.command()
@click.argument("name", metavar="NAME|PATH")
@trusted_option
@runtime_option
@csv_option
@click.pass_obj
def check(
    session: Session, name: str, trusted: bool, runtime_folder: Path | None, sheet: Path | None
) -> None:
    """Try a game, an extension or a bot, or all those of a plugin.

    PATH is a file, a folder or a zip: one plugin, or the hand-ins of a class.
    """
    catalog = session.catalog
    named = [plugin for plugin in catalog.found if name in _names_in(plugin)]
    if means_path(name, named):
        _check_hand_ins(catalog, name, trusted, runtime_folder, sheet)
    elif sheet:
        raise UserError(_("--csv is for hand-ins: give the path of a file, a folder or a zip."))
    else:
        _check_name(session, name)


def _names_in(plugin: Plugin) -> list[str]:
    return [plugin.name, *(part.name for part in plugin.parts), *(bot.name for bot in plugin.bots)]


def _check_hand_ins(
    catalog: Catalog, path: str, trusted: bool, runtime_folder: Path | None, sheet: Path | None
) -> None:
    with (
        hand_ins_at(Path(path), catalog) as hand_ins,
        hand_in_workers(catalog, trusted, runtime_folder) as workers,
        progress(path, len(hand_ins)) as show,
    ):
        verdicts = verdicts_on(hand_ins, workers, show)
    rows = []
    for hand_in, verdict in zip(hand_ins, verdicts, strict=True):
        say_under(hand_in.label, verdict.details + _with_heading(verdict.untried) + hand_in.notes())
        if verdict.reasons:
            rows.append([hand_in.label, _("does not pass"), verdict.reasons[0]])
        else:
            rows.append([hand_in.label, _("passes"), ""])
    say_table(rows)
    if sheet:
        headings = [_("Hand-in"), _("Verdict"), _("Reason"), _("Not tried")]
        for row, verdict in zip(rows, verdicts, strict=True):
            row.append(" | ".join(map(str.strip, verdict.untried)))
        spreadsheet.save(sheet, [headings, *rows])
    if any(verdict.reasons for verdict in verdicts):
        raise click.exceptions.Exit(1)


def _with_heading(untried: list[str]) -> list[str]:
    heading = _("Random play did not reach everything. Try the rest yourself.")
    return [heading, *(f"  {line}" for line in untried)] if untried else []


def _check_name(session: Session, name: str) -> None:
    session.try_again(name)
    catalog = session.catalog
    if name not in catalog.parts:
        for failure in catalog.failures:
            if failure.plugin == name:
                report(failure)
                raise click.exceptions.Exit(1)
    parts = parts_named(catalog, name)
    program = this_program(session.plugin_folders)
    if not parts:
        message = _("{name} loads. It has only commands, which check does not try.")
        if not catalog.plugins[name].commands:
            message = _("{name} loads. It has no game of its own for check to try.")
        say(message.format(name=name))
        return
    plugin = catalog.plugin_of(parts[0])
    own_parts = [part for part in parts if catalog.plugin_of(part) is plugin]
    reach = Reach(catalog, plugin)
    with progress(name, len(parts)) as show:
        found = check_parts(catalog, parts, show, reach=reach)
    for part, findings in zip(parts, found, strict=True):
        for finding in findings:
            for line in finding.lines(program):
                say(line)
        message = _("{name} does not pass.") if findings else _("{name} passes.")
        say(message.format(name=_as_typed_after_play(part)))
    if any(found):
        raise click.exceptions.Exit(1)
    is_whole = len(own_parts) >= len(parts_of(catalog, plugin))
    for line in _with_heading(reach.untried(own_parts, is_whole)):
        say(line)


def _as_typed_after_play(part: Checkable) -> str:
    if isinstance(part, Mode):
        return f"{part.game} --mode {part.name}"
    if isinstance(part, Bot):
        return f"{part.game} --seat bot:{part.name}"
    return part.name
