"""Going on with a saved round: choosing one, and playing it again up to where it was left."""

from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from io import StringIO

from launcher.contract.drawing import palette
from launcher.contract.game import Game
from launcher.contract.translation import _
from launcher.host.live import playback_of_save
from launcher.host.terminal import report
from launcher.loading.blame import reason_of
from launcher.loading.catalog import Catalog
from launcher.loading.guard import PluginFailed, guard
from launcher.rounds.playback import Playback
from launcher.storage.history.history import History
from launcher.storage.history.rows import RoundEntry
from launcher.storage.history.score_tables import ScoreTable
from launcher.ui.destinations import ToResumedRound, ToSavedRound
from launcher.ui.screens.dialogs.message import Message, Question
from launcher.ui.toolkit.layout import REST, centred, columns, padded, rows
from launcher.ui.toolkit.list_screen import ListScreen
from launcher.ui.toolkit.screen import InputCooldown, Navigator, Screen
from launcher.ui.toolkit.widgets import SMALL, Button, Callback, Ui


def ask_before_discarding(
    navigator: Navigator, history: History, entry: RoundEntry, then: Callback
) -> None:
    def discard() -> None:
        history.discard(entry.token)
        then()

    body = _("The round saved on {date} will be lost.").format(date=entry.when)
    navigator.open(Question(navigator, _("Discard this round?"), body, _("Discard"), discard))


class Saves(ListScreen[tuple[RoundEntry, ScoreTable]]):
    """A player's saved rounds of one game."""

    def __init__(
        self,
        navigator: Navigator,
        history: History,
        game: Game,
        player: str,
        title_of: Callable[[ScoreTable], str],
    ) -> None:
        super().__init__(navigator, lambda: self.saved, _("Saved rounds"))
        self._history, self._game, self._player = history, game, player
        self._title_of = title_of
        self.come_back()

    def come_back(self) -> None:
        self.saved: list[tuple[RoundEntry, ScoreTable]] = []
        for entry in self._history.saved(self._game.name, self._player):
            if table := self._history.saved_table(entry):
                self.saved.append((entry, table))

    def resume(self, entry: RoundEntry) -> None:
        self.navigator.back()
        self.navigator.go(ToSavedRound(entry))

    def discard(self, entry: RoundEntry) -> None:
        ask_before_discarding(self.navigator, self._history, entry, self.come_back)

    def draw_list(self, ui: Ui) -> None:
        if not self.saved:
            ui.nothing_here(_("There is no saved round."))
        lines = self.pages.lay_out(ui.viewport.body, 72 if ui.viewport.is_narrow else 56, gap=8)
        for index, ((entry, table), box) in enumerate(lines):
            save, discard = columns(box, REST, 44, gap=6)
            top, rules = rows(padded(save, 12, 5), 24, REST)
            date, score = columns(top, 170, REST)
            ui.hotspot(f"save {index}", Button(save, partial(self.resume, entry)))
            ui.caption(entry.when, date)
            ui.caption(table.format(entry.score), score, color=palette.GOLD, align="right")
            ui.paragraph(self._title_of(table), rules, SMALL, palette.MUTED)
            ui.bin(f"discard {index}", discard, partial(self.discard, entry))


class Resuming(Screen):
    """A progress bar, while a saved round is played again up to where it was left."""

    def __init__(
        self, navigator: Navigator, history: History, catalog: Catalog, entry: RoundEntry
    ) -> None:
        super().__init__(navigator)
        self._history, self._catalog, self._entry = history, catalog, entry
        self._playback: Playback | None = None

    def advance(self, now: float) -> float:
        try:
            with redirect_stdout(StringIO()):  # what the game prints on the way was seen before
                if self._playback is None:
                    with guard(self._catalog.found):
                        self._playback = playback_of_save(self._entry, self._history, self._catalog)
                self._play_on(self._playback)
        except Exception as error:  # whatever it is, the player may want to discard the round
            self._refuse(error)
        return now

    def _play_on(self, playback: Playback) -> None:
        """Play for as long as a frame allows. At the end, hand the round to the player."""
        with guard(self._catalog.plugins_of(playback.spec)):
            playback.advance_a_while(playback.length)
            if playback.done:
                self.navigator.go(ToResumedRound(self._entry, playback.verify()))

    def _refuse(self, error: Exception) -> None:
        navigator, reason = self.navigator, reason_of(error)
        if self._playback and isinstance(error, PluginFailed):
            report(error.failure)
            reason = str(error.failure)
        title = _("This round cannot go on")
        body = reason + "\n\n" + _("It is kept, with its score, unless you discard it.")
        ask = partial(ask_before_discarding, navigator, self._history, self._entry, navigator.back)
        cooldown = InputCooldown.for_double_click()
        navigator.replace(Message(navigator, title, body, {_("Discard"): ask}, cooldown=cooldown))

    def draw(self, ui: Ui) -> None:
        ui.heading(_("Getting back to your round"), self.navigator.back)
        playback = self._playback
        share = playback.position / max(1, playback.length) if playback else 0
        ui.progress(centred(ui.viewport.whole, min(480, ui.viewport.body.width), 16), share)
