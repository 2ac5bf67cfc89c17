"""A series of rounds: what is played, who takes the seats with which keys, and their wins."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from launcher.contract.challenge import Challenge
from launcher.contract.mode import Level
from launcher.contract.player import name_key
from launcher.contract.record import GUEST, Occupant
from launcher.host.left_out import too_many_for
from launcher.host.profile import UserProfile
from launcher.host.seat_keys import KEY_SETS
from launcher.host.session import Session
from launcher.loading.modes import unfit_extensions
from launcher.loading.resolve import Request, resolve
from launcher.rounds.round import Round
from launcher.rounds.spec import RoundSpec, display_name
from launcher.storage.history.identities import Identity, renamed_occupant
from launcher.storage.history.matches import Tally
from launcher.storage.history.seats import SEATS_MEMORY, LobbySeat

ME = Occupant("player", "")  # as the current player is remembered


class Lobby:
    def __init__(
        self,
        session: Session,
        request: Request | Challenge,
        pads: Collection[str],
        resumed: RoundSpec | None = None,
    ) -> None:
        """Start with the seats that are asked for, or with those of a `resumed` round.

        `pads` follows those that are plugged in.
        """
        self._session, self.pads = session, pads
        self._profile = UserProfile(session)
        self.spec = spec = resumed or resolve(request, self._profile)
        self.request = _staying_on(spec, request) if isinstance(request, Request) else request
        self._key = f"{spec.game.name} {spec.mode_name}"
        bots = session.catalog.bots_of(spec.game.name)
        self.bots = {name: bot for name, bot in bots.items() if bot.plays(spec.mode_name)}
        self.places = [LobbySeat(occupant) for occupant in spec.occupants]
        self.draws = 0
        if len(self.places) > 1:
            for place, before in zip(self.places, self._remembered(), strict=False):
                place.keys, place.pad = before.keys, before.pad
        self._identities: list[Identity] = []  # of the players who are seated
        self._follow_players()

    @classmethod
    def of_resumed(cls, session: Session, spec: RoundSpec, pads: Collection[str]) -> "Lobby":
        """Make the lobby of a saved round. The next ones follow today's settings."""
        seed = spec.seed if spec.chosen_seed else None
        request = Request(spec.game, spec.mode, seed=seed, chosen_seed=spec.chosen_seed)
        return cls(session, spec.challenge or request, pads, spec)

    @property
    def _me(self) -> Occupant:
        players = self._session.players
        return Occupant("player", players.spelling(players.current))

    # Renames and removals in another window

    def _follow_players(self) -> None:
        """Note who the players are. It is called after each change of occupant."""
        self._identities = [self._session.players.follow(name) for name in self._player_names()]

    def _update_names(self) -> None:
        """A removed player leaves their seat to a guest; the only seat, to the current player."""
        name_of = self._session.players.name_of
        new_names = {identity.name: name_of(identity) for identity in self._identities}
        for place in self.places:
            occupant = renamed_occupant(place.occupant, new_names)
            is_vacated = occupant.kind != place.occupant.kind
            place.occupant = self._me if is_vacated and len(self.places) == 1 else occupant
        self._follow_players()

    def _player_names(self) -> list[str]:
        return [place.occupant.name for place in self.places if place.occupant.kind == "player"]

    # What is remembered

    def recall(self) -> None:
        """The last choice. A player or a bot that has gone since leaves the seat to a guest."""
        (low, high), places, known = self.spec.players, self._remembered(), self._everyone()
        if low <= len(places) <= high:
            self.places = places
        elif high == 1 and self.bots:  # it is to watch one that the player has come
            self.places = [LobbySeat(Occupant("bot", next(iter(self.bots))))]
        for place in self.places:
            occupant = self._me if place.occupant == ME else place.occupant
            place.occupant = occupant if occupant in known else GUEST
            known = [other for other in known if other != occupant or other.kind != "player"]
        self._follow_players()

    def remember(self) -> None:
        self._update_names()
        me = self._me
        memory = self._session.roster.memory(SEATS_MEMORY, me.name)
        if memory is not None:
            memory[self._key] = [
                LobbySeat(ME if place.occupant == me else place.occupant, place.keys, place.pad)
                for place in self.places
            ]
            self._session.roster.remember(SEATS_MEMORY, me.name, msgspec.json.encode(memory))

    def _remembered(self) -> list[LobbySeat]:
        memory = self._session.roster.memory(SEATS_MEMORY, self._me.name) or {}
        with suppress(msgspec.ValidationError):  # damaged: the seats are chosen afresh
            return msgspec.convert(memory.get(self._key, []), list[LobbySeat])
        return []

    # Occupants

    def _everyone(self) -> list[Occupant]:
        players = [Occupant("player", name) for name in self._session.players.names()]
        return [*players, GUEST, *(Occupant("bot", name) for name in self.bots)]

    def candidates(self, place: LobbySeat) -> list[Occupant]:
        self._update_names()
        others = [one.occupant for one in self.places if one is not place]
        return [one for one in self._everyone() if one.kind != "player" or one not in others]

    def name(self, occupant: Occupant) -> str:
        return display_name(occupant, self.bots.get(occupant.name))

    def give(self, place: LobbySeat, occupant: Occupant) -> None:
        self._update_names()
        place.occupant = occupant
        self._follow_players()

    def give_to_player(self, place: LobbySeat, name: str) -> None:
        """Who may be new, or come from another seat."""
        self._update_names()
        player = Occupant("player", self._session.players.spelling(name))
        self._session.roster.add(player.name)
        for other in self.places:
            if other.occupant.kind == "player" and name_key(other.occupant.name) == name_key(name):
                other.occupant = GUEST
        self.give(place, player)

    def add_seat(self) -> None:
        self.places.append(LobbySeat(GUEST))

    def left_out(self) -> str:
        """Name the extensions that cannot serve so many seats, if there are any."""
        extensions = [*self.spec.extensions, *self.spec.left_out]
        return too_many_for(unfit_extensions(extensions, self.spec.mode, len(self.places)))

    # Keys and pads

    def _people(self) -> list[LobbySeat]:
        return [place for place in self.places if place.occupant.kind != "bot"]

    def devices(self) -> dict[int, str]:
        """The key set or the pad of each seat that a person has. Whose pad is gone picks last."""
        devices = {one: one.pad for one in self._people() if one.pad in self.pads}
        typists = [one for one in self._people() if one not in devices]
        for place in sorted(typists, key=lambda one: (bool(one.pad), not one.keys)):
            sets = [place.keys, *KEY_SETS]
            devices[place] = next(x for x in sets if x in KEY_SETS and x not in devices.values())
        return {number: devices[one] for number, one in enumerate(self.places) if one in devices}

    def give_device(self, place: LobbySeat, device: str) -> None:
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

    def next_spec(self) -> RoundSpec:
        """Describe the next round, with the seats and the settings as they are now."""
        self._make_a_seated_player_current()
        request = self.request
        if isinstance(request, Request):
            request = replace(request, seats=[place.occupant for place in self.places])
        self._profile = UserProfile(self._session)
        spec = resolve(request, self._profile)
        for place, occupant in zip(self.places, spec.occupants, strict=True):
            place.occupant = occupant  # guests keep their numbers when they change seats
        return spec

    def _make_a_seated_player_current(self) -> None:
        """A round belongs to the current player, so that must be someone who plays."""
        self._update_names()
        players, names = self._session.players, self._player_names()
        if names and name_key(players.current) not in map(name_key, names):
            players.choose(names[0])
            if len(self.places) > 1:
                self.remember()

    def go_to_level(self, level: Level) -> None:
        self.request = Request(self.spec.game, self.spec.mode, level.name)

    def count(self, round: Round) -> None:
        for seat in round.winners:
            self.places[seat].wins += 1
        self.draws += not round.winners

    def tally(self) -> Tally | None:
        """Of all the rounds between two, as the current player sees it if they are one of them."""
        self._update_names()
        me = self._me
        pair = sorted((place.occupant for place in self.places), key=lambda other: other != me)
        tallies = self._session.history.tallies(self.spec.game.name) if len(pair) == 2 else []
        known = {(Occupant("player", one.player), one.opponent): one for one in tallies}
        return known.get((pair[0], pair[-1])) or known.get((pair[-1], pair[0]))

    def rotate_seats(self) -> None:
        """Rotate the seats, so that another player moves first."""
        self.places.append(self.places.pop(0))


def _staying_on(spec: RoundSpec, request: Request) -> Request:
    """Make a request give this mode and level again. The lobby sees to its seats."""
    level = request.level if isinstance(request.level, Path) else spec.level_name or None
    return replace(request, mode=spec.mode, level=level, seats=())
