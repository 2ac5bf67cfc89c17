import os
from pathlib import Path

import click

from launcher.cli.output import decimal, names_a_file, refuse_to_overwrite, say
from launcher.contract.errors import UserError
from launcher.contract.files import write_file
from launcher.contract.translation import _
from launcher.host.session import Session
from launcher.host.terminal import complain
from launcher.storage.history.record_file import read_challenge
from launcher.storage.text import MB
from launcher.web.packing.contents import Contents, own_levels
from launcher.web.packing.page import is_a_page, page_of
from launcher.web.packing.runtime import Runtime


@click.command()
@click.argument("names", nargs=-1, metavar="[GAME... | CHALLENGE]")
@click.option(
    "--output",
    "-o",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.html",
    help="The page to write.",
)
@click.option(
    "--runtime",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Take Pyodide from this folder.",
)
@click.pass_obj
def publish(session: Session, names: tuple[str, ...], output: Path, folder: Path | None) -> None:
    """Write games, or a challenge, as one web page. With no name: all those of the menu."""
    catalog = session.catalog
    if not is_a_page(output):
        refuse_to_overwrite(output)
    for failure in session.failures:
        complain(_("failed: {failure}").format(failure=failure))
    for name in names:
        if os.path.isdir(name) and name not in catalog.parts:
            message = _(
                "To publish the games of a folder, write --plugins-dir {folder} before publish."
            )
            raise UserError(message.format(folder=name))
    is_challenge = any(names_a_file(catalog, name) for name in names)
    if is_challenge and names[1:]:
        raise UserError(_("A challenge has a page to itself."))
    challenge = read_challenge(Path(names[0])) if is_challenge else None
    games = [] if challenge else [catalog.game(name) for name in dict.fromkeys(names)]
    games = games if names else list(filter(session.preferences.enabled, catalog.games.values()))
    runtime = Runtime(folder, complain)
    contents = Contents(session, runtime)
    if challenge:
        contents.add_challenge(challenge)
        title = challenge.title
    else:
        contents.add_games(games)
        title = games[0].translate(games[0].title) if len(games) == 1 else "Borne"
    page = page_of(title, contents, runtime)
    write_file(output, page)
    say(_("Plugins: {names}").format(names=", ".join(one.name for one in contents.plugins)))
    for file in contents.taken:
        say(_("Also in it: {file}").format(file=file))
    if titles := ", ".join(own_levels(session, games)):
        say(_("Not in it, but a challenge can hold one: the levels {names}").format(names=titles))
    size = _("{count} MB").format(count=decimal(len(page) / MB, 1))
    say(_("Written: {file}").format(file=output) + f" ({size})")
