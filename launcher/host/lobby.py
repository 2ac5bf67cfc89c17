"""Who takes the seats of a mode and with which keys or pad, and their wins since they sat down."""

from collections.abc import Collection, Sequence
from contextlib import suppress

import msgspec
from msgspec import Struct

from launcher.contract.player import name_key
from launcher.contract.record import Occupant
from launcher.host.left_out import too_many_for
from launcher.host.seat_keys import KEY_SETS
from launcher.host.session import Session
from launcher.loading.seating import GUEST, seated
from launcher.rounds.lineup import Lineup
from launcher.rounds.round import Round
from launcher.rounds.seating import name_of
from launcher.storage.history.matches import Tally

MEMORY = "--seats"  # in place of a game's name
ME = Occupant("player", "")  # as the current player is remembered, who may be renamed


class Place(Struct, eq=False):
    occupant: Occupant
    keys: str = ""  # of KEY_SETS; by default, the first that is free
    pad: str = ""  # in place of the keys, while it is plugged in
    wins: int = 0


class Lobby:
    def __init__(self, session: Session, lineup: Lineup, pads: Collection[str]) -> None:
        """It starts with the lineup's occupants. `pads` follows those that are plugged in."""
        self._session, self.lineup, self.pads = session, lineup, pads
        self._me = Occupant("player", session.players.spelling(session.players.current))
        self._key = f"{lineup.game.name} {lineup.mode_name}"
        bots = session.catalog.bots_of(lineup.game.name)
        self.bots = {name: bot for name, bot in bots.items() if bot.plays(lineup.mode_name)}
        self.places = [Place(one) for one in lineup.seating.occupants or [self._me]]
        self.draws = 0
        if self.places[1:]:
            for place, before in zip(self.places, self._remembered(), strict=False):
                place.keys, place.pad = before.keys, before.pad

    # What is remembered

    def recall(self) -> None:
        """The last choice. A player or a bot that has gone since leaves the seat to a guest."""
        (low, high), places, known = self.lineup.players, self._remembered(), self._everyone()
        if low <= len(places) <= high:
            for place in places:
                occupant = self._me if place.occupant == ME else place.occupant
                place.occupant = occupant if occupant in known else GUEST
                known = [one for one in known if one != occupant or one.kind != "player"]
            self.places = places
        elif high == 1 and self.bots:  # it is to watch one that the player has come
            self.places = [Place(Occupant("bot", next(iter(self.bots))))]

    def remember(self) -> None:
        memory = self._session.roster.memory(MEMORY, self._me.name)
        if memory is not None:
            memory[self._key] = [
                Place(ME if one.occupant == self._me else one.occupant, one.keys, one.pad)
                for one in self.places
            ]
            self._session.roster.remember(MEMORY, self._me.name, msgspec.json.encode(memory))

    def _remembered(self) -> list[Place]:
        memory = self._session.roster.memory(MEMORY, self._me.name) or {}
        with suppress(msgspec.ValidationError):  # damaged: the seats are chosen afresh
            return msgspec.convert(memory.get(self._key, []), list[Place])
        return []

    # Occupants

    def _everyone(self) -> list[Occupant]:
        players = [Occupant("player", name) for name in self._session.players.names()]
        return [*players, GUEST, *(Occupant("bot", name) for name in self.bots)]

    def candidates(self, place: Place) -> list[Occupant]:
        others = [one.occupant for one in self.places if one is not place]
        return [one for one in self._everyone() if one.kind != "player" or one not in others]

    def name(self, occupant: Occupant) -> str:
        return name_of(occupant, self.bots)

    def give_to_player(self, place: Place, name: str) -> None:
        """Who may be new, or come from another seat."""
        player = Occupant("player", self._session.players.spelling(name))
        self._session.roster.add(player.name)
        for other in self.places:
            if other.occupant.kind == "player" and name_key(other.occupant.name) == name_key(name):
                other.occupant = GUEST
        place.occupant = player

    def add_seat(self) -> None:
        self.places.append(Place(GUEST))

    def switch_player(self) -> bool:
        """A round has the current player's keys and handling, so that must be someone who plays."""
        players = self._session.players
        names = [one.occupant.name for one in self.places if one.occupant.kind == "player"]
        if not names or name_key(players.current) in map(name_key, names):
            return False
        players.choose(names[0])
        self._me = Occupant("player", players.current)
        if self.places[1:]:
            self.remember()
        return True

    def seat(self, lineup: Lineup) -> Lineup:
        lineup = seated(self._session.catalog, lineup, [one.occupant for one in self.places])
        for place, occupant in zip(self.places, lineup.seating.occupants, strict=False):
            place.occupant = occupant  # guests keep their numbers when they change seats
        return lineup

    def left_out(self) -> str:
        return too_many_for(self.lineup.extensions_unfit_for(len(self.places)))

    # Keys and pads

    def _people(self) -> list[Place]:
        return [place for place in self.places if place.occupant.kind != "bot"]

    def devices(self) -> dict[int, str]:
        """The key set or the pad of each seat that a person has. Whose pad is gone picks last."""
        devices = {one: one.pad for one in self._people() if one.pad in self.pads}
        typists = [one for one in self._people() if one not in devices]
        for place in sorted(typists, key=lambda one: (bool(one.pad), not one.keys)):
            sets = [place.keys, *KEY_SETS]
            devices[place] = next(x for x in sets if x in KEY_SETS and x not in devices.values())
        return {number: devices[one] for number, one in enumerate(self.places) if one in devices}

    def give_device(self, place: Place, device: str) -> None:
        """Whoever had it gets this seat's."""
        devices = {self.places[number]: one for number, one in self.devices().items()}
        swapped = {other: devices[place] for other in devices if devices[other] == device}
        for other in self.places:
            other.pad = "" if other.pad == device else other.pad
        for other, one in (devices | swapped | {place: device}).items():
            other.keys, other.pad = (one, "") if one in KEY_SETS else (other.keys, one)

    def join(self, pad: str, seats: Sequence[int]) -> bool:
        """The first of these seats whose person has no pad takes this one. False if none does."""
        devices = self.devices()
        seat = next((one for one in seats if devices.get(one) in KEY_SETS), None)
        if seat is not None:
            self.give_device(self.places[seat], pad)
        return seat is not None

    # From one round to the next

    def count(self, round: Round) -> None:
        for seat in round.winners:
            self.places[seat].wins += 1
        self.draws += not round.winners

    def tally(self) -> Tally | None:
        """Of all the rounds between two, as the current player sees it if they are one of them."""
        pair = sorted((place.occupant for place in self.places), key=lambda one: one != self._me)
        tallies = self._session.history.tallies(self.lineup.game.name) if len(pair) == 2 else []
        known = {(Occupant("player", one.player), one.opponent): one for one in tallies}
        return known.get((pair[0], pair[-1])) or known.get((pair[-1], pair[0]))

    def move_up(self) -> None:
        """So that another one begins."""
        self.places.append(self.places.pop(0))
