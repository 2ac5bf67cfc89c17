"""After a round: its last picture and figures, beside the score, the rank and what to do next."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from math import ceil
from random import Random

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.mode import Level
from launcher.contract.player import short_name
from launcher.contract.translation import _, labelled
from launcher.host.live import LiveRound
from launcher.host.lobby import Lobby
from launcher.rounds.playback import Playback
from launcher.rounds.round import forget_sounds, overrides
from launcher.rounds.spec import RoundSpec
from launcher.ui.destinations import (
    ToFirstRound,
    ToLooks,
    ToMatches,
    ToNewChallenge,
    ToNextRound,
    ToPlayers,
    ToReplay,
    ToScoresOfRound,
    ToSeats,
)
from launcher.ui.events import Voice
from launcher.ui.screens.dialogs.choices import (
    BUTTON_HEIGHT,
    GAP,
    Choice,
    behind_one_button,
    draw_choices,
)
from launcher.ui.screens.dialogs.message import tell, tell_outcome
from launcher.ui.screens.menu.players import hand_over
from launcher.ui.screens.round.outcome import Score, Winners
from launcher.ui.screens.round.stage import Stage, voices_of
from launcher.ui.screens.round.starting import RestartKey
from launcher.ui.toolkit.focus import is_menu_key
from launcher.ui.toolkit.key_labels import keys_label
from launcher.ui.toolkit.layout import REST, Viewport, centred, columns, grid, padded, rows
from launcher.ui.toolkit.screen import Navigator, Screen
from launcher.ui.toolkit.widgets import SMALL, Callback, Ui

MOST_STATS, STAT_WIDTH, STAT_HEIGHT = 12, 150, 38
OUTCOME_HEIGHT, SIDE_WIDTH, SMALLEST_PICTURE = 212, 288, 72
LONG_STAT = 24  # characters
CONFETTI_SECONDS = 3
CONFETTI_COLORS = (palette.GOLD, palette.GREEN, palette.BLUE, palette.VIOLET, palette.RED)


class End(Screen):
    """The end screen. It first shows only the last picture, until its cooldown is over."""

    spec: RoundSpec

    def __init__(
        self,
        navigator: Navigator,
        live: LiveRound,
        lobby: Lobby,
        stage: Stage,
        outcome: Score | Winners,
    ) -> None:
        super().__init__(navigator)
        self.live, self.round, self.spec, self.lobby = live, live.round, live.round.spec, lobby
        self._stage, self.outcome = stage, outcome
        self._stats = list(self.round.stats().items())[:MOST_STATS]
        self._restart = RestartKey(lobby.restart_binding(), self.round).binding
        self._next_level = self._level_to_go_on_to() if live.policy.follows_settings else None
        self._hand_in = self._way_to_hand_in()
        self._can_hand_over = live.policy.ranked and live.policy.follows_settings
        # As with the restart key, a letter may have been typed for the game.
        self._hand_over_keys = ["F6"] if overrides(self.round, "type") else ["N", "F6"]
        self._confetti_start: float | None = None
        self._confetti_seconds = 0.0
        self._next_player = lobby.players.next()

    def _level_to_go_on_to(self) -> Level | None:
        """Give the next level after a win, or after a loss if the player may skip to it."""
        may_skip = self.spec.mode and self.spec.mode.skips
        if not (self.round.model.won or may_skip):
            return None
        progress = self.lobby.progress()
        level = progress.after(self.spec.level_name)
        return level if level and (self.round.model.won or progress.is_open(level)) else None

    def _way_to_hand_in(self) -> Callback | None:
        """Give what "Save my best result" does, if this is a challenge and there is a result."""
        attempts = self.lobby.attempts()
        if attempts is None:
            return None
        unstored = None if self.live.number else self.round.record()
        if not (unstored or attempts.best()):
            return None
        write = partial(attempts.hand_in, unstored)
        return partial(tell_outcome, self.navigator, attempts.title, write)

    def come_back(self) -> None:
        self._next_player = self.lobby.players.next()
        forget_sounds(self.round)  # or they would start again after a replay

    def voices(self) -> list[Voice]:
        """Let the round's last sounds ring out. Its music and loops end with it."""
        voices = voices_of(self.round, playing=True)
        return [voice for voice in voices if voice.times and not voice.is_music]

    @property
    def _shows_only_picture(self) -> bool:
        """Whether keys meant for the game may still come, so that no button is shown yet."""
        return self.cooldown is not None and not self.cooldown.is_over

    def advance(self, now: float) -> None:
        self._stage.advance(now)
        shows_confetti = self.outcome.deserves_confetti and not self._shows_only_picture
        if shows_confetti and self._confetti_start is None:
            self._confetti_start = now
            self.navigator.sound("level")
        if self._confetti_start is not None:
            self._confetti_seconds = now - self._confetti_start

    def choose_key(self, names: Sequence[str]) -> str:
        return next(filter(self._restart.uses, names), names[0])

    def key_down(self, key: str) -> bool:
        if self._restart.uses(key) and not is_menu_key(key):
            self._play_again()
        elif key in self._hand_over_keys and self._can_hand_over:
            self._hand_to_next()
        else:
            return super().key_down(key)
        return True

    # What to do next

    def _play_again(self) -> None:
        self.navigator.back()
        self.lobby.rotate_seats_after(self.round)
        self.navigator.go(ToNextRound(self.lobby))

    def _play_level(self, level: Level) -> None:
        self.navigator.back()
        self.lobby.choose_level(level)
        self.navigator.go(ToNextRound(self.lobby))

    def _change_seats(self) -> None:
        self.navigator.back()
        self.navigator.go(ToSeats(self.round.game, self.lobby.request))

    def _next_players_round(self) -> ToFirstRound:
        return ToFirstRound(self.round.game, self.lobby.request, waits=True)

    def _hand_to_next(self) -> None:
        # The next player is looked up again: another window may have renamed or removed them.
        if name := self.lobby.players.next():
            hand_over(self.navigator, self.lobby.players, name, self._next_players_round())
        else:
            self._choose_next_player()

    def _choose_next_player(self) -> None:
        self.navigator.go(ToPlayers(self._next_players_round()))

    def _open_scores(self) -> None:
        if self.live.policy.ranked:
            self.navigator.go(ToScoresOfRound(self.round.game, self.live.number))
        else:
            self.navigator.go(ToMatches(self.round.game))

    def _open_replay(self) -> None:
        self.navigator.go(ToReplay(Playback(self.round.record(), self.spec)))

    # The picture

    def draw(self, ui: Ui) -> None:
        if self._shows_only_picture:
            self._stage.draw(ui, ui.viewport.stage)
            return
        ui.marquee(palette.GREEN if self.round.model.won else palette.GOLD)
        picture, panel, buttons = self._regions(ui.viewport)
        self._draw_picture_and_stats(ui, picture)
        ui.panel(panel)
        self.outcome.draw(ui, centred(panel, panel.width - 24, min(panel.height - 12, 320)))
        across = 2 if ui.viewport.is_small else 1
        draw_choices(ui, self._choices(), grid(buttons, across, BUTTON_HEIGHT, GAP))
        has_confetti = self.outcome.deserves_confetti and self._stage.animations
        if has_confetti and self._confetti_seconds < CONFETTI_SECONDS:
            self._draw_confetti(ui)

    def _regions(self, viewport: Viewport) -> list[Box]:
        """Give the room of the picture and its figures, of the outcome, and of the four buttons."""
        room = padded(viewport.whole, viewport.margin, viewport.margin)
        buttons_height = (2 if viewport.is_small else 4) * (BUTTON_HEIGHT + GAP) - GAP
        if viewport.is_narrow:
            heights = 4, OUTCOME_HEIGHT, REST, buttons_height
            _marquee, outcome, picture, buttons = rows(room, *heights, gap=GAP)
            return [picture, outcome, buttons]
        picture, side = columns(room, REST, SIDE_WIDTH, gap=min(20, viewport.margin))
        return [picture, *rows(side, REST, buttons_height, gap=GAP)]

    def _draw_picture_and_stats(self, ui: Ui, box: Box) -> None:
        """Draw the figures, under the last picture if there is room. A long value gets a line."""
        long = [(label, value) for label, value in self._stats if len(value) > LONG_STAT][:2]
        short = [stat for stat in self._stats if stat not in long]
        across, step = max(2, int(box.width / STAT_WIDTH)), STAT_HEIGHT + 3
        short_rows = min(ceil(len(short) / across), int(box.height / step) - len(long))
        heights = GAP if self._stats else 0, step * short_rows, step * len(long)
        picture, _gap, cells, lines = rows(box, REST, *heights)
        if picture.height >= SMALLEST_PICTURE:
            self._stage.draw(ui, picture)
        short_cells = islice(grid(cells, across, STAT_HEIGHT, 3), across * short_rows)
        for (label, value), cell in zip(short, short_cells, strict=False):
            ui.panel(cell, radius=6)
            above, below = rows(padded(cell, 8, 2), REST, REST)
            ui.label(label, above, SMALL, palette.MUTED)
            ui.label(value, below, SMALL)
        for (label, value), line in zip(long, grid(lines, 1, STAT_HEIGHT, 3), strict=False):
            ui.panel(line, radius=6)
            ui.paragraph(labelled(label, value), padded(line, 8), SMALL)

    def _choices(self) -> list[Choice]:
        """Give the four buttons: Again and what comes next, the way out, and the rest."""
        navigator = self.navigator
        label = _("Rematch") if len(self.round.seats) > 1 else _("Play again")
        choices = [Choice("again", self._with_key(label, self._restart.keys), self._play_again)]
        if (level := self._next_level) and self.round.model.won:
            choices.insert(0, Choice("next", _("Next level"), partial(self._play_level, level)))
        elif level:
            choices.append(Choice("skip", _("Skip this level"), partial(self._play_level, level)))
        rest = self._ways_to_look_back()
        if self.spec.game.looks and self.live.policy.follows_settings and self.spec.level:
            rest.append(Choice("looks", _("Looks"), partial(navigator.go, ToLooks(self.spec.game))))
        if self._can_hand_over:
            name = self._next_player
            label = _("{name}'s turn").format(name=short_name(name)) if name else _("Next player")
            label = self._with_key(label, self._hand_over_keys)
            (rest if level else choices).append(Choice("hand over", label, self._hand_to_next))
            if name:
                rest.append(Choice("hand to", _("Another player"), self._choose_next_player))
            make_challenge = partial(navigator.go, ToNewChallenge(self.round))
            rest.append(Choice("challenge", _("Challenge"), make_challenge))
        elif self._hand_in:
            choices.append(Choice("hand in", _("Save my best result"), self._hand_in))
        elif not self.live.policy.ranked:
            seats = Choice("seats", _("Change seats"), self._change_seats)
            (rest if level else choices).append(seats)
        if self.live.policy.handed_in:
            choices.append(Choice("menu", _("Back"), navigator.back))
        else:
            choices.append(Choice("menu", str(navigator.menu_label), navigator.back_to_menu))
        return [*choices, behind_one_button(navigator, rest)]

    def _ways_to_look_back(self) -> list[Choice]:
        choices = [
            Choice("scores", _("Scores"), self._open_scores),
            Choice("watch", _("Watch"), self._open_replay),
        ]
        if isinstance(self.outcome, Winners) and (lines := self.outcome.standings()):
            choices.insert(0, self._list_button("standings", _("All the scores"), lines))
        if self._stats and self.navigator.viewport.is_small:  # it may have no room for them all
            figures = [labelled(label, value) for label, value in self._stats]
            choices.append(self._list_button("figures", _("Figures"), figures))
        return choices

    def _list_button(self, name: str, title: str, lines: list[str]) -> Choice:
        """Give a button that shows these lines under its own label."""
        return Choice(name, title, partial(tell, self.navigator, title, "\n".join(lines)))

    def _with_key(self, label: str, keys: Sequence[str]) -> str:
        """Add the name of a button's key to its label, unless the player has a touch screen."""
        if self.navigator.viewport.touch or not keys:
            return label
        return f"{label} ({keys_label(keys, most=1)})"

    def _draw_confetti(self, ui: Ui) -> None:
        chance = Random(0)  # the same seed at each frame, so each piece keeps its own path
        seconds = self._confetti_seconds
        for number in range(120):
            x = chance.uniform(0, ui.viewport.width) + chance.uniform(-40, 40) * seconds
            y = ui.viewport.height + chance.uniform(0, 250) - chance.uniform(310, 480) * seconds
            ui.canvas.rect(x, y, 7, 11, CONFETTI_COLORS[number % len(CONFETTI_COLORS)], radius=2)
        ui.is_moving = True
