"""Seats those who were asked for, and leaves out the extensions that cannot serve so many."""

from collections.abc import Sequence

from msgspec.structs import replace

from launcher.contract.bot import Bot
from launcher.contract.errors import UserError
from launcher.contract.game import Game
from launcher.contract.mode import Mode, players_in
from launcher.contract.player import clean_name, name_key
from launcher.contract.record import Occupant
from launcher.contract.translation import _
from launcher.loading.catalog import Catalog
from launcher.rounds.lineup import Lineup
from launcher.rounds.seating import Seating, with_guests_numbered

BOT, GUEST = "bot:", Occupant("guest", "")


def occupant_named(text: str) -> Occupant:
    """ "Zoé", "guest" or "bot:hard"."""
    if text.strip().lower().startswith(BOT):
        return Occupant("bot", text.strip()[len(BOT) :].strip())
    return GUEST if text.strip() == "guest" else Occupant("player", clean_name(text))


def usual_occupants(game: Game, mode: Mode | None, player: str) -> list[Occupant]:
    """The player, and as many guests as are needed."""
    return [Occupant("player", player)] + [GUEST] * (players_in(game, mode)[0] - 1)


def mode_for(catalog: Catalog, game: Game, count: int, usual: Mode | None) -> Mode | None:
    """The usual mode or, if it has not so many seats, the first that has."""
    for mode in [usual, *catalog.modes_of(game)]:
        low, high = players_in(game, mode)
        if low <= count <= high:
            return mode
    return usual


def seated(
    catalog: Catalog, lineup: Lineup, occupants: Sequence[Occupant], own: Sequence[Bot] = ()
) -> Lineup:
    """`own` are bots that the catalog need not have."""
    game = lineup.game
    lineup.check_count(len(occupants))
    names = [name_key(one.name) for one in occupants if one.kind == "player"]
    if len(set(names)) < len(names):
        raise UserError(_("A player can take only one seat."))
    bots = {bot.name: bot for bot in own}
    for name in [one.name for one in occupants if one.kind == "bot"]:
        bots[name] = bots.get(name) or catalog.bot(game, name)
        if bots[name].game != game.name or not bots[name].plays(lineup.mode_name):
            modes = ", ".join(bots[name].modes) or bots[name].game
            raise UserError(_("{name} only plays: {modes}.").format(name=name, modes=modes))
    left_out = lineup.extensions_unfit_for(len(occupants))
    served = [one for one in (*lineup.extensions, *lineup.left_out) if one not in left_out]
    if not any(one.name for one in occupants if one.kind == "guest"):
        occupants = with_guests_numbered(occupants)
    is_alone = len(occupants) == len(names) == 1
    return replace(
        lineup,
        extensions=tuple(sorted(served, key=lambda one: one.name)),
        left_out=left_out,
        seating=Seating(() if is_alone else tuple(occupants), bots),
    )
