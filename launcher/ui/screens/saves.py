"""Going on with a saved round: choosing one, and playing it again up to where it was left."""

from collections.abc import Callable
from functools import partial

from launcher.contract.drawing import palette
from launcher.contract.errors import UserError
from launcher.contract.game import Game
from launcher.contract.translation import _
from launcher.host.terminal import report
from launcher.loading.blame import PLUGIN_ERRORS, blame_round, reason_of
from launcher.loading.catalog import Catalog
from launcher.loading.resolve import playback_of
from launcher.rounds.playback import Playback
from launcher.rounds.round import Round
from launcher.storage.history.boards import Board
from launcher.storage.history.history import History
from launcher.storage.history.rows import Entry
from launcher.ui.hush import Hush
from launcher.ui.layout import BODY, REST, SCREEN, centred, columns, padded, stacked
from launcher.ui.pages import Pages
from launcher.ui.screen import Navigator, Screen
from launcher.ui.screens.message import Message, Question
from launcher.ui.widgets import SMALL, Button, Press, Ui


def ask_before_discarding(
    navigator: Navigator, history: History, entry: Entry, then: Press
) -> None:
    def discard() -> None:
        history.discard(entry.token)
        then()

    body = _("The round saved on {date} will be lost.").format(date=entry.when)
    navigator.open(Question(navigator, _("Discard this round?"), body, _("Discard"), discard))


class Saves(Screen):
    pages: Pages[tuple[Entry, Board]]

    def __init__(
        self,
        navigator: Navigator,
        history: History,
        game: Game,
        player: str,
        title_of: Callable[[Board], str],
        resuming: Callable[[Entry], Screen],
    ) -> None:
        super().__init__(navigator)
        self._history, self._game, self._player = history, game, player
        self._title_of, self._resuming = title_of, resuming
        self.pages = Pages(lambda: self.saved, 8)
        self.come_back()

    def come_back(self) -> None:
        entries = self._history.saved(self._game.name, self._player)
        self.saved = [(one, board) for one in entries if (board := self._history.saved_board(one))]

    def resume(self, entry: Entry) -> None:
        self.navigator.replace(self._resuming(entry))

    def discard(self, entry: Entry) -> None:
        ask_before_discarding(self.navigator, self._history, entry, self.come_back)

    def draw(self, ui: Ui) -> None:
        ui.heading(_("Saved rounds"), self.navigator.back)
        if not self.saved:
            ui.nothing_here(_("There is no saved round."))
        boxes = stacked(BODY, 47, gap=10)
        for index, (entry, board) in enumerate(self.pages.shown()):
            save, discard = columns(next(boxes), REST, 140, gap=12)
            date, rules, score = columns(padded(save, 20), 182, REST, 110, gap=6)
            ui.hotspot(f"save {index}", Button(save, partial(self.resume, entry)))
            ui.label(entry.when, date)
            ui.label(self._title_of(board), rules, SMALL, palette.MUTED)
            ui.label(board.format(entry.score), score, align="right")
            ui.button(f"discard {index}", _("Discard"), discard, partial(self.discard, entry))
        self.pages.draw(ui)


class Resuming(Screen):
    def __init__(
        self,
        navigator: Navigator,
        history: History,
        catalog: Catalog,
        entry: Entry,
        play: Callable[[Round], Screen],
    ) -> None:
        super().__init__(navigator)
        self._history, self._catalog, self._entry, self._play = history, catalog, entry, play
        self._playback: Playback | None = None

    def advance(self, now: float) -> float:
        try:
            playback = self._playback = self._playback or self._load()
            playback.advance_a_while(playback.length)
            if playback.done:
                self.navigator.replace(self._play(playback.verify()))
        except PLUGIN_ERRORS as error:
            self._refuse(error)
        return now

    def _load(self) -> Playback:
        record = self._history.saved_record(self._entry)
        if record.result.over:
            raise UserError(_("It has been finished in another window."))
        return playback_of(record, self._catalog)

    def _refuse(self, error: BaseException) -> None:
        navigator, reason = self.navigator, reason_of(error)
        if self._playback and (failure := blame_round(error, self._playback.spec, self._catalog)):
            report(failure)
            reason = str(failure)
        title = _("This round cannot go on")
        body = reason + "\n\n" + _("It is kept, with its score, unless you discard it.")
        ask = partial(ask_before_discarding, navigator, self._history, self._entry, navigator.back)
        hush = Hush.of_double_click()
        navigator.replace(Message(navigator, title, body, {_("Discard"): ask}, hush=hush))

    def draw(self, ui: Ui) -> None:
        ui.heading(_("Getting back to your round"), self.navigator.back)
        playback = self._playback
        share = playback.position / max(1, playback.length) if playback else 0
        ui.progress(centred(SCREEN, 480, 16), share)
