"""Where the buttons of a challenge's screen lead."""

from launcher.contract.challenge import Challenge
from launcher.host.challenges import Attempts
from launcher.host.overview import Overview
from launcher.host.session import Session
from launcher.storage.history.rows import Entry
from launcher.ui.round_routes import Onward
from launcher.ui.screen import Navigator
from launcher.ui.screens.challenge import ChallengeScreen
from launcher.ui.screens.message import tell_outcome


class ChallengeRoutes:
    def __init__(
        self, navigator: Navigator, routes: Onward, session: Session, challenge: Challenge
    ) -> None:
        self._navigator, self._routes, self._session = navigator, routes, session
        self._attempts = Attempts(session, challenge)
        self._spec = self._attempts.spec

    def screen(self, overview: Overview) -> ChallengeScreen:
        picture, players = overview.first_frame(self._spec), self._session.players
        return ChallengeScreen(self._navigator, self._attempts, players, picture, self)

    def start(self) -> None:
        self._routes.start_or_say_why(self._spec.game, self._attempts.challenge)

    def go_on(self, saved: Entry) -> None:
        self._routes.go_on(self._spec.game, [saved])

    def hand_in(self) -> None:
        tell_outcome(self._navigator, self._attempts.title, self._attempts.hand_in)
