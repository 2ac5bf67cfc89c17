from contextlib import closing
from pathlib import Path

import click
import msgspec

from launcher.cli.output import (
    command_line,
    json_option,
    say,
    say_json,
    say_table,
    this_program,
)
from launcher.cli.progress import progress
from launcher.contract.translation import _, format_number, labelled
from launcher.host.session import Session
from launcher.host.terminal import complain
from launcher.kit.check.apart import verdicts_on
from launcher.kit.hand_ins.collecting import HandIn, hand_ins_at, means_path
from launcher.kit.tournament.keeping import keep
from launcher.kit.tournament.matches import (
    Entrant,
    entrants_of,
    full_name,
    schedule,
    usual_mode,
)
from launcher.kit.tournament.pool import play_all
from launcher.kit.tournament.standings import Standings
from launcher.loading.catalog import Catalog
from launcher.loading.resolve import Profile, Request, resolve
from launcher.rounds.spec import RoundSpec


@click.command()
@click.argument("game")
@click.argument("bots", nargs=-1, metavar="[BOT|PATH]...")
@click.option("--mode", metavar="NAME", help="By default, the first that seats two.")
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
@click.option(
    "--keep",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Leave each round's record in this folder.",
)
@click.pass_obj
def tournament(
    session: Session,
    game: str,
    bots: tuple[str, ...],
    mode: str | None,
    rounds: int,
    seed: int,
    as_json: bool,
    folder: Path | None,
) -> None:
    """Play a game's bots, or those named, against each other.

    PATH is a file, a folder or a zip of hand-ins, whose bots are entered.
    """
    catalog = session.catalog
    for failure in session.failures:  # a bot may be missing
        complain(_("failed: {failure}").format(failure=failure))
    found = catalog.game(game)
    chosen = usual_mode(catalog, found) if mode is None else catalog.mode(found, mode)
    spec = resolve(Request(found, chosen), Profile(catalog))
    known = {name: [catalog.plugin_of(bot)] for name, bot in catalog.bots_of(found.name).items()}
    paths = [word for word in dict.fromkeys(bots) if means_path(word, known.get(word, []))]
    until_the_end = click.get_current_context().with_resource
    hand_ins = [one for path in paths for one in until_the_end(hand_ins_at(Path(path), catalog))]
    names = [word.removeprefix("bot:") for word in bots if word not in paths]
    handed_in = _entrants_in(hand_ins, catalog, spec) if paths else None
    entrants = entrants_of(catalog, spec, names, handed_in)
    matches = schedule(spec, entrants, rounds, seed, recorded=folder is not None)
    standings = Standings(entrants, alone=spec.players[1] == 1)
    kept: list[Path] = []
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    label = full_name(found.name, spec.mode_name)
    with (
        progress(label, len(matches)) as show,
        closing(play_all(catalog, matches)) as played,
    ):
        for number, (match, outcome) in enumerate(played, 1):
            standings.add(match, outcome)
            if folder and outcome.record:
                prefix = str(number).zfill(len(str(len(matches))))
                kept.append(keep(folder, prefix, outcome.record))
            show(number)
    _name_faults(standings, hand_ins)
    if as_json:
        say_json({"standings": msgspec.to_builtins(standings.best_first())})
    else:
        heading = _("{name}. Rounds: {count}. Seed: {seed}.")
        say(heading.format(name=label, count=len(matches), seed=seed))
        _say_standings(standings)
        if kept:
            command = f"{this_program(session.plugin_folders)} {command_line('replay', kept[0])}"
            message = _("The records are in {folder}. To see one: {command}")
            say(message.format(folder=folder, command=command))
    if any(who is None for who, _failure in standings.faults):
        raise click.exceptions.Exit(1)


def _entrants_in(hand_ins: list[HandIn], catalog: Catalog, spec: RoundSpec) -> list[Entrant]:
    with progress(_("Loading the hand-ins"), len(hand_ins)) as show:
        verdicts = verdicts_on(hand_ins, catalog, show, only_load=True)
    entrants = []
    for hand_in, verdict in zip(hand_ins, verdicts, strict=True):
        own = [bot.entrant for bot in verdict.bots if bot.plays(spec)]
        if verdict.reasons or not own:
            name = full_name(spec.game.name, spec.mode_name)
            reason, *_others = verdict.reasons or [_("No bot plays {name}.").format(name=name)]
            complain(labelled(hand_in.label, reason))
        for one in own:
            label = f"{hand_in.label} ({one.bot})" if own[1:] else hand_in.label
            entrants.append(msgspec.structs.replace(one, label=label))
    return entrants


def _name_faults(standings: Standings, hand_ins: list[HandIn]) -> None:
    for (who, failure), count in sorted(standings.faults.items(), key=lambda one: one[0][1].plugin):
        if who is None:
            message = _("Rounds not counted, since the game itself fails: {count}.")
        else:
            message = _("Rounds forfeited: {count}.")
        line = f"{failure} — {message.format(count=count)}"
        for hand_in in hand_ins:
            line = hand_in.shown(line)
        complain(line)


def _say_standings(standings: Standings) -> None:
    rows: list[list[object]] = [
        ["", _("Bot"), _("Wins"), _("Draws"), _("Losses"), _("Mean score"), _("Faults")]
    ]
    for place, one in enumerate(standings.best_first(), 1):
        mean = "–" if one.mean_score is None else format_number(one.mean_score, 2)
        if one.mean_score is not None and standings.ranking.unit == "ms":
            mean = standings.ranking.format(round(one.mean_score))
        rows.append([place, one.bot, one.wins, one.draws, one.losses, mean, one.faults])
    say_table(rows)
