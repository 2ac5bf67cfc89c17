"""Lets a bot play briefly in each of its modes, in every seat at once."""

from contextlib import closing
from itertools import chain

from launcher.contract.bot import Bot
from launcher.contract.mode import Mode, players_in
from launcher.contract.player import DEFAULT_NAME, Player
from launcher.contract.translation import _
from launcher.kit.check.finding import Finding
from launcher.kit.tournament.matches import Entrant, Match, full_name
from launcher.kit.tournament.pool import play_all
from launcher.loading.catalog import Catalog, Failure
from launcher.loading.modes import levels_of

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
    suited: set[str] = set()  # the modes that it has got through
    with closing(play_all(catalog, matches)) as played:
        for match, outcome in played:
            for who, failure in outcome.faults.items():
                others = (one.mode for one, result in played if not result.faults)
                if who is None:
                    advice = _("This is a fault of {game}, not of the bot.")
                elif _may_be_the_mode(failure) and any(
                    mode != match.mode for mode in chain(suited, others)
                ):
                    advice = _("It happens in {game}. Mend it, or leave that mode out of modes=.")
                else:
                    advice = _("Mend it: in a tournament, it would forfeit the round.")
                name = full_name(match.game, match.mode)
                return Finding(failure, advice.format(game=name), outcome.record)
            suited.add(match.mode)
    return None


def _may_be_the_mode(failure: Failure) -> bool:
    """A misspelt name is wrong in any mode. A hang is not waited for in the others."""
    return not (failure.hangs or failure.reason.startswith(NameError.__name__))


def _can_be_played(mode: Mode) -> bool:
    """One whose levels the player brings may have none."""
    levels = levels_of(mode, Player(DEFAULT_NAME))
    return not mode.levels or bool(levels and not levels[0].problem)
