"""The command `publish`. The page itself is made in web/packing."""

import os
import warnings
from pathlib import Path

import click

from launcher.cli.output import names_a_file, refuse_to_overwrite, say
from launcher.contract.errors import UserError
from launcher.contract.game import Game
from launcher.contract.record import Challenge
from launcher.contract.translation import _, format_number
from launcher.host.overview import Overview
from launcher.host.session import Session
from launcher.host.terminal import complain
from launcher.loading.catalog import Catalog
from launcher.storage.history.record_file import read_challenge
from launcher.storage.text import MB
from launcher.web.packing.contents import Contents, own_levels
from launcher.web.packing.page import is_a_page, page_of
from launcher.web.packing.runtime import Runtime, write_with_folder

# Python 3.11 only gives this warning, where the newer Python of a page raises an error.
FAILS_IN_A_PAGE = "non-integer arguments to randrange"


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
@click.option(
    "--add",
    "additions",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    metavar="PATH",
    help="Add a plugin's file or folder that would be left out.",
)
@click.pass_obj
def publish(
    session: Session,
    names: tuple[str, ...],
    output: Path,
    folder: Path | None,
    additions: tuple[Path, ...],
) -> None:
    """Write games, or a challenge, as one web page. With no name: all those of the menu."""
    if output.suffix.lower() not in (".html", ".htm"):
        raise UserError(_("The name of a page ends in .html."))
    if not is_a_page(output):
        refuse_to_overwrite(output)
    challenge = _challenge_in(session.catalog, names)
    games = [] if challenge else _games_to_publish(session, names)
    runtime = Runtime(folder, complain)
    contents = Contents(session, runtime)
    if challenge:
        contents.add_challenge(challenge)
        title = challenge.title
    else:
        contents.add_games(games)
        _try_to_draw(session, games)
        title = games[0].translate(games[0].title) if len(games) == 1 else "Borne"
    for path in additions:
        contents.add_by_hand(path)
    page = page_of(title, contents, runtime)
    write_with_folder(output, page)
    _say_contents(contents)
    if titles := ", ".join(own_levels(session, games)):
        say(_("Not in it, but a challenge can hold one: the levels {names}").format(names=titles))
    size = _("{count} MB").format(count=format_number(len(page) / MB, 1))
    say(_("Written: {file}").format(file=output) + f" ({size})")


def _say_contents(contents: Contents) -> None:
    """Tell the author which of their files the page holds, and which it does not."""
    for warning in contents.warnings:
        complain(warning)
    say(_("Plugins: {names}").format(names=", ".join(plugin.name for plugin in contents.plugins)))
    for file in contents.taken:
        say(_("Also in it: {file}").format(file=file))
    for file in contents.left_out:
        say(_("Not in it: {file}").format(file=file))
    if contents.left_out:
        say(_("If a game needs one of these, run this again with --add and its path."))


def _challenge_in(catalog: Catalog, names: tuple[str, ...]) -> Challenge | None:
    """Read the challenge that the arguments name, or return None if they name games."""
    for name in names:
        if os.path.isdir(name) and name not in catalog.parts:
            message = _(
                "To publish the games of a folder, write --plugins-dir {folder} before publish."
            )
            raise UserError(message.format(folder=name))
    if not any(names_a_file(catalog, name) for name in names):
        return None
    if len(names) > 1:
        raise UserError(_("A challenge has a page to itself."))
    return read_challenge(Path(names[0]))


def _games_to_publish(session: Session, names: tuple[str, ...]) -> list[Game]:
    """Find the games that are asked for. Raise UserError rather than leave one out."""
    catalog = session.catalog
    if names:
        games = [catalog.game(name) for name in dict.fromkeys(names)]
    else:
        games = Overview(session).games()
    for failure in session.failures:
        complain(_("failed: {failure}").format(failure=failure))
    # With no name, the plugins of --plugins-dir count as asked for.
    given = [plugin.name for plugin in catalog.found if plugin.source == "folder"]
    if not names and any(failure.plugin in given for failure in session.failures):
        raise _no_page_error()
    return games


def _try_to_draw(session: Session, games: list[Game]) -> None:
    """Draw each game once, and raise UserError if one fails. A notice then says why."""
    with warnings.catch_warnings():
        warnings.filterwarnings("error", FAILS_IN_A_PAGE, DeprecationWarning)
        if any(map(Overview(session).trouble_with, games)):
            raise _no_page_error()


def _no_page_error() -> UserError:
    return UserError(_("No page is written. Mend that, or name only the other games."))
