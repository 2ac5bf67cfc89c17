"""A series of rounds: what is played, who takes the seats, and their wins."""

from collections.abc import Collection
from pathlib import Path

from msgspec.structs import replace

from launcher.contract.mode import Level
from launcher.contract.player import name_key
from launcher.contract.record import GUEST, Challenge, Occupant
from launcher.contract.seat import MOST_PEOPLE_AT_A_WINDOW
from launcher.contract.translation import _
from launcher.host.bindings import Binding, bindings_of, pause_keys, restart_binding
from launcher.host.challenges import Attempts
from launcher.host.devices import Devices
from launcher.host.left_out import unfit_remark
from launcher.host.lobby_seat import LobbySeat, seats_of_people, store_seats, stored_seats
from launcher.host.looks import Wardrobe
from launcher.host.preferences import PluginPreferences
from launcher.host.profile import UserProfile
from launcher.host.progress import Progress
from launcher.host.seat_keys import SeatKeys
from launcher.host.session import Session
from launcher.loading.modes import unfit_extensions
from launcher.loading.resolve import Request, resolve, settings_owners
from launcher.rounds.round import Round
from launcher.rounds.spec import RoundSpec, display_name, is_at_the_screen
from launcher.storage.history.identities import Identity, renamed_occupant
from launcher.storage.history.rows import Tally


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
        self.players = session.players
        bots = session.catalog.bots_of(spec.game.name)
        self.bots = {name: bot for name, bot in bots.items() if bot.plays(spec.mode_name)}
        self.seats = [LobbySeat(occupant) for occupant in spec.occupants]
        self.draws = 0
        self.devices = Devices(lambda: self.seats, pads)
        if len(self.seats) > 1:
            for seat, remembered in zip(self.seats, self._remembered_seats(), strict=False):
                seat.keys, seat.pad = remembered.keys, remembered.pad
                seat.chosen_keys = remembered.chosen_keys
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
            if seat.occupant not in available:
                seat.occupant = GUEST
            if seat.occupant.kind == "player":  # a player takes only one seat
                available.remove(seat.occupant)
        self._follow_players()

    def remember_seats(self) -> None:
        """Store the seats in the current player's memory, for this game and mode."""
        self._update_names()
        store_seats(self._session.roster, self._current_player(), self.spec, self.seats)

    def _remembered_seats(self) -> list[LobbySeat]:
        return stored_seats(self._session.roster, self._current_player(), self.spec)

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
        for seat in seats_of_people(self.seats)[MOST_PEOPLE_AT_A_WINDOW:]:
            self.give_seat(seat, bot)
        _fewest, most = self.spec.players
        self.seats += [LobbySeat(bot) for _number in range(len(self.seats), most)]

    def why_crowded(self) -> str:
        """Say that too many people are seated at this screen, or give "" if they are not."""
        if len(seats_of_people(self.seats)) <= MOST_PEOPLE_AT_A_WINDOW:
            return ""
        message = _("More than {count} people need a room. Bots can take the other seats.")
        return message.format(count=MOST_PEOPLE_AT_A_WINDOW)

    def left_out_warning(self) -> str:
        """Name the extensions that cannot serve so many seats, if there are any."""
        extensions = [*self.spec.extensions, *self.spec.left_out]
        return unfit_remark(unfit_extensions(extensions, self.spec.mode, len(self.seats)))

    # Keys

    def keys(self) -> SeatKeys:
        """Share out the keys and the pads, as the seats and the players' controls are now."""
        chosen = {number: seat.chosen_keys for number, seat in enumerate(self.seats)}
        reserved = pause_keys(self.spec.game)
        devices, stranded = self.devices.by_seat(), self.devices.stranded()
        return SeatKeys(self._controls(), devices, reserved, stranded, chosen)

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
