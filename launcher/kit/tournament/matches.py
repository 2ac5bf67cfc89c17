"""Who enters a tournament, who meets whom, and what comes of a match."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from launcher.contract.errors import UserError
from launcher.contract.game import Bot, Game
from launcher.contract.mode import Mode, players_in
from launcher.contract.model import Ranking
from launcher.contract.record import Record, Result
from launcher.contract.translation import _
from launcher.kit.tracing import Location
from launcher.loading.catalog import Catalog, Failure
from launcher.loading.modes import default_mode
from launcher.rounds.bots import function_of
from launcher.rounds.spec import RoundSpec

BLOCK_SIZE = 10  # entrants. There is memory for the workers of two blocks.


class Entrant(Struct, frozen=True, cache_hash=True):
    """A bot in a tournament."""

    label: str  # in the standings and the records: no two have the same
    plugin: str
    bot: str  # its name in that plugin
    location: Location  # of its function
    hand_in: Path | None = None  # the root of the hand-in that holds it, if the catalog does not

    @classmethod
    def of(cls, catalog: Catalog, bot: Bot) -> "Entrant":
        plugin = catalog.plugin_of(bot)
        code: Any = getattr(function_of(bot), "__code__", None)
        location = (code.co_filename, code.co_firstlineno) if code else (str(plugin.path), None)
        return cls(bot.name, plugin.name, bot.name, location)


class Match(Struct, frozen=True):
    """One round to play."""

    game: str
    mode: str
    seats: tuple[Entrant, ...]
    seed: int
    most_steps: int | None = None  # ticks or moves, for a brief trial
    recorded: bool = False  # whether its outcome is to hold the record


class Outcome(Struct, frozen=True):
    """What came of a match: a result and the game's ranking, or else faults."""

    result: Result | None = None
    ranking: Ranking | None = None
    faults: dict[Entrant | None, Failure] = {}  # None stands for the game
    record: Record | None = None
    out_of_time: frozenset[Entrant] = frozenset()  # those whose fault is to have used up their time


def full_name(game: str, mode: str) -> str:
    """Join a game and its mode, if it has one, as in "snake arena"."""
    return f"{game} {mode}".strip()


def usual_mode(catalog: Catalog, game: Game) -> Mode | None:
    """Give the first mode that seats two, or else the default one."""
    for mode in catalog.modes_of(game):
        low, high = players_in(game, mode)
        if low <= 2 <= high:
            return mode
    return default_mode(catalog, game, {})


def entrants_of(
    catalog: Catalog,
    spec: RoundSpec,
    names: Sequence[str],
    handed_in: Sequence[Entrant] | None = None,
) -> list[Entrant]:
    """Enter the bots that are named or handed in, or else all that play the mode.

    They are sorted by label. Raises UserError if there are too few.
    """
    game, mode = spec.game, spec.mode_name
    able = [bot for bot in catalog.bots_of(game.name).values() if bot.plays(mode)]
    bots = [catalog.bot(game, name) for name in dict.fromkeys(names)]
    if not names and handed_in is None:
        bots = able
    for bot in bots:
        if bot not in able:
            message = _("{name} only plays: {modes}.")
            raise UserError(message.format(name=bot.name, modes=", ".join(bot.modes)))
    entrants = {bot.name: Entrant.of(catalog, bot) for bot in bots}
    for entrant in handed_in or ():
        label, number = entrant.label, 1
        while label in entrants:
            number += 1
            label = f"{entrant.label} ({number})"
        entrants[label] = replace(entrant, label=label)
    if len(entrants) < min(2, spec.players[1]):
        message = _("{name} needs two bots.") if entrants else _("No bot plays {name}.")
        advice = _("To write one: {command}").format(command=f"new bot NAME --for {game.name}")
        raise UserError(f"{message.format(name=full_name(game.name, mode))} {advice}")
    return [entrants[label] for label in sorted(entrants)]


def schedule(
    spec: RoundSpec, entrants: Sequence[Entrant], rounds: int, seed: int, recorded: bool
) -> list[Match]:
    """List the matches: `rounds` for each pair or, in a mode with one seat, for each bot.

    A pair plays each seed twice, with seats swapped. If more seats must be filled, they alternate.
    With an odd number of rounds, each bot has the first seat in half of its last ones.
    In a large class, a block of entrants meets each other one in turn, so that few workers will do.
    """
    fewest_seats, most_seats = spec.players
    new_match = partial(Match, spec.game.name, spec.mode_name, recorded=recorded)
    if most_seats == 1:
        return [
            new_match((entrant,), seed + number) for entrant in entrants for number in range(rounds)
        ]
    matches = []
    place = {entrant: number for number, entrant in enumerate(entrants)}
    pairs = list(combinations(entrants, 2))
    pairs.sort(key=lambda pair: (place[pair[0]] // BLOCK_SIZE, place[pair[1]]))
    for pair in pairs:
        for number in range(rounds):
            is_odd_one = rounds % 2 == 1 and number == rounds - 1
            first = place[pair[0]] + place[pair[1]] + 1 if is_odd_one else number
            seats = tuple(pair[(first + seat) % 2] for seat in range(max(2, fewest_seats)))
            matches.append(new_match(seats, seed + number // 2))
    return matches
