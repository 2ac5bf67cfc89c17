"""After a round: its last picture and figures, beside the score, the rank and what to do next."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from random import Random

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.translation import _, labelled
from launcher.host.live import LiveRound
from launcher.host.short_names import shortened
from launcher.rounds.round import overrides
from launcher.rounds.spec import RoundSpec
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
from launcher.ui.screens.outcome import Score, Winners
from launcher.ui.screens.round_links import RoundLinks
from launcher.ui.stage import Stage
from launcher.ui.widgets import SMALL, Press, Ui

MOST_STATS, STATS_ACROSS = 12, 3
LONG_STAT = 24  # characters
PARTY_SECONDS = 3
CONFETTI = (palette.GOLD, palette.GREEN, palette.BLUE, palette.VIOLET, palette.RED)


class End(Screen):
    spec: RoundSpec

    def __init__(
        self,
        navigator: Navigator,
        live: LiveRound,
        stage: Stage,
        links: RoundLinks,
        outcome: Score | Winners,
    ) -> None:
        super().__init__(navigator)
        self.live, self.round, self.outcome = live, live.round, outcome
        self.spec, self._stage, self._links = live.round.spec, stage, links
        self._stats = list(self.round.stats().items())[:MOST_STATS]
        self._restart = RestartKey(links.restart_binding(), self.round).binding
        goes_on = self.round.model.won and live.policy.follows_settings
        self._next_level = links.next_level() if goes_on else None
        self._hand_in = links.hand_in()
        self._is_alone = live.policy.ranked and live.policy.follows_settings
        # As with the restart key, a letter may have been typed for the game.
        self._hand_over_keys = ["F6"] if overrides(self.round, "type") else ["N", "F6"]
        self._party_start: float | None = None
        self._party_seconds = 0.0
        self.come_back()

    def come_back(self) -> None:
        self._next_player = self._links.next_player()

    @property
    def lingering(self) -> bool:
        """The last picture stays, with no button, while keys meant for the game still come."""
        return self.hush is not None and not self.hush.over

    def advance(self, now: float) -> None:
        self._stage.advance(now)
        if self.outcome.calls_for_a_party and self._party_start is None and not self.lingering:
            self._party_start = now
            self.navigator.sound("level")
        if self._party_start is not None:
            self._party_seconds = now - self._party_start

    def choose_key(self, names: Sequence[str]) -> str:
        return next(filter(self._restart.uses, names), names[0])

    def key_down(self, key: str) -> bool:
        if self._restart.uses(key) and not is_menu_key(key):
            self._go(self._links.start_again)
        elif key in self._hand_over_keys and self._is_alone:
            self._hand_to_next()
        else:
            return super().key_down(key)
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
        outcome, buttons = rows(padded(panel, 16, 14), REST, 254)
        self.outcome.draw(ui, outcome)
        self._draw_buttons(ui, buttons)
        if (
            self.outcome.calls_for_a_party
            and self._stage.animations
            and self._party_seconds < PARTY_SECONDS
        ):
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
                labelled(label, value),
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
        first, second, others, third, fourth = rows(box, 42, 46, 42, 42, 42, gap=10)
        if next_level:
            ui.button("next", _("Next level"), first, lambda: self._go(next_level), main=True)
        key = f" ({keys_label(self._restart.keys, most=1)})" if self._restart.keys else ""
        label = _("Rematch") if len(self.round.seats) > 1 else _("Play again")
        ui.button(
            "again", label + key, second, partial(self._go, links.start_again), not next_level
        )
        if self._is_alone:
            self._draw_hand_over(ui, others)
            challenge, fourth = columns(fourth, REST, REST, gap=10)
            ui.button("challenge", _("Challenge"), challenge, links.make_challenge)
        elif self._hand_in:
            ui.button("hand in", _("Save my best result"), others, self._hand_in)
        elif not self.live.policy.ranked:
            ui.button("seats", _("Change seats"), others, partial(self._go, links.change_seats))
        scores, watch = columns(third, REST, REST, gap=10)
        ui.button("scores", _("Scores"), scores, links.scores)
        ui.button("watch", _("Watch"), watch, links.watch)
        if self.live.policy.handed_in:
            ui.button("menu", _("Back"), fourth, self.navigator.back)
        else:
            ui.button("menu", _("Menu"), fourth, self.navigator.back_to_menu)

    def _hand_to_next(self) -> None:
        """They are looked up again, since another window may have renamed or removed them."""
        self._links.hand_over(self._links.next_player())

    def _draw_hand_over(self, ui: Ui, box: Box) -> None:
        name, hand_over = self._next_player, self._links.hand_over
        label = _("{name}'s turn").format(name=shortened(name)) if name else _("Next player")
        box, more = columns(box, REST, 34, gap=4)
        label += f" ({self._hand_over_keys[0]})"
        ui.button("hand over", label, box, self._hand_to_next)
        ui.more("hand to", more, partial(hand_over, None))

    def _draw_confetti(self, ui: Ui) -> None:
        chance, seconds = Random(0), self._party_seconds
        for number in range(120):
            x = chance.uniform(0, WIDTH) + chance.uniform(-40, 40) * seconds
            y = HEIGHT + chance.uniform(0, 250) - chance.uniform(310, 480) * seconds
            ui.canvas.rect(x, y, 7, 11, CONFETTI[number % len(CONFETTI)], radius=2)
        ui.is_moving = True
