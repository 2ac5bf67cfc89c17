"""After a round: its last picture beside the score, the rank and what to do next."""

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.translation import _, ngettext
from launcher.host.live import LiveRound, ranking_of
from launcher.storage.history.rows import Placing
from launcher.ui.hush import Hush
from launcher.ui.layout import MARGIN, REST, SCREEN, STAGE, columns, padded, rows
from launcher.ui.screen import Navigator, Screen
from launcher.ui.stage import Stage
from launcher.ui.widgets import LARGE, SMALL, Press, Ui

SCORE_SIZE = 44


class End(Screen):
    def __init__(
        self,
        navigator: Navigator,
        live: LiveRound,
        stage: Stage,
        placing: Placing | None,
        again: Press,
        show_scores: Press,
        hush: Hush,
    ) -> None:
        super().__init__(navigator)
        self.live, self.round, self.placing, self.hush = live, live.round, placing, hush
        self._stage, self._again, self._show_scores = stage, again, show_scores
        self.lineup, self.ranking = live.round.lineup, ranking_of(live.round)

    @property
    def lingering(self) -> bool:
        """The last picture stays, with no button, while keys meant for the game still come."""
        return self.hush is not None and not self.hush.over

    def advance(self, now: float) -> None:
        self._stage.advance(now)

    def draw(self, ui: Ui) -> None:
        if self.lingering:
            self._stage.draw(ui, STAGE)
            return
        picture, side = columns(padded(SCREEN, MARGIN, MARGIN), REST, 236, gap=20)
        panel = padded(side, 0, 48)
        self._stage.draw(ui, picture)
        ui.panel(panel)
        result, rank, buttons = rows(padded(panel, 16, 20), 185, REST, 164)
        self._draw_result(ui, result)
        for (text, color), row in zip(self._verdict(), rows(rank, 30, 30), strict=False):
            ui.label(text, row, color=color, align="center")
        again, scores, menu = rows(padded(buttons, 4), 48, 44, 44, gap=14)
        ui.button("again", _("Play again"), again, self._again, main=True)
        ui.button("scores", _("Scores"), scores, self._show_scores)
        ui.button("menu", _("Menu"), menu, self.navigator.back)

    @property
    def _has_no_rank(self) -> bool:
        return self.ranking.wins_only and not self.round.model.won

    def _draw_result(self, ui: Ui, box: Box) -> None:
        round, ranking = self.round, self.ranking
        title, player, _gap, score, unit = rows(box, 48, 20, 24, 52, 20)
        if round.model.won:
            ui.label(_("You win!"), title, LARGE, palette.GREEN, align="center", bold=True)
        else:
            ui.label(_("Game over"), title, LARGE, align="center", bold=True)
        ui.label(round.player, player, color=palette.MUTED, align="center")
        shown = "–" if ranking.unit == "ms" and self._has_no_rank else ranking.format(round.score)
        ui.label(shown, score, SCORE_SIZE, palette.GOLD, align="center", bold=True)
        units = {"ms": "", "points": ngettext("point", "points", round.score)}
        name = units.get(ranking.unit, round.game.translate(ranking.unit))
        ui.label(name, unit, SMALL, palette.MUTED, align="center")

    def _verdict(self) -> list[tuple[str, str]]:
        """Up to two lines, each with its colour."""
        lines = []
        if placing := self.placing:
            rank = _("Rank {rank} of {count}").format(rank=placing.rank, count=placing.out_of)
            lines.append((rank, palette.TEXT))
            if placing.personal_best:
                best = _("New best!") if placing.rank == 1 else _("Your best yet!")
                lines.append((best, palette.GREEN))
        elif self._has_no_rank:
            lines.append((_("Only wins are ranked"), palette.MUTED))
        if self.live.why_not_saved:
            lines.append((_("Not saved yet"), palette.RED))
        return lines
