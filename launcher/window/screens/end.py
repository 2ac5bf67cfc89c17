"""After a round: its last picture beside the score, the rank and what to do next."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from launcher.contract import palette
from launcher.contract.shapes import Box
from launcher.contract.translation import _
from launcher.host.live import LiveRound, ranking_of
from launcher.storage.store import Placing
from launcher.window.screens.base import Screen
from launcher.window.screens.scores import Scores
from launcher.window.stage import STAGE
from launcher.window.ui import LARGE, NORMAL, SMALL, Ui

if TYPE_CHECKING:
    from launcher.window.app import App

MIDDLE, ROOM = 810, 204  # of the panel


class End(Screen):
    def __init__(
        self, app: "App", live: LiveRound, placing: Placing | None, again: Callable[[], None]
    ) -> None:
        super().__init__(app)
        self.live, self.placing, self.again = live, placing, again
        self.lineup = live.round.lineup
        self.ranking = ranking_of(live.round)

    @property
    def lingering(self) -> bool:
        """The last picture stays, with no button, while keys meant for the game still come."""
        return self.hush is not None and not self.hush.over

    def draw(self, ui: Ui) -> None:
        round = self.live.round
        ui.picture(round.frame(), STAGE if self.lingering else Box(32, 32, 640, 576))
        if self.lingering:
            return
        ranking = self.ranking

        def line(text: str, y: float, size: float, color: str, bold: bool = False) -> None:
            ui.canvas.text(text, MIDDLE, y, size, color, align="center", bold=bold, width=ROOM)

        ui.panel(Box(692, 80, 236, 480))
        if round.model.won:
            line(_("You win!"), 516, LARGE, palette.GREEN, bold=True)
        else:
            line(_("Game over"), 516, LARGE, palette.TEXT, bold=True)
        line(round.player, 482, NORMAL, palette.MUTED)
        no_time = ranking.unit == "ms" and ranking.wins_only and not round.model.won
        line("–" if no_time else ranking.format(round.score), 422, 44, palette.GOLD, bold=True)
        unit = "point" if (ranking.unit, round.score) == ("points", 1) else ranking.unit
        line("" if unit == "ms" else round.game.translate(unit), 386, SMALL, palette.MUTED)
        if placing := self.placing:
            rank = _("Rank {rank} of {count}").format(rank=placing.rank, count=placing.out_of)
            line(rank, 340, NORMAL, palette.TEXT)
            if placing.personal_best:
                best = _("New best!") if placing.rank == 1 else _("Your best yet!")
                line(best, 310, NORMAL, palette.GREEN)
        elif ranking.wins_only and not round.model.won:
            line(_("Only wins are ranked"), 340, NORMAL, palette.MUTED)
        if self.session.saver.failing:
            line(_("Not saved yet"), 310, NORMAL, palette.RED)
        ui.button("again", _("Play again"), Box(712, 216, 196, 48), self.again, main=True)
        ui.button("scores", _("Scores"), Box(712, 158, 196, 44), self._show_scores)
        ui.button("menu", _("Menu"), Box(712, 100, 196, 44), self.app.back)

    def _show_scores(self) -> None:
        self.app.open(Scores(self.app, self.live.round.game, self.live.number))
