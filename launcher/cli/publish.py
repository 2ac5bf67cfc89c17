"""The command `publish`. The page is made in web/packing, and tried in kit/publishing."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import cached_property
from itertools import chain
from pathlib import Path

import click

from launcher.cli.isolation import open_sandbox, runtime_option, trusted_option
from launcher.cli.output import say, say_table, say_under
from launcher.cli.page_file import check_output, say_written
from launcher.cli.progress import progress
from launcher.contract.drawing.pictures import PICTURE_ENDINGS
from launcher.contract.errors import UserError
from launcher.contract.game import Game
from launcher.contract.player import DEFAULT_NAME, Player
from launcher.contract.record import Challenge
from launcher.contract.translation import _, labelled
from launcher.host.overview import Overview
from launcher.host.plugin_paths import holds_code, path_named, typed_path
from launcher.host.progress import Progress
from launcher.host.session import Session
from launcher.host.terminal import complain
from launcher.kit.hand_ins.copies import hand_ins_at, means_path
from launcher.kit.plugin_workers import PluginWorkers
from launcher.kit.publishing.class_page import ClassPage, Entry
from launcher.kit.publishing.faults import Fault
from launcher.kit.publishing.trial import faults_from, start_trial
from launcher.kit.sandbox.sandbox import Sandbox
from launcher.kit.sandbox.workers import SandboxedWorkers
from launcher.loading.catalog import Catalog
from launcher.loading.modes import levels_of
from launcher.storage.history.record_file import is_meant_as_json, read_challenge
from launcher.web.packing.contents import Contents
from launcher.web.packing.page import Page, html_of, title_for
from launcher.web.packing.plugin_files import SOUND_ENDINGS
from launcher.web.packing.runtime import Runtime, write_with_folder

MOST_LISTED_MEDIA = 3  # a folder with more pictures and sounds is summed up


@click.command()
@click.argument("names", nargs=-1, metavar="[GAME|PATH... | CHALLENGE]")
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.html",
    help="The page to write. By default, it is named after the game or the path.",
)
@runtime_option
@trusted_option
@click.option(
    "--add",
    "additions",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    metavar="PATH",
    help="Add a plugin's file or folder that would be left out.",
)
@click.option(
    "--trial/--no-trial",
    default=True,
    help="Play the page at random first, and write nothing if a game fails. This is the default.",
)
@click.pass_obj
def publish(
    session: Session,
    names: tuple[str, ...],
    output: Path | None,
    runtime_folder: Path | None,
    trusted: bool,
    additions: tuple[Path, ...],
    trial: bool,
) -> None:
    """Write games, or a challenge, as one web page. With no name: all those of the menu.

    PATH is a file, a folder or a zip: one plugin, or the hand-ins of a class.
    """
    output = output or _usual_output(names)
    check_output(output, generator="Borne")
    publisher = Publisher(session, runtime_folder, additions, output, trial)
    if challenge := _challenge_in(session.catalog, names):
        publisher.publish_challenge(challenge)
        return
    words = [word for word in dict.fromkeys(names) if _is_a_path(session.catalog, word)]
    paths = [typed_path(word) for word in words]
    game_names = [name for name in names if name not in words]
    games = [] if paths and not game_names else _games_to_publish(session, game_names)
    if paths:
        publisher.publish_hand_ins(paths, games, trusted)
    else:
        publisher.publish_games(games)


class Publisher:
    """Packs a page, tries it, writes it, and tells the author what it holds."""

    def __init__(
        self,
        session: Session,
        runtime_folder: Path | None,
        additions: Sequence[Path],
        output: Path,
        with_trial: bool,
    ) -> None:
        self._session, self._additions, self._output = session, additions, output
        self._with_trial = with_trial
        self._runtime = Runtime(runtime_folder, complain)

    @cached_property
    def _sandbox(self) -> Sandbox:
        return open_sandbox(self._runtime.folder)

    def publish_challenge(self, challenge: Challenge) -> None:
        contents = Contents(self._session, self._runtime)
        contents.add_challenge(challenge)
        for path in self._additions:
            contents.add_by_hand(path)
        self._try_and_write(challenge.title, contents)

    def publish_games(self, games: list[Game]) -> None:
        contents = Contents(self._session, self._runtime)
        contents.add_games(games)
        for path in self._additions:
            contents.add_by_hand(path)
        self._try_and_write(title_for(games), contents, games)

    def publish_hand_ins(self, paths: list[Path], games: list[Game], trusted: bool) -> None:
        catalog, sandbox = self._session.catalog, self._sandbox
        with ExitStack() as stack:
            copies = [stack.enter_context(hand_ins_at(path, catalog)) for path in paths]
            hand_ins = list(chain(*copies))
            page = ClassPage(self._session, self._runtime, hand_ins, games, self._additions)
            workers = PluginWorkers(catalog) if trusted else SandboxedWorkers(catalog, sandbox)
            stack.enter_context(workers)
            with progress(_("Loading the hand-ins"), len(hand_ins)) as show:
                page.load(workers, show)
            if self._with_trial:
                with progress(_("Trying the hand-ins"), len(page.chosen)) as show:
                    page.try_apart(sandbox, show)
            _say_entries(page.entries, _("passes") if self._with_trial else _("is not tried"))
            _say_how_to_skip_the_trial([fault for entry in page.entries for fault in entry.faults])
            if len(page.entries) == 1 and page.entries[0].faults:
                raise UserError(_("No page is written. Mend that, then run this again."))
            if any(entry.faults for entry in page.entries):
                raise UserError(_("No page is written. Mend or take out the hand-ins that fail."))
            if not (page.chosen or games):
                raise UserError(_("No page is written: there is no game to put in it."))
            contents = page.contents()
            if any(namespace.shows_label for namespace in contents.edition.hand_ins):
                say(
                    _(
                        "The page names pupils only as this list does, from the names of your "
                        "files and folders. Their code and pictures may say more."
                    )
                )
            titles = [title for entry in page.chosen for title in entry.titles]
            self._try_and_write(title_for(games, titles), contents, games, page.shown)

    def _try_and_write(
        self,
        title: str,
        contents: Contents,
        games: Sequence[Game] = (),
        shown: Callable[[object], str] = str,
    ) -> None:
        """Write the page if it passes its trial. `shown` rewrites the paths that are printed."""
        page = Page(contents, self._runtime)
        faults = []
        if self._with_trial:
            with start_trial(page, self._sandbox) as worker:
                faults = faults_from(worker, page)
        for fault in faults:
            heading = labelled(fault.plugin, fault.text) if fault.plugin else fault.text
            for line in [heading, *fault.calls]:
                complain(shown(line))
        if faults:
            _say_left_out(contents, shown)
            _say_how_to_skip_the_trial(faults)
            raise _no_page_error()
        write_with_folder(self._output, html_of(title, page, self._runtime))
        _say_contents(contents, shown)
        if levels := ", ".join(_own_levels(self._session, games)):
            message = _("Not in it, but a challenge can hold one: the levels {names}")
            say(message.format(names=levels))
        say_written(self._output)


def _say_how_to_skip_the_trial(faults: Sequence[Fault]) -> None:
    """Say nothing if a game fails to load or to start: no player could escape that."""
    if faults and all(fault.is_past_the_start for fault in faults):
        say(_("The trial plays at random. If players will not meet this fault, add --no-trial."))


def _say_entries(entries: Sequence[Entry], if_chosen: str) -> None:
    """Print each hand-in's failures and unused files, then a line for each hand-in."""
    rows = []
    for entry in entries:
        label = entry.hand_in.label
        faults = [line for fault in entry.faults for line in [fault.text, *fault.calls]]
        say_under(label, faults + entry.hand_in.notes())
        if entry.faults:
            rows.append([label, _("fails"), entry.faults[0].text])
        elif entry.left_out:
            rows.append([label, _("is left out"), entry.left_out])
        else:
            rows.append([label, if_chosen, ", ".join(entry.titles or sorted(entry.adds_to))])
    say_table(rows)


def _say_contents(contents: Contents, shown: Callable[[object], str]) -> None:
    """Tell the author which of their files the page holds, and which it does not."""
    for warning in contents.packed.warnings:
        complain(shown(warning))
    if names := ", ".join(plugin.name for plugin in contents.plugins):
        say(_("Plugins: {names}").format(names=names))
    for line in _listed(contents.taken, shown):
        say(_("Also in it: {file}").format(file=line))
    _say_left_out(contents, shown)


def _say_left_out(contents: Contents, shown: Callable[[object], str]) -> None:
    for line in _listed(contents.left_out, shown):
        say(_("Not in it: {file}").format(file=line))
    if contents.left_out:
        say(_("If a game needs one of these, run this again with --add and its path."))


def _listed(files: Sequence[Path], shown: Callable[[object], str]) -> list[str]:
    """Give a line for each file, but only one for a folder's many pictures and sounds."""
    media = {file for file in files if file.suffix.lower() in (*PICTURE_ENDINGS, *SOUND_ENDINGS)}
    counts = Counter(file.parent for file in media)
    lines = []
    for file in files:
        if file in media and counts[file.parent] > MOST_LISTED_MEDIA:
            folder = shown(f"{file.parent}{os.sep}")
            summary = _("{count} pictures or sounds in {folder}")
            lines.append(summary.format(count=counts[file.parent], folder=folder))
        else:
            lines.append(shown(file))
    return list(dict.fromkeys(lines))


def _own_levels(session: Session, games: Sequence[Game]) -> Iterator[str]:
    """Give the titles of the levels that the author has added, which a page does not hold."""
    for game in games:
        for mode in [mode for mode in session.catalog.modes_of(game) if mode.add_level]:
            if levels := Progress(session, game, mode).levels:  # else it has failed, and is named
                bundled = [level.name for level in levels_of(mode, Player(DEFAULT_NAME))]
                yield from (level.title for level in levels if level.name not in bundled)


def _challenge_in(catalog: Catalog, names: tuple[str, ...]) -> Challenge | None:
    """Read the challenge that the arguments name, or return None if they name games."""
    paths = [path for name in names if (path := path_named(name, catalog))]
    files = [path for path in paths if not holds_code(path) and is_meant_as_json(path)]
    if files and len(names) > 1:
        raise UserError(_("A challenge has a page to itself."))
    return read_challenge(files[0]) if files else None


def _usual_output(names: tuple[str, ...]) -> Path:
    """Name a page after its only game or path, in the current folder."""
    stem = Path(os.path.abspath(typed_path(names[0]))).stem if len(names) == 1 else ""
    return Path(f"{stem or 'borne'}.html")


def _is_a_path(catalog: Catalog, word: str) -> bool:
    """Tell whether an argument is the path of hand-ins, rather than the name of a game."""
    named = [
        plugin
        for plugin in catalog.found
        if word in (plugin.name, *(part.name for part in plugin.parts))
    ]
    return means_path(str(typed_path(word)) if not named else word, named)


def _games_to_publish(session: Session, names: list[str]) -> list[Game]:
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


def _no_page_error() -> UserError:
    return UserError(_("No page is written. Mend that, or name only the other games."))
