"""The command `workshop`. The page is made in web/workshop."""

from pathlib import Path

import click

from launcher.cli.isolation import runtime_option
from launcher.cli.output import say
from launcher.cli.page_file import check_output, say_written
from launcher.contract.errors import UserError
from launcher.contract.translation import LAUNCHER_FOLDER, _
from launcher.host.session import Session
from launcher.host.terminal import complain
from launcher.storage.text import MB
from launcher.web.packing.runtime import Runtime, write_with_folder

MOST_MEGABYTES = 14


@click.command()
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    default="workshop.html",
    metavar="FILE.html",
    help="The page to write. By default, it is workshop.html.",
)
@click.option(
    "--from",
    "paths",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    metavar="PATH",
    help="Offer this file, folder or zip to start from. It may be given several times.",
)
@runtime_option
@click.pass_obj
def workshop(
    session: Session, output: Path, paths: tuple[Path, ...], runtime_folder: Path | None
) -> None:
    """Write the workshop: one web page in which pupils write and run games, offline."""
    if not (LAUNCHER_FOLDER / "web" / "workshop" / "__init__.py").exists():
        raise UserError(_("This copy of Borne has no workshop."))
    # Imported here, so that the list of commands does not need it.
    from launcher.web.workshop.packing import workshop_html
    from launcher.web.workshop.teachers_files import TeachersProject

    check_output(output, generator="Borne workshop")
    projects = [TeachersProject(path, session.catalog) for path in dict.fromkeys(paths)]
    html = workshop_html(session, Runtime(runtime_folder, complain), projects)
    write_with_folder(output, html)
    sizes = {}  # of the starting files
    for project in projects:
        for file in project.taken:
            say(_("Also in it: {file}").format(file=project.shown(file)))
            sizes[project.shown(file)] = file.stat().st_size
        for file in project.left_out:
            say(_("Not in it: {file}").format(file=project.shown(file)))
    if sizes and len(html) > MOST_MEGABYTES * MB:
        message = _(
            "The workshop weighs more than {count} MB, which some sites and mailboxes refuse. "
            "The heaviest starting file is {file}."
        )
        complain(message.format(count=MOST_MEGABYTES, file=max(sizes, key=sizes.__getitem__)))
    say_written(output)
