"""A series of rounds: what is played, who takes the seats with which keys, and their wins."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from launcher.contract.mode import Level
from launcher.contract.player import name_key
from launcher.contract.record import GUEST, Challenge, Occupant
from launcher.contract.seat import MOST_PEOPLE_AT_A_WINDOW
from launcher.contract.translation import _
from launcher.host.bindings import Binding, bindings_of, pause_keys, restart_binding
from launcher.host.challenges import Attempts
from launcher.host.left_out import unfit_remark
from launcher.host.looks import Wardrobe
from launcher.host.preferences import PluginPreferences
from launcher.host.profile import UserProfile
from launcher.host.progress import Progress
from launcher.host.seat_keys import KEY_SETS, ChosenKeys, SeatKeys
from launcher.host.session import Session
from launcher.loading.modes import unfit_extensions
from launcher.loading.resolve import Request, resolve, settings_owners
from launcher.rounds.round import Round
from launcher.rounds.spec import RoundSpec, display_name, is_at_the_screen
from launcher.storage.history.identities import Identity, renamed_occupant
from launcher.storage.history.renaming import SEATS_MEMORY
from launcher.storage.history.rows import Tally

ME = Occupant("player", "")  # stands for the current player in the seats that they remember


class LobbySeat(Struct, eq=False):
    """A seat from one round to the next. A player's memory stores it with these field names."""

    occupant: Occupant
    keys: str = ""  # the name of a key set; by default, the first that is free
    pad: str = ""  # in place of the keys, while it is plugged in
    wins: int = 0
    chosen_keys: ChosenKeys = {}  # its changes to the key set


class Lobby:
    """What lasts from one round to the next. `for_request` and `for_resumed_round` make one."""

    def __init__(
        self,
        session: Session,
        request: Request | Challenge,
        spec: RoundSpec,
        profile: UserProfile,
        pads: Collection[str],
    ) -> None:
        self._session = session
        self.request = (
            _repeatable_request(spec, request) if isinstance(request, Request) else request
        )
        self.spec = spec  # of the round that is in play, or about to start
        self._profile = profile  # it is kept, since it owns the files of a level that is tried out
        self.pads = pads  # those that are plugged in: the caller keeps it up to date
        self.players = session.players
        bots = session.catalog.bots_of(spec.game.name)
        self.bots = {name: bot for name, bot in bots.items() if bot.plays(spec.mode_name)}
        self.seats = [LobbySeat(occupant) for occupant in spec.occupants]
        self.draws = 0
        self._memory_key = f"{spec.game.name} {spec.mode_name}"
        if len(self.seats) > 1:
            for seat, remembered in zip(self.seats, self._remembered_seats(), strict=False):
                seat.keys, seat.pad = remembered.keys, remembered.pad
                seat.chosen_keys = remembered.chosen_keys
        self._devices_at_start: dict[int, str] = {}
        self._identities: list[Identity] = []  # of the players who are seated
        self._follow_players()

    @classmethod
    def for_request(
        cls, session: Session, request: Request | Challenge, pads: Collection[str]
    ) -> "Lobby":
        """Make the lobby of a new round. Raises UserError if there can be no such round."""
        profile = UserProfile(session)
        return cls(session, request, resolve(request, profile), profile, pads)

    @classmethod
    def for_resumed_round(cls, session: Session, spec: RoundSpec, pads: Collection[str]) -> "Lobby":
        """Make the lobby of a saved round. The rounds after it follow today's settings."""
        seed = spec.seed if spec.chosen_seed else None
        request = Request(spec.game, spec.mode, seed=seed, chosen_seed=spec.chosen_seed)
        return cls(session, spec.challenge or request, spec, UserProfile(session), pads)

    @property
    def preferences(self) -> PluginPreferences:
        return self._session.preferences

    def create_default_files(self) -> None:
        self._session.create_default_files()

    def _current_player(self) -> Occupant:
        return Occupant("player", self.players.spelling(self.players.current))

    # Renames and removals in another window

    def _seated_names(self) -> list[str]:
        return [seat.occupant.name for seat in self.seats if seat.occupant.kind == "player"]

    def _follow_players(self) -> None:
        """Note who the seated players are. It is called after each change of occupant."""
        self._identities = [self.players.follow(name) for name in self._seated_names()]

    def _todays_names(self) -> dict[str, str | None]:
        """Give each seated player's name of today, or None if they have been removed."""
        return {identity.name: self.players.name_of(identity) for identity in self._identities}

    def _update_names(self) -> None:
        """Follow renames. A removed player's seat goes to a guest or, if alone, to the player."""
        new_names = self._todays_names()
        for seat in self.seats:
            occupant = renamed_occupant(seat.occupant, new_names)
            is_only_seat_vacated = occupant.kind != seat.occupant.kind and len(self.seats) == 1
            seat.occupant = self._current_player() if is_only_seat_vacated else occupant
        self._follow_players()

    # The seats that a player remembers

    def recall_seats(self) -> None:
        """Seat those who played last time. A player or a bot that has gone becomes a guest."""
        fewest, most = self.spec.players
        remembered, available = self._remembered_seats(), self._everyone()
        if fewest <= len(remembered) <= most:
            self.seats = remembered
        elif most == 1 and self.bots:  # in a game for one, the player has come to watch a bot
            first_bot = list(self.bots)[0]
            self.seats = [LobbySeat(Occupant("bot", first_bot))]
        for seat in self.seats:
            occupant = self._current_player() if seat.occupant == ME else seat.occupant
            seat.occupant = occupant if occupant in available else GUEST
            if seat.occupant.kind == "player":  # a player takes only one seat
                available.remove(seat.occupant)
        self._follow_players()

    def remember_seats(self) -> None:
        """Store the seats in the current player's memory, for this game and mode."""
        self._update_names()
        me, roster = self._current_player(), self._session.roster
        memory = roster.memory(SEATS_MEMORY, me.name)
        if memory is not None:
            memory[self._memory_key] = [
                replace(seat, occupant=ME if seat.occupant == me else seat.occupant, wins=0)
                for seat in self.seats
            ]
            roster.remember(SEATS_MEMORY, me.name, msgspec.json.encode(memory))

    def _remembered_seats(self) -> list[LobbySeat]:
        memory = self._session.roster.memory(SEATS_MEMORY, self._current_player().name) or {}
        with suppress(msgspec.ValidationError):  # if it is damaged, the seats are chosen afresh
            return msgspec.convert(memory.get(self._memory_key, []), list[LobbySeat])
        return []

    # Occupants

    def _everyone(self) -> list[Occupant]:
        players = [Occupant("player", name) for name in self.players.names()]
        return [*players, GUEST, *(Occupant("bot", name) for name in self.bots)]

    def candidates(self, seat: LobbySeat) -> list[Occupant]:
        """Give all who could take a seat: everyone but the players who have another."""
        self._update_names()
        others = [other.occupant for other in self.seats if other is not seat]
        taken = [occupant for occupant in others if occupant.kind == "player"]
        return [occupant for occupant in self._everyone() if occupant not in taken]

    def name_of(self, occupant: Occupant) -> str:
        return display_name(occupant, self.bots.get(occupant.name))

    def give_seat(self, seat: LobbySeat, occupant: Occupant) -> None:
        self._update_names()
        seat.occupant = occupant
        self._follow_players()

    def give_seat_to_player(self, seat: LobbySeat, name: str) -> None:
        """Seat a player, who may be new. If they had another seat, a guest takes that one."""
        self._update_names()
        player = Occupant("player", self.players.spelling(name))
        self._session.roster.add(player.name)
        for other in self.seats:
            if other.occupant.kind == "player" and name_key(other.occupant.name) == name_key(name):
                other.occupant = GUEST
        self.give_seat(seat, player)

    def add_seat(self, seat: LobbySeat) -> None:
        self._update_names()
        self.seats.append(seat)
        self._follow_players()

    def remove_seat(self, seat: LobbySeat) -> None:
        self.seats.remove(seat)

    def fill_with_bots(self) -> None:
        """Give bots the free seats, and those of the people who are too many.

        They are like the last bot that is seated, or else like the game's first.
        """
        seated = [seat.occupant for seat in self.seats if seat.occupant.kind == "bot"]
        bot = seated[-1] if seated else Occupant("bot", list(self.bots)[0])
        for seat in self._people()[MOST_PEOPLE_AT_A_WINDOW:]:
            self.give_seat(seat, bot)
        _fewest, most = self.spec.players
        self.seats += [LobbySeat(bot) for _number in range(len(self.seats), most)]

    def _people(self) -> list[LobbySeat]:
        return [seat for seat in self.seats if is_at_the_screen(seat.occupant)]

    def why_crowded(self) -> str:
        """Say that too many people are seated at this screen, or give "" if they are not."""
        if len(self._people()) <= MOST_PEOPLE_AT_A_WINDOW:
            return ""
        message = _("More than {count} people need a room. Bots can take the other seats.")
        return message.format(count=MOST_PEOPLE_AT_A_WINDOW)

    def left_out_warning(self) -> str:
        """Name the extensions that cannot serve so many seats, if there are any."""
        extensions = [*self.spec.extensions, *self.spec.left_out]
        return unfit_remark(unfit_extensions(extensions, self.spec.mode, len(self.seats)))

    # Keys and pads

    def devices(self) -> dict[int, str]:
        """Give the key set or the pad of each seat that a person has, by the seat's number."""
        people = self._people()[:MOST_PEOPLE_AT_A_WINDOW]
        devices = {seat: seat.pad for seat in people if seat.pad in self.pads}
        typists = [seat for seat in people if seat not in devices]
        # Those who have chosen a key set pick first, and those whose pad is gone pick last.
        for seat in sorted(typists, key=lambda typist: (bool(typist.pad), not typist.keys)):
            free_sets = [key_set for key_set in KEY_SETS if key_set not in devices.values()]
            devices[seat] = seat.keys if seat.keys in free_sets else free_sets[0]
        return {number: devices[seat] for number, seat in enumerate(self.seats) if seat in devices}

    def give_device(self, seat: LobbySeat, device: str) -> None:
        """Give a seat a key set or a pad. Whoever had it gets this seat's in exchange."""
        devices = {self.seats[number]: held for number, held in self.devices().items()}
        exchanged = {other: devices[seat] for other in devices if devices[other] == device}
        for other in self.seats:
            if other.pad == device:
                other.pad = ""
        for other, new_device in (devices | exchanged | {seat: device}).items():
            if new_device in KEY_SETS:
                if new_device != (other.keys or devices[other]):
                    other.chosen_keys = {}
                other.keys, other.pad = new_device, ""
            else:
                other.pad = new_device

    def offer_pad(self, pad: str, seat_numbers: Iterable[int]) -> bool:
        """Give a pad to the first of these seats whose person has none. False if there is none."""
        devices = self.devices()
        for number in seat_numbers:
            if devices.get(number) in KEY_SETS:
                self.give_device(self.seats[number], pad)
                return True
        return False

    def note_devices_at_start(self) -> None:
        """Note who starts a round with a pad, so that losing it changes nobody else's keys."""
        self._devices_at_start = self.devices()

    def deal_keys_afresh(self) -> None:
        """Forget who has lost a pad in this round: all get the keys that their seat shows."""
        self._devices_at_start = {}

    def keys(self) -> SeatKeys:
        """Share out the keys and the pads, as the seats and the players' controls are now."""
        stranded = [
            number
            for number, device in self._devices_at_start.items()
            if device == self.seats[number].pad and device not in self.pads
        ]
        chosen = {number: seat.chosen_keys for number, seat in enumerate(self.seats)}
        reserved = pause_keys(self.spec.game)
        return SeatKeys(self._controls(), self.devices(), reserved, stranded, chosen)

    def owners(self) -> dict[int, str]:
        """Name whose controls and personal settings each person has. "" is the current player."""
        names = self._todays_names()
        occupants = [renamed_occupant(seat.occupant, names) for seat in self.seats]
        owners = enumerate(settings_owners(occupants))
        return {number: owner for number, owner in owners if is_at_the_screen(occupants[number])}

    def _controls(self) -> dict[int, list[Binding]]:
        return {
            number: bindings_of(self.spec.parts, self._session.preferences, player)
            for number, player in self.owners().items()
        }

    def lone_player(self) -> str:
        """Name the player who is the only person seated. Otherwise give "", for the current one."""
        owners = list(self.owners().values())
        return owners[0] if len(owners) == 1 else ""

    def restart_binding(self) -> Binding:
        """Give the keys that start the round again, without those that any seat plays with."""
        keys = self.keys()
        in_use = [*keys.controls.values(), *keys.by_seat.values()]
        taken = [binding for bindings in in_use for binding in bindings]
        return restart_binding(self.spec.game, taken, self._session.preferences, self.lone_player())

    # From one round to the next

    def describe_next_round(self) -> None:
        """Make `spec` that of a new round, with the seats and the settings as they are now."""
        self._make_a_seated_player_current()
        request = self.request
        if isinstance(request, Request):
            request = replace(request, seats=[seat.occupant for seat in self.seats])
        self._profile = UserProfile(self._session)
        self.spec = resolve(request, self._profile)
        for seat, occupant in zip(self.seats, self.spec.occupants, strict=True):
            seat.occupant = occupant  # guests keep their numbers when they change seats
        self._follow_players()

    def _make_a_seated_player_current(self) -> None:
        """Change the current player if they have no seat, since a round belongs to them."""
        self._update_names()
        names = self._seated_names()
        if names and name_key(self.players.current) not in map(name_key, names):
            self.players.choose(names[0])
            if len(self.seats) > 1:
                self.remember_seats()

    def progress(self) -> Progress:
        return Progress(self._session, self.spec.game, self.spec.mode, self.spec.player)

    def wardrobe(self) -> Wardrobe:
        return Wardrobe(self._session, self.spec.game, self.spec.player)

    def choose_level(self, level: Level) -> None:
        self.request = Request(self.spec.game, self.spec.mode, level.name)

    def rotate_seats_after(self, round: Round) -> None:
        """After a turn-based round that was played out, let another player move first."""
        if round.over and round.context.turn is not None:
            self.seats.append(self.seats.pop(0))

    # Results

    def count_result(self, round: Round) -> None:
        for winner in round.winners:
            self.seats[winner].wins += 1
        if not round.winners:
            self.draws += 1

    def tally(self) -> Tally | None:
        """Give the count of all rounds between two, from the current player's side if they play."""
        self._update_names()
        if len(self.seats) != 2:
            return None
        first, second = (seat.occupant for seat in self.seats)
        if second == self._current_player():
            first, second = second, first
        tallies = {
            (Occupant("player", tally.player), tally.opponent): tally
            for tally in self._session.history.tallies(self.spec.game.name)
        }
        return tallies.get((first, second)) or tallies.get((second, first))

    def attempts(self) -> Attempts | None:
        """Give the current player's attempts, if these rounds are those of a challenge."""
        challenge = self.spec.challenge
        return Attempts(self._session, challenge) if challenge else None


def _repeatable_request(spec: RoundSpec, request: Request) -> Request:
    """Make a request give this mode and level again. The lobby sees to its seats."""
    level = request.level if isinstance(request.level, Path) else spec.level_name or None
    return replace(request, mode=spec.mode, level=level, seats=())
