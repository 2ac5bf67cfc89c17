"""The places at a round: one for each player."""

from collections.abc import Iterator

from msgspec import Struct, field

MOST_SEATS = 4
# Okabe and Ito's colours, which stay apart in each kind of colour blindness.
COLORS = ("#56b4e9", "#e69f00", "#cc79a7", "#f5f0c8")


class SortedSet(set[str]):
    """A loop over a plain set of texts goes in another order at each run, and so in a replay."""

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(super().__iter__()))


class Seat(Struct, eq=False):
    """It also serves as its number: `paddles[seat]`, and the same seat in a copy of the round."""

    number: int
    name: str  # to show. The rules must not depend on it: players are renamed.
    held: set[str] = field(default_factory=SortedSet)
    score: int = 0

    @property
    def color(self) -> str:
        return COLORS[self.number]

    def __index__(self) -> int:
        return self.number

    def __eq__(self, other: object) -> bool:
        return self.number == (other.number if isinstance(other, Seat) else other)

    def __ne__(self, other: object) -> bool:  # a Struct does not derive it from __eq__
        return not self == other

    def __hash__(self) -> int:
        return self.number
