import click

from launcher.cli.output import say, this_program
from launcher.contract.bot import Bot
from launcher.contract.mode import Mode
from launcher.contract.translation import _
from launcher.host.session import Session
from launcher.host.terminal import report
from launcher.kit.check.conformance import check_part, parts_named


@click.command()
@click.argument("name")
@click.pass_obj
def check(session: Session, name: str) -> None:
    """Try a game, an extension or a bot, or all those of a plugin."""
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
    for part in parts:
        findings = check_part(catalog, part)
        for line in [line for finding in findings for line in finding.lines(program)]:
            say(line)
        tried = f"{part.game} --mode {part.name}" if isinstance(part, Mode) else part.name
        tried = f"{part.game} --seat bot:{part.name}" if isinstance(part, Bot) else tried
        say((_("{name} does not pass.") if findings else _("{name} passes.")).format(name=tried))
        passed = passed and not findings
    if not passed:
        raise click.exceptions.Exit(1)
