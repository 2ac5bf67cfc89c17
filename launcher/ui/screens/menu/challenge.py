"""A challenge: who attempts it, their best so far, and the file to hand in."""

from launcher.contract.drawing import palette
from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.geometry import Box
from launcher.contract.player import DEFAULT_NAME
from launcher.contract.translation import _
from launcher.host.challenges import Attempts, usual_title
from launcher.host.players import Players
from launcher.ui.destinations import ToFirstRound, ToSavedRound
from launcher.ui.screens.dialogs.message import tell_outcome
from launcher.ui.screens.dialogs.text_entry import TextEntry
from launcher.ui.toolkit.focus import menu_key
from launcher.ui.toolkit.layout import REST, centred, columns, padded, rows
from launcher.ui.toolkit.screen import Navigator, Screen
from launcher.ui.toolkit.widgets import LARGE, Callback, Ui

PANEL_HEIGHT = 290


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

    @property
    def has_way_back(self) -> bool:
        return self._has_way_back

    def come_back(self) -> None:
        attempts = self._attempts
        self._player, self._best, self._saved = attempts.player, attempts.best(), attempts.saved()

    def key_down(self, key: str) -> bool:
        if menu_key(key) == "Escape" and not self.has_way_back:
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
        if not self.has_way_back:
            ui.marquee()
            ui.caption(self._attempts.title, ui.viewport.header, LARGE, bold=True)
        else:
            ui.heading(self._attempts.title, self.navigator.back)
        room = ui.viewport.below_header
        room = rows(room, REST, ui.viewport.footer.top - room.y)[0]
        if ui.viewport.is_narrow:
            picture, panel = rows(room, REST, PANEL_HEIGHT, gap=12)
        else:
            picture, panel = columns(room, REST, 320, gap=16)
            panel = centred(panel, panel.width, min(panel.height, PANEL_HEIGHT))
        ui.picture(self._picture, picture)
        ui.panel(panel)
        self._draw_panel(ui, padded(panel, 12, 10))
        ui.footnote(_("Every attempt is the same round. Play it as often as you like."))

    def _draw_panel(self, ui: Ui, box: Box) -> None:
        rules, name, best, play, hand_in = rows(box, 38, 44, REST, 48, 44, gap=6)
        ui.caption(usual_title(self._attempts.spec), rules, color=palette.MUTED, align="center")
        is_known = self._is_named or self._player != DEFAULT_NAME
        label = _("Player: {name}").format(name=self._player if is_known else "?")
        if invite := self.navigator.invite:
            name, button = columns(name, REST, 96, gap=6)
            ui.button("invite", _("Invite"), button, lambda: invite(self._attempts.challenge))
        ui.button("name", label, name, self._ask_name)
        if self._best:
            entry, table = self._best
            words = _("Best: {score}").format(score=table.format(entry.score))
            ui.caption(words, best, LARGE, palette.GOLD, align="center", bold=True)
        else:
            ui.caption(_("No score yet"), best, color=palette.MUTED, align="center")
            play = Box(box.x, box.y, box.width, play.height)
        if saved := self._saved:
            go_on, play = columns(play, REST, REST, gap=6)
            ui.button(
                "continue", _("Continue"), go_on, lambda: self.navigator.go(ToSavedRound(saved))
            )
        ui.button("play", _("Play"), play, self._play, main=True)
        if self._best:
            ui.button("hand in", _("Save my best result"), hand_in, self._hand_in)
