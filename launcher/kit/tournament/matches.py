"""Who meets whom, and what comes of it. All of this travels between processes."""

from collections.abc import Sequence
from itertools import chain, combinations, count
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from launcher.contract.bot import Bot
from launcher.contract.errors import UserError
from launcher.contract.game import Game
from launcher.contract.mode import Mode, players_in
from launcher.contract.ranking import Ranking
from launcher.contract.record import Record
from launcher.contract.translation import _
from launcher.loading.catalog import Catalog, Failure
from launcher.loading.modes import default_mode
from launcher.rounds.spec import RoundSpec

Place = tuple[str, int | None]


class Entrant(Struct, frozen=True):
    label: str  # in the standings and the records: no two have the same
    path: Path | None  # of its plugin
    bot: str
    handed_in: Place | None = None  # where its function is, if the catalog does not have it

    @classmethod
    def of(cls, catalog: Catalog, bot: Bot) -> "Entrant":
        return cls(bot.name, catalog.plugin_of(bot).path, bot.name)


class HandedBot(Struct):
    entrant: Entrant
    game: str
    modes: list[str]

    def plays(self, spec: RoundSpec) -> bool:
        return self.game == spec.game.name and (not self.modes or spec.mode_name in self.modes)


class Match(Struct, frozen=True):
    """One round to play."""

    game: str
    mode: str
    seats: tuple[Entrant, ...]
    seed: int
    most_steps: int | None = None  # ticks or moves, for a brief trial
    recorded: bool = False


class Outcome(Struct, frozen=True):
    scores: tuple[int, ...] = ()  # by seat. This and the next three: only if nothing failed.
    winners: tuple[int, ...] = ()
    over: bool = False
    ranking: Ranking | None = None
    faults: dict[Entrant | None, Failure] = {}  # None stands for the game
    record: Record | None = None


def full_name(game: str, mode: str) -> str:
    """As in "snake arena". A game may have no mode."""
    return f"{game} {mode}".strip()


def usual_mode(catalog: Catalog, game: Game) -> Mode | None:
    """The first that seats two, or else the default one."""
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
    """Those named and handed in, or else all that play the mode. In the order of their labels."""
    game, mode = spec.game, spec.mode_name
    able = [bot for bot in catalog.bots_of(game.name).values() if bot.plays(mode)]
    bots = [catalog.bot(game, name) for name in dict.fromkeys(names)]
    bots = able if not bots and handed_in is None else bots
    for bot in bots:
        if bot not in able:
            message = _("{name} only plays: {modes}.")
            raise UserError(message.format(name=bot.name, modes=", ".join(bot.modes)))
    entrants = {bot.name: Entrant.of(catalog, bot) for bot in bots}
    for one in handed_in or ():
        labels = chain([one.label], (f"{one.label} ({number})" for number in count(2)))
        label = next(label for label in labels if label not in entrants)
        entrants[label] = replace(one, label=label)
    if len(entrants) < min(2, spec.players[1]):
        message = _("{name} needs two bots.") if entrants else _("No bot plays {name}.")
        advice = _("To write one: {command}").format(command=f"new bot NAME --for {game.name}")
        raise UserError(f"{message.format(name=full_name(game.name, mode))} {advice}")
    return [entrants[label] for label in sorted(entrants)]


def schedule(
    spec: RoundSpec, entrants: Sequence[Entrant], rounds: int, seed: int, recorded: bool
) -> list[Match]:
    """A pair plays each seed twice, seats swapped. If more seats must be filled, they alternate."""
    low, high = spec.players
    plan: list[tuple[tuple[Entrant, ...], int]]
    if high == 1:
        plan = [((one,), seed + number) for one in entrants for number in range(rounds)]
    else:
        plan = [
            (tuple(pair[(number + seat) % 2] for seat in range(max(2, low))), seed + number // 2)
            for pair in combinations(entrants, 2)
            for number in range(rounds)
        ]
    return [Match(spec.game.name, spec.mode_name, *one, recorded=recorded) for one in plan]
