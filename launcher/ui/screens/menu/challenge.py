"""A challenge: who attempts it, their best so far, and the file to hand in."""

from launcher.contract.drawing import palette
from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.geometry import Box
from launcher.contract.player import DEFAULT_NAME, short_name
from launcher.contract.translation import _
from launcher.host.challenges import Attempts, usual_title
from launcher.host.players import Players
from launcher.ui.destinations import ToFirstRound, ToSavedRound
from launcher.ui.screens.dialogs.message import tell_outcome
from launcher.ui.screens.dialogs.text_entry import TextEntry
from launcher.ui.toolkit.focus import menu_key
from launcher.ui.toolkit.layout import REST, columns, padded, rows
from launcher.ui.toolkit.screen import Navigator, Screen
from launcher.ui.toolkit.widgets import LARGE, SMALL, Callback, Ui


class ChallengeScreen(Screen):
    """The challenge's first picture, beside the player's name, their best and the buttons."""

    focus = "play"

    def __init__(
        self,
        navigator: Navigator,
        attempts: Attempts,
        players: Players,
        picture: Canvas,
        has_way_back: bool,
    ) -> None:
        super().__init__(navigator)
        self._attempts, self._players, self._picture = attempts, players, picture
        self._has_way_back = has_way_back
        self._is_named = players.chosen is not None  # the stored name may be the last pupil's
        self.come_back()

    def come_back(self) -> None:
        attempts = self._attempts
        self._player, self._best, self._saved = attempts.player, attempts.best(), attempts.saved()

    def key_down(self, key: str) -> bool:
        if menu_key(key) == "Escape" and not self._has_way_back:
            return False
        return super().key_down(key)

    def _ask_name(self, then: Callback = lambda: None) -> None:
        def accept(name: str) -> None:
            self._players.choose(name)
            self._is_named = True
            self.navigator.back()
            then()

        self.come_back()  # the player may have been renamed in another window
        known = "" if self._player == DEFAULT_NAME else self._player
        self.navigator.open(TextEntry(self.navigator, _("What is your name?"), known, accept))

    def _play(self) -> None:
        if self._is_named:
            self._start()
        else:
            self._ask_name(self._start)

    def _start(self) -> None:
        self.navigator.go(ToFirstRound(self._attempts.spec.game, self._attempts.challenge))

    def _hand_in(self) -> None:
        tell_outcome(self.navigator, self._attempts.title, self._attempts.hand_in)

    def draw(self, ui: Ui) -> None:
        if not self._has_way_back:
            ui.marquee()
            ui.label(self._attempts.title, ui.viewport.header, LARGE, bold=True)
        else:
            ui.heading(self._attempts.title, self.navigator.back)
        picture, panel = columns(ui.viewport.body, REST, 300, gap=24)
        ui.picture(self._picture, picture)
        ui.panel(panel)
        self._draw_panel(ui, padded(panel, 18, 18))
        ui.footnote(_("Every attempt is the same round. Play it as often as you like."))

    def _draw_panel(self, ui: Ui, box: Box) -> None:
        rules, name, best, score, _gap, go_on, play, hand_in = rows(
            box, 24, 42, 36, 56, REST, 42, 48, 42, gap=12
        )
        ui.label(usual_title(self._attempts.spec), rules, color=palette.MUTED, align="center")
        is_known = self._is_named or self._player != DEFAULT_NAME
        label = _("Player: {name}").format(name=short_name(self._player, 20) if is_known else "?")
        ui.button("name", label, name, self._ask_name)
        ui.label(_("Your best"), rows(best, REST, 18)[1], SMALL, palette.MUTED, align="center")
        shown = "–"
        if self._best:
            entry, table = self._best
            shown = table.format(entry.score)
        ui.label(shown, score, 44, palette.GOLD, align="center", bold=True)
        if saved := self._saved:
            ui.button(
                "continue", _("Continue"), go_on, lambda: self.navigator.go(ToSavedRound(saved))
            )
        ui.button("play", _("Play"), play, self._play, main=True)
        if self._best:
            ui.button("hand in", _("Save my best result"), hand_in, self._hand_in)
