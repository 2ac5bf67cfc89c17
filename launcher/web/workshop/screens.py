"""What the frame shows in place of the launcher's menu, and of its messages about failures."""

from collections.abc import Callable

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.translation import Phrase
from launcher.host.live import LiveRound
from launcher.host.lobby import Lobby
from launcher.host.session import Session
from launcher.rounds.round import Round
from launcher.rounds.spec import RoundSpec
from launcher.ui.router import Router
from launcher.ui.screens.round.play import Play
from launcher.ui.toolkit.layout import Viewport
from launcher.ui.toolkit.screen import InputCooldown, Screen
from launcher.ui.toolkit.widgets import Ui


class Stopped(Screen):
    """Shown while no game runs. After a mistake, it keeps the game's last picture in sight."""

    picture: Canvas | None = None

    @property
    def has_way_back(self) -> bool:
        return False

    def draw(self, ui: Ui) -> None:
        if self.picture:
            ui.picture(self.picture, ui.viewport.whole)


class WorkshopRouter(Router):
    """A router with no menu, which leaves it to the editor to show what has failed."""

    def __init__(self, session: Session, viewport: Viewport, quit: Callable[[], None]) -> None:
        super().__init__(session, viewport, quit)
        self.saves_rounds = False
        self.stack.menu_label = Phrase("Stop")
        self.round: Round | None = None  # the last that has begun
        self.errors: list[Exception] = []  # those that the editor has not been told of

    def first_screen(self) -> Screen:
        self.stopped = Stopped(self.stack)
        return self.stopped

    def play_screen(self, live: LiveRound, lobby: Lobby, waits: bool = False) -> Screen:
        self.round = live.round
        screen = super().play_screen(live, lobby, waits)
        # Until its first tick, a script is drawn by running it aside, where its prints are lost.
        is_a_script = self._session.catalog.plugin_of(live.round.game).is_script
        if is_a_script and isinstance(screen, Play) and live.round.running:
            screen.runner.step()
        return screen

    def show_failure(
        self, error: Exception, spec: RoundSpec, cooldown: InputCooldown | None = None
    ) -> None:
        self.errors.append(error)
