import click

from launcher.cli.output import say, this_program
from launcher.contract.translation import _
from launcher.host.session import Session
from launcher.host.terminal import report
from launcher.kit.check.conformance import check_part


@click.command()
@click.argument("name")
@click.pass_obj
def check(session: Session, name: str) -> None:
    """Try a game or an extension, or all those of a plugin."""
    session.try_again(name)
    catalog = session.catalog
    if name not in catalog.parts:
        for failure in catalog.failures:
            if failure.plugin == name:
                report(failure)
                raise click.exceptions.Exit(1)
    whole_plugin = name in catalog.plugins and name not in catalog.parts
    if whole_plugin and not catalog.plugins[name].parts:
        say(_("{name} loads. It has only commands, which check does not try.").format(name=name))
    passed, program = True, this_program(session.plugin_folders)
    for part in catalog.plugins[name].parts if whole_plugin else [catalog.part(name)]:
        findings = check_part(catalog, part)
        for line in [line for finding in findings for line in finding.lines(program)]:
            say(line)
        say(
            (_("{name} does not pass.") if findings else _("{name} passes.")).format(name=part.name)
        )
        passed = passed and not findings
    if not passed:
        raise click.exceptions.Exit(1)
