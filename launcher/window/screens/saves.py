"""Going on with a saved round: choosing one, and playing it again up to where it was left."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from launcher.contract import palette
from launcher.contract.errors import UserError
from launcher.contract.game import Game
from launcher.contract.shapes import Box
from launcher.contract.translation import _
from launcher.host.blame import PLUGIN_ERRORS, reason_of
from launcher.host.board_titles import board_title
from launcher.host.live import LiveRound
from launcher.host.playback import Playback, lineup_of
from launcher.host.round import Round
from launcher.host.terminal import report
from launcher.storage.store import Entry
from launcher.window.hush import Hush
from launcher.window.screens.base import Screen
from launcher.window.screens.message import Message, Question
from launcher.window.screens.play import Play
from launcher.window.ui import MARGIN, NORMAL, SMALL, Button, Pages, Ui

if TYPE_CHECKING:
    from launcher.window.app import App

SLICE_SECONDS = 0.1  # of work between two frames of the progress bar


def continue_game(app: "App", game: Game) -> None:
    saved = app.session.saver.saved(game.name, app.session.player_name)
    app.open(Resuming(app, saved[0]) if len(saved) == 1 else Saves(app, game))


def discard_question(app: "App", entry: Entry, then: Callable[[], None]) -> Question:
    def discard() -> None:
        app.session.saver.discard(entry.token)
        then()

    body = _("The round saved on {date} will be lost.").format(date=entry.when)
    return Question(app, _("Discard this round?"), body, _("Discard"), discard)


class Saves(Screen):
    pages: Pages

    def __init__(self, app: "App", game: Game) -> None:
        super().__init__(app)
        self.game, self.pages = game, Pages("page", 8)
        self.come_back()

    def come_back(self) -> None:
        saver = self.session.saver
        saved = saver.saved(self.game.name, self.session.player_name)
        self.saved = [(entry, board) for entry in saved if (board := saver.board(entry))]

    def draw(self, ui: Ui) -> None:
        ui.heading(_("Saved rounds"), self.app.back)
        if not self.saved:
            ui.canvas.text(_("There is no saved round."), MARGIN, 520, NORMAL, palette.MUTED)
        for row, (entry, board) in enumerate(self.pages.shown(self.saved)):
            y = 500 - 57 * row
            ui.hotspot(f"save {row}", Button(Box(MARGIN, y, 744, 47), partial(self._resume, entry)))
            ui.canvas.text(entry.when, 52, y + 23, NORMAL)
            ui.canvas.text(
                board_title(self.session.catalog, board),
                240,
                y + 23,
                SMALL,
                palette.MUTED,
                width=400,
            )
            ui.canvas.text(board.format(entry.score), 756, y + 23, NORMAL, align="right", width=110)
            ui.button(
                f"discard {row}", _("Discard"), Box(788, y, 140, 47), partial(self._discard, entry)
            )
        self.pages.draw(ui, Box(768, 48, 160, 36))

    def _resume(self, entry: Entry) -> None:
        self.app.replace(Resuming(self.app, entry))

    def _discard(self, entry: Entry) -> None:
        self.app.open(discard_question(self.app, entry, self.come_back))


class Resuming(Screen):
    def __init__(self, app: "App", entry: Entry) -> None:
        super().__init__(app)
        self.entry = entry
        self.playback: Playback | None = None

    def update(self, now: float) -> None:
        try:
            if self.playback is None:
                record = self.session.saver.record(self.entry)
                if record.result.over:
                    raise UserError(_("It has been finished in another window."))
                self.playback = Playback(record, lineup_of(record, self.session.catalog))
            self.playback.advance_for(SLICE_SECONDS, self.playback.length)
            if self.playback.done:
                self._go_on(self.playback.verify())
        except PLUGIN_ERRORS as error:
            self._refuse(error)

    def _go_on(self, round: Round) -> None:
        session = self.session
        if (board := session.saver.board(self.entry)) is None:
            raise UserError(_("It can no longer be read."))
        live = LiveRound.resume(session, round, self.entry, board.variant())
        self.app.replace(Play(self.app, live, partial(session.lineup, round.game)))

    def _refuse(self, error: BaseException) -> None:
        app, reason = self.app, reason_of(error)
        lineup = self.playback.lineup if self.playback else None
        if lineup and (failure := self.session.blame(error, lineup)):
            report(failure)
            reason = str(failure)
        body = reason + "\n\n" + _("It is kept, with its score, unless you discard it.")
        choices = {_("Discard"): lambda: app.open(discard_question(app, self.entry, app.back))}
        app.replace(Message(app, _("This round cannot go on"), body, choices))
        app.screen.hush = Hush.of_double_click()

    def next_update(self, now: float) -> float | None:
        return now

    def draw(self, ui: Ui) -> None:
        ui.heading(_("Getting back to your round"), self.app.back)
        share = self.playback.position / max(1, self.playback.length) if self.playback else 0
        ui.progress(Box(240, 312, 480, 16), share)
