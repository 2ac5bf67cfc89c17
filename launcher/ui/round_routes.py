"""Where the buttons of one round's screens lead."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

from launcher.contract.challenge import Challenge
from launcher.contract.game import Game
from launcher.contract.mode import Level, Mode
from launcher.contract.translation import _
from launcher.host.bindings import Binding, bindings_of, pause_keys, restart_binding
from launcher.host.challenges import (
    Attempts,
    challenge_of_round,
    encoded,
    is_same_start,
    usual_title,
)
from launcher.host.live import LiveRound
from launcher.host.lobby import Lobby
from launcher.host.progress import Progress
from launcher.host.seat_keys import SeatKeys
from launcher.host.session import Session
from launcher.loading.resolve import Request
from launcher.rounds.playback import Playback
from launcher.rounds.spec import RoundSpec
from launcher.storage.history.rows import Entry
from launcher.ui.screen import Navigator
from launcher.ui.screens.message import tell_outcome
from launcher.ui.screens.players import PlayerList
from launcher.ui.screens.seats import Seats
from launcher.ui.screens.text_entry import TextEntry
from launcher.ui.widgets import Press


class Onward(Protocol):
    """The routes that these lead on to."""

    def start_or_say_why(
        self, game: Game, wanted: Request | Challenge | Lobby, waits: bool = False
    ) -> None: ...

    def choose_seats(self, game: Game, request: Request | Challenge) -> None: ...

    def go_on(self, game: Game, saves: list[Entry]) -> None: ...

    def replay(self, playback: Playback) -> None: ...

    def scores(self, game: Game, just_played: int | None) -> None: ...

    def matches(self, game: Game) -> None: ...

    def settings(self, part: Game, mode: Mode | None, note: str) -> None: ...

    def controls(self, game: Game) -> None: ...

    def options(self) -> None: ...


def seat_keys(
    session: Session, spec: RoundSpec, lobby: Lobby, stranded: Sequence[int] = ()
) -> SeatKeys:
    bindings = bindings_of(spec.parts, session.preferences)
    return SeatKeys(bindings, lobby.devices(), pause_keys(spec.game), stranded)


class RoundRoutes:
    def __init__(
        self,
        navigator: Navigator,
        routes: Onward,
        session: Session,
        live: LiveRound,
        lobby: Lobby,
    ) -> None:
        self._navigator, self._routes, self._session = navigator, routes, session
        self._live, self.lobby = live, lobby
        self._spec, self._game = live.round.spec, live.round.game
        self._first_devices = lobby.devices()

    def keys(self) -> SeatKeys:
        lobby = self.lobby
        stranded = [
            seat
            for seat, device in self._first_devices.items()
            if device == lobby.places[seat].pad and device not in lobby.pads
        ]
        return seat_keys(self._session, self._spec, lobby, stranded)

    def restart_binding(self) -> Binding:
        return restart_binding(self._game, self.keys().bindings, self._session.preferences)

    def animations(self) -> bool:
        return bool(self._session.options.values()["animations"])

    def start_again(self) -> None:
        if self._live.round.over and self._live.round.context.turn is not None:
            self.lobby.rotate_seats()
        self._routes.start_or_say_why(self._game, self.lobby)

    def change_seats(self) -> None:
        self._routes.choose_seats(self._game, self.lobby.request)

    def next_player(self) -> str | None:
        return self._session.players.next()

    def hand_over(self, name: str | None) -> None:
        if name is None:
            screen = PlayerList(self._navigator, self._session.players, self.hand_over)
            self._navigator.open(screen)
            if self.next_player() is None:
                screen.add()
            return
        self._session.players.hand_to(name)
        self._navigator.back_to_menu()
        self._routes.start_or_say_why(self._game, self.lobby.request, waits=True)

    def hand_in(self) -> Press | None:
        if not (challenge := self._spec.challenge):
            return None
        attempts = Attempts(self._session, challenge)
        unstored = None if self._live.number else self._live.round.record()
        write = partial(attempts.hand_in, unstored)
        has_result = unstored or attempts.best()
        return (
            partial(tell_outcome, self._navigator, challenge.title, write) if has_result else None
        )

    def make_challenge(self) -> None:
        session, round = self._session, self._live.round

        def accept(title: str) -> None:
            challenge = challenge_of_round(session, round, title)
            self._navigator.back()
            tell_outcome(self._navigator, challenge.title, partial(write, challenge))

        def write(challenge: Challenge) -> str:
            outcome = session.hand_out(challenge.title, encoded(challenge))
            if is_same_start(session.catalog, challenge, round):
                return outcome
            remark = _("It starts as for a new player, and so not quite like your round.")
            return f"{outcome}\n\n{remark}"

        title, hint = _("The challenge's title"), _("Whoever opens its file plays this very round.")
        self._navigator.open(
            TextEntry(self._navigator, title, usual_title(self._spec), accept, hint)
        )

    def next_level(self) -> Press | None:
        mode = self._spec.mode
        level = Progress(self._session, self._game, mode).after(self._spec.level_name)
        return partial(self._play_level, level) if level else None

    def _play_level(self, level: Level) -> None:
        self.lobby.go_to_level(level)
        self._routes.start_or_say_why(self._game, self.lobby)

    def watch(self) -> None:
        self._routes.replay(Playback(self._live.round.record(), self._spec))

    def scores(self) -> None:
        if self._live.policy.ranked:
            self._routes.scores(self._game, self._live.number)
        else:
            self._routes.matches(self._game)

    def settings(self) -> None:
        note = _("Changes count from the next round.")
        self._routes.settings(self._game, self._spec.mode, note)

    def controls(self) -> None:
        if len(self._spec.people) > 1:
            self._first_devices = {}  # the keys are dealt afresh, as that screen shows them
            takes_turns = self._live.round.context.turn is not None
            self._navigator.open(Seats(self._navigator, self.lobby, self.keys, takes_turns, None))
        else:
            self._routes.controls(self._game)

    def options(self) -> None:
        self._routes.options()
