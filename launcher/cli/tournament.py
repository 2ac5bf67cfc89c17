"""The `tournament` command."""

import re
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import click
import msgspec

from launcher.cli.isolation import csv_option, hand_in_workers, runtime_option, trusted_option
from launcher.cli.output import command_line, json_option, say, say_json, say_table, this_program
from launcher.cli.progress import progress
from launcher.contract.errors import shortened
from launcher.contract.model import Ranking
from launcher.contract.record import Record
from launcher.contract.translation import _, format_number, labelled
from launcher.host.session import Session
from launcher.host.terminal import complain
from launcher.kit import spreadsheet
from launcher.kit.hand_ins.copies import hand_ins_at, means_path
from launcher.kit.hand_ins.hand_in import HandIn
from launcher.kit.plugin_workers import PluginWorkers
from launcher.kit.tournament.bot_workers import BotWorkers
from launcher.kit.tournament.matches import (
    Entrant,
    entrants_of,
    full_name,
    schedule,
    usual_mode,
)
from launcher.kit.tournament.pool import play_all
from launcher.kit.tournament.standings import Standings
from launcher.loading.resolve import Profile, Request, resolve
from launcher.rounds.spec import RoundSpec


@click.command()
@click.argument("game_name", metavar="GAME")
@click.argument("bots", nargs=-1, metavar="[BOT|PATH]...")
@click.option("--mode", "mode_name", metavar="NAME", help="By default, the first that seats two.")
@click.option(
    "--rounds",
    type=click.IntRange(1, 10_000),
    default=10,
    show_default=True,
    metavar="N",
    help="For each pair or, in a one-player mode, for each bot.",
)
@click.option(
    "--seed",
    type=click.IntRange(0, 10**18),
    default=1,
    show_default=True,
    metavar="N",
    help="The same seed gives the same standings.",
)
@json_option
@csv_option
@click.option(
    "--keep",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Leave each round's record in this folder.",
)
@trusted_option
@runtime_option
@click.pass_obj
def tournament(
    session: Session,
    game_name: str,
    bots: tuple[str, ...],
    mode_name: str | None,
    rounds: int,
    seed: int,
    as_json: bool,
    sheet: Path | None,
    folder: Path | None,
    trusted: bool,
    runtime_folder: Path | None,
) -> None:
    """Play a game's bots, or those named, against each other.

    PATH is a file, a folder or a zip of hand-ins, whose bots are entered.
    """
    catalog, context = session.catalog, click.get_current_context()
    for failure in session.failures:  # a bot may be missing
        complain(_("failed: {failure}").format(failure=failure))
    game = catalog.game(game_name)
    mode = usual_mode(catalog, game) if mode_name is None else catalog.mode(game, mode_name)
    spec = resolve(Request(game, mode), Profile(catalog))
    known = {name: [catalog.plugin_of(bot)] for name, bot in catalog.bots_of(game.name).items()}
    paths = [word for word in dict.fromkeys(bots) if means_path(word, known.get(word, []))]
    hand_ins: list[HandIn] = []
    for path in paths:  # the copies must last until the command ends
        hand_ins += context.with_resource(hand_ins_at(Path(path), catalog))
    names = [word.removeprefix("bot:") for word in bots if word not in paths]
    on_this_python = for_hand_ins = context.with_resource(PluginWorkers(catalog))
    if any(not hand_in.problem for hand_in in hand_ins):  # else no sandbox need be fetched
        for_hand_ins = context.with_resource(hand_in_workers(catalog, trusted, runtime_folder))
    workers = BotWorkers(on_this_python, hand_ins, for_hand_ins)
    handed_in = _entrants_in(hand_ins, workers, spec) if paths else None
    entrants = entrants_of(catalog, spec, names, handed_in)
    matches = schedule(spec, entrants, rounds, seed, recorded=folder is not None)
    standings = Standings(entrants, alone=spec.players[1] == 1)
    kept: list[Path] = []
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    label = full_name(game.name, spec.mode_name)
    with (
        progress(label, len(matches)) as show,
        closing(play_all(catalog, matches, workers)) as played,
    ):
        for number, (match, outcome) in enumerate(played, 1):
            standings.add(match, outcome)
            if folder and outcome.record:
                prefix = str(number).zfill(len(str(len(matches))))
                kept.append(_keep_record(folder, prefix, outcome.record))
            show(number)
    _name_faults(standings, hand_ins)
    if as_json:
        say_json({"standings": msgspec.to_builtins(standings.best_first())})
    else:
        heading = _("{name}. Rounds: {count}. Seed: {seed}.")
        say(heading.format(name=label, count=len(matches), seed=seed))
        say_table(_table(standings, _mean_for_the_terminal))
        if kept:
            command = f"{this_program(session.plugin_folders)} {command_line('replay', kept[0])}"
            message = _("The records are in {folder}. To see one: {command}")
            say(message.format(folder=folder, command=command))
    if sheet:
        spreadsheet.save(sheet, _table(standings, _mean_for_a_spreadsheet))
    if any(culprit is None for culprit, _failure in standings.faults):
        raise click.exceptions.Exit(1)


def _entrants_in(hand_ins: list[HandIn], workers: BotWorkers, spec: RoundSpec) -> list[Entrant]:
    """List the hand-ins' bots that play this mode, and complain of each hand-in that has none."""
    with progress(_("Loading the hand-ins"), len(hand_ins)) as show:
        reports = workers.load_hand_ins(show)
    game, mode = spec.game.name, spec.mode_name
    entrants = []
    for hand_in, report in zip(hand_ins, reports, strict=True):
        own = [bot for bot in report.bots if bot.plays(game, mode)]
        if report.failures or not own:
            no_bot = _("No bot plays {name}.").format(name=full_name(game, mode))
            reason, *_others = report.failures or [no_bot]
            complain(labelled(hand_in.label, hand_in.shown(reason)))
        for note in hand_in.notes():
            complain(labelled(hand_in.label, note))
        for bot in own:
            label = f"{hand_in.label} ({shortened(bot.name)})" if len(own) > 1 else hand_in.label
            entrants.append(Entrant(label, bot.plugin, bot.name, bot.location, hand_in.root))
    return entrants


def _keep_record(folder: Path, number: str, record: Record) -> Path:
    """Save a record as 007-easy-hard.json or, if that name is taken, as 007-easy-hard.2.json."""
    names = [re.sub(r"\W", "_", seat.name)[:20] for seat in record.seats[:2]]
    stem = "-".join([number, *names])
    file, copy = folder / f"{stem}.json", 1
    while True:
        with suppress(FileExistsError):
            file.touch(exist_ok=False)
            record.save(file)
            return file
        copy += 1
        file = folder / f"{stem}.{copy}.json"


def _name_faults(standings: Standings, hand_ins: list[HandIn]) -> None:
    for culprit, failure in sorted(standings.faults, key=lambda fault: fault[1].plugin):
        count = standings.faults[culprit, failure]
        if culprit is None:
            message = _("Rounds not counted, since the game itself fails: {count}.")
        else:
            message = _("Rounds forfeited: {count}.")
        line = f"{failure} — {message.format(count=count)}"
        for hand_in in hand_ins:
            line = hand_in.shown(line)
        complain(line)


def _table(standings: Standings, as_text: Callable[[float, Ranking], str]) -> list[list[object]]:
    """Give the heading and the rows of the standings. `as_text` writes a mean score."""
    rows: list[list[object]] = [
        [_("Rank"), _("Bot"), _("Wins"), _("Draws"), _("Losses"), _("Mean score"), _("Faults")]
    ]
    for row in standings.best_first():
        mean = "–" if row.mean_score is None else as_text(row.mean_score, standings.ranking)
        rows.append([row.rank, row.bot, row.wins, row.draws, row.losses, mean, row.faults])
    return rows


def _mean_for_the_terminal(mean: float, ranking: Ranking) -> str:
    return ranking.format(round(mean)) if ranking.unit == "ms" else format_number(mean, 2)


def _mean_for_a_spreadsheet(mean: float, _ranking: Ranking) -> str:
    """Write a plain number, with the decimal sign of the language."""
    return spreadsheet.Figure(format_number(mean, 2))
