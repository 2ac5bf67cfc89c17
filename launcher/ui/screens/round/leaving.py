"""The ways out of a round in play, and the questions that come before it is lost."""

from launcher.contract.translation import _
from launcher.host.live import LiveRound
from launcher.host.lobby import Lobby
from launcher.ui.destinations import ToNextRound
from launcher.ui.screens.dialogs.choices import Choice
from launcher.ui.screens.dialogs.message import Question
from launcher.ui.screens.round.saving import Saving
from launcher.ui.toolkit.screen import Navigator
from launcher.ui.toolkit.widgets import Callback


class Leaving:
    """Closes the play screen: with the round saved, given up, or started again."""

    def __init__(self, navigator: Navigator, live: LiveRound, lobby: Lobby, saving: Saving) -> None:
        self._navigator, self._live, self._lobby, self._saving = navigator, live, lobby, saving

    def give_up(self) -> None:
        if not self._live.round.over:
            self._live.abandon()
        self._navigator.back()

    def start_again(self) -> None:
        self.give_up()
        self._lobby.rotate_seats_after(self._live.round)
        self._navigator.go(ToNextRound(self._lobby))

    def save_and_leave(self) -> None:
        navigator = self._navigator
        if not self._saving.is_worth_saving or self._live.save():
            navigator.back()
            return
        advice = _("If you leave, Borne goes on trying for as long as it is open.")
        title, body = _("This round cannot be saved"), f"{self._live.why_not_saved}\n\n{advice}"
        navigator.open(Question(navigator, title, body, _("Leave anyway"), navigator.back))

    # Their buttons

    def leave_button(self) -> Choice:
        will_save = self._saving.is_worth_saving and not self._live.why_not_saved
        label = _("Save and leave") if will_save else str(self._navigator.menu_label)
        return Choice("menu", label, self.save_and_leave)

    def start_again_button(self) -> Choice:
        return self._asking_first("again", _("Start again"), self.start_again)

    def give_up_button(self) -> Choice:
        return self._asking_first("give up", _("Leave without saving"), self.give_up)

    def _asking_first(self, name: str, label: str, act: Callback) -> Choice:
        """Give a button that loses the round. It asks first if the round is worth saving."""

        def press() -> None:
            if self._saving.is_worth_saving:
                body = _("The round in play will be lost, and so will its save.")
                self._navigator.open(Question(self._navigator, label, body, _("Give it up"), act))
            else:
                act()

        return Choice(name, label, press)
