"""Lets a bot play briefly in each of its modes, in every seat at once."""

from contextlib import closing

from launcher.contract.bot import Bot
from launcher.contract.mode import Mode, players_in
from launcher.contract.player import DEFAULT_NAME, Player
from launcher.contract.translation import _
from launcher.kit.check.finding import Finding
from launcher.kit.tournament.matches import Entrant, Match
from launcher.kit.tournament.pool import play_all
from launcher.loading.catalog import Catalog
from launcher.loading.choosing import levels_of

STEPS = 400


def try_bot(catalog: Catalog, bot: Bot) -> Finding | None:
    """The first thing that goes wrong."""
    game, entrant = catalog.game(bot.game), Entrant.of(catalog, bot)
    modes: list[Mode | None] = [*catalog.modes_of(game)] or [None]
    matches = [
        Match(game.name, mode.name if mode else "", (entrant,) * count, count, STEPS, True)
        for mode in modes
        if mode is None or (bot.plays(mode.name) and _can_be_played(mode))
        for count in sorted(set(players_in(game, mode)))
    ]
    with closing(play_all(catalog, matches)) as played:
        for match, outcome in played:
            for who, failure in outcome.faults.items():
                if who is None:
                    advice = _("This is a fault of {game}, not of the bot.")
                elif match.mode:
                    advice = _("It happens in {game}. Mend it, or leave that mode out of modes=.")
                else:
                    advice = _("Mend it: in a tournament, it would forfeit the round.")
                name = f"{match.game} {match.mode}".strip()
                return Finding(failure, advice.format(game=name), outcome.record)
    return None


def _can_be_played(mode: Mode) -> bool:
    """One whose levels the player brings may have none."""
    levels = levels_of(mode, Player(DEFAULT_NAME))
    return not mode.levels or bool(levels and not levels[0].problem)
