"""After a round: its last picture and figures, beside the score, the rank and what to do next."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from random import Random

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.translation import _, ngettext
from launcher.host.live import LiveRound, ranking_of
from launcher.storage.history.rows import Entry, Placing
from launcher.ui.focus import is_menu_key
from launcher.ui.key_labels import keys_label
from launcher.ui.layout import (
    HEIGHT,
    MARGIN,
    REST,
    SCREEN,
    STAGE,
    WIDTH,
    columns,
    grid,
    padded,
    rows,
    shared,
)
from launcher.ui.restart_key import RestartKey
from launcher.ui.screen import Navigator, Screen
from launcher.ui.screens.round_links import RoundLinks
from launcher.ui.stage import Stage
from launcher.ui.widgets import LARGE, SMALL, Press, Ui

SCORE_SIZE, MOST_STATS, STATS_ACROSS = 44, 12, 3
LONG_STAT = 24  # characters
PARTY_SECONDS = 3
CONFETTI = (palette.GOLD, palette.GREEN, palette.BLUE, palette.VIOLET, palette.RED)


class End(Screen):
    def __init__(
        self,
        navigator: Navigator,
        live: LiveRound,
        stage: Stage,
        links: RoundLinks,
        placing: Placing | None,
        best: Entry | None,
    ) -> None:
        """`best` is the round that there was to beat."""
        super().__init__(navigator)
        self.live, self.round, self.placing, self._best = live, live.round, placing, best
        self._stage, self._links = stage, links
        self.lineup, self.ranking = live.round.lineup, ranking_of(live.round)
        self._stats = list(self.round.stats().items())[:MOST_STATS]
        self._restart = RestartKey(links.restart_binding(), self.round).binding
        self._next_level = links.next_level() if self.round.model.won else None
        self.is_record = bool(best and placing and placing.personal_best and self._lead > 0)
        self._party_start: float | None = None
        self._party_seconds = 0.0

    @property
    def _lead(self) -> int:
        """Over the best to beat."""
        gap = self.round.score - self._best.score if self._best else 0
        return -gap if self.ranking.lowest_wins else gap

    @property
    def lingering(self) -> bool:
        """The last picture stays, with no button, while keys meant for the game still come."""
        return self.hush is not None and not self.hush.over

    def advance(self, now: float) -> None:
        self._stage.advance(now)
        if self.is_record and self._party_start is None and not self.lingering:
            self._party_start = now
            self.navigator.sound("level")
        if self._party_start is not None:
            self._party_seconds = now - self._party_start

    def choose_key(self, names: Sequence[str]) -> str:
        return next(filter(self._restart.uses, names), names[0])

    def key_down(self, key: str) -> bool:
        if is_menu_key(key) or not self._restart.uses(key):
            return super().key_down(key)
        self._go(self._links.start_again)
        return True

    def _go(self, start: Press) -> None:
        self.navigator.back()
        start()

    def draw(self, ui: Ui) -> None:
        if self.lingering:
            self._stage.draw(ui, STAGE)
            return
        ui.marquee(palette.GREEN if self.round.model.won else palette.GOLD)
        left, panel = columns(padded(SCREEN, MARGIN, MARGIN), REST, 248, gap=20)
        self._draw_picture_and_stats(ui, left)
        ui.panel(panel)
        result, verdict, buttons = rows(padded(panel, 16, 16), 170, REST, 214)
        self._draw_result(ui, result)
        for (text, color), row in zip(self._verdict(), rows(verdict, 28, 28, 28, 28), strict=False):
            ui.label(text, row, color=color, align="center")
        self._draw_buttons(ui, buttons)
        if self.is_record and self._stage.animations and self._party_seconds < PARTY_SECONDS:
            self._draw_confetti(ui)

    def _draw_picture_and_stats(self, ui: Ui, box: Box) -> None:
        """A long value, such as a list of words, gets the whole width."""
        long = [stat for stat in self._stats if len(stat[1]) > LONG_STAT][:2]
        short = [stat for stat in self._stats if stat not in long]
        heights = 34 * ceil(len(short) / STATS_ACROSS), 50 * len(long)
        picture, _gap, cells, lines = rows(box, REST, 12 if self._stats else 0, *heights)
        self._stage.draw(ui, picture)
        for (label, value), cell in zip(short, grid(cells, STATS_ACROSS, 29, 5), strict=False):
            self._draw_stat(ui, label, value, cell)
        for (label, value), line in zip(long, grid(lines, 1, 45, 5), strict=False):
            ui.panel(line, radius=6)
            ui.label(
                _("{label}: {value}").format(label=label, value=value),
                padded(line, 8, 4),
                SMALL,
                lines=2,
            )

    def _draw_stat(self, ui: Ui, label: str, value: str, box: Box) -> None:
        ui.panel(box, radius=6)
        left, right = shared(padded(box, 8), [len(label) + 1.0, len(value) + 2.0], gap=6)
        ui.label(label, left, SMALL, palette.MUTED)
        ui.label(value, right, SMALL, align="right")

    def _draw_buttons(self, ui: Ui, box: Box) -> None:
        links, next_level = self._links, self._next_level
        first, second, third, fourth = rows(box, 46, 46, 42, 42, gap=12)
        if next_level:
            ui.button("next", _("Next level"), first, lambda: self._go(next_level), main=True)
        key = f" ({keys_label(self._restart.keys, most=1)})" if self._restart.keys else ""
        again = partial(self._go, links.start_again)
        ui.button("again", _("Play again") + key, second, again, main=not next_level)
        scores, watch = columns(third, REST, REST, gap=10)
        ui.button("scores", _("Scores"), scores, links.scores)
        ui.button("watch", _("Watch"), watch, links.watch)
        ui.button("menu", _("Menu"), fourth, self.navigator.back_to_menu)

    def _draw_confetti(self, ui: Ui) -> None:
        chance, seconds = Random(0), self._party_seconds
        for number in range(120):
            x = chance.uniform(0, WIDTH) + chance.uniform(-40, 40) * seconds
            y = HEIGHT + chance.uniform(0, 250) - chance.uniform(310, 480) * seconds
            ui.canvas.rect(x, y, 7, 11, CONFETTI[number % len(CONFETTI)], radius=2)
        ui.is_moving = True

    @property
    def _has_no_rank(self) -> bool:
        return self.ranking.wins_only and not self.round.model.won

    def _draw_result(self, ui: Ui, box: Box) -> None:
        round, ranking = self.round, self.ranking
        title, player, _gap, score, unit = rows(box, 48, 20, 14, 52, 20)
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
        """Up to four lines, each with its colour."""
        lines = []
        if placing := self.placing:
            rank = _("Rank {rank} of {count}").format(rank=placing.rank, count=placing.out_of)
            lines.append((rank, palette.TEXT))
            if placing.personal_best and (self.round.score or self.round.model.won):
                best = _("New best!") if placing.rank == 1 else _("Your best yet!")
                lines.append((best, palette.GREEN))
            if self._best:
                lines.append((self._gap(self._best), palette.MUTED))
        elif self._has_no_rank:
            lines.append((_("Only wins are ranked"), palette.MUTED))
        if self.live.why_not_saved:
            lines.append((_("Not saved yet"), palette.RED))
        return lines

    def _gap(self, best: Entry) -> str:
        words = _("Level with {best}")
        if self._lead:
            words = _("{gap} better than {best}") if self._lead > 0 else _("{gap} short of {best}")
        return words.format(
            gap=self.ranking.format(abs(self._lead)), best=self.ranking.format(best.score)
        )
