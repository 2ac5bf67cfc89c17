"""Who sits where in a round."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from launcher.contract.bot import Bot
from launcher.contract.record import Occupant
from launcher.contract.seat import Seat
from launcher.contract.translation import _


class Seating(Struct, frozen=True):
    occupants: tuple[Occupant, ...] = ()  # none: the round's player, alone
    bots: Mapping[str, Bot] = {}  # by name. A replay may lack them.

    @property
    def count(self) -> int:
        return len(self.occupants) or 1

    @property
    def people(self) -> list[int]:
        """The numbers of their seats."""
        is_bot = [one.kind == "bot" for one in self.occupants] or [False]
        return [number for number in range(self.count) if not is_bot[number]]

    def new_seats(self, player: str) -> list[Seat]:
        names = [name_of(one, self.bots) for one in self.occupants] or [player]
        return [Seat(number, name) for number, name in enumerate(names)]


def name_of(occupant: Occupant, bots: Mapping[str, Bot]) -> str:
    if occupant.kind == "guest":
        return f"{_('Guest')} {occupant.name}".strip()
    bot = bots.get(occupant.name) if occupant.kind == "bot" else None
    return bot.translate(bot.title) if bot else occupant.name


def with_guests_numbered(occupants: Sequence[Occupant]) -> tuple[Occupant, ...]:
    """Only if there are several."""
    guests = [index for index, one in enumerate(occupants) if one.kind == "guest"]
    numbers = {index: str(n) if guests[1:] else "" for n, index in enumerate(guests, 1)}
    return tuple(
        Occupant("guest", numbers[index]) if index in numbers else one
        for index, one in enumerate(occupants)
    )
