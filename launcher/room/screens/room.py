"""The screen that keeps a room open: its invitation, and the choice of a game and a way to play."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from launcher.contract.record import Challenge
from launcher.host.challenges import usual_title
from launcher.host.plugin_paths import holds_code, request_for
from launcher.host.session import Session
from launcher.loading.resolve import Request
from launcher.room.activity import Activity
from launcher.room.plan import Plan
from launcher.room.room import Room
from launcher.room.screens.choosing import GameChooser
from launcher.room.screens.everyone import open_everyone
from launcher.room.screens.hosting import Hosting, showing_refusal
from launcher.room.screens.invitation import GAP, InvitationScreen, two_columns
from launcher.room.screens.together import open_together
from launcher.room.translation import _, ngettext
from launcher.storage.history.record_file import read_challenge
from launcher.ui.router import Router
from launcher.ui.screens.dialogs.choices import Choice
from launcher.ui.screens.dialogs.message import Question
from launcher.ui.toolkit.layout import FINGER, REST, columns, rows
from launcher.ui.toolkit.widgets import Callback, Ui

Opener = Callable[[Callable[[], None]], Room]  # it is given the function that wakes the window


class RoomScreen(InvitationScreen):
    """Advances a room under whatever screen is on top, and closes it when it is left."""

    stands_in_for_menu = True

    def __init__(self, router: Router, room: Room, plan: Plan | None) -> None:
        super().__init__(router.stack, room)
        self._hosting, self._stack = Hosting(router, room), router.stack
        self.remarks = room.notes
        self._menu_label, self._stack.menu_label = self._stack.menu_label, _("Room")
        self._folder = plan.folder if plan else None  # for results, also after a change of game
        self._offer(plan)

    # The room's life

    def advance_in_background(self, now: float) -> float | None:
        return self.room.advance(now)

    def come_back(self) -> None:
        """End the way of playing that the host has left. Its visitors wait for the next."""
        self.room.start(Activity())

    def leave(self) -> None:
        self._stack.menu_label = self._menu_label
        self.room.close()

    @property
    def quit_warning(self) -> str:
        count = len(self.room.present)
        warning = ngettext(
            "{count} visitor will have to leave.", "{count} visitors will have to leave.", count
        )
        return warning.format(count=count) if count else ""

    def dismiss(self) -> None:
        """Leave the screen, after a question if anybody is in the room."""
        navigator = self.navigator
        if warning := self.quit_warning:
            title, label = _("Close the room?"), _("Close the room")
            navigator.open(Question(navigator, title, warning, label, navigator.back))
        else:
            navigator.back()

    # What is played

    def _offer(self, plan: Plan | None) -> None:
        self._plan = plan
        self.focus = "game" if plan is None else "together" if plan.is_together else "everyone"

    def choose(self, wanted: Request | Challenge) -> None:
        """Offer another game or challenge, or say why it cannot be played."""
        self._try(lambda: self._offer(Plan.of(self.room.session, wanted)))

    def drop(self, file: Path) -> None:
        """Offer the game or the challenge that a file holds."""
        self._try(lambda: self.choose(self._wanted_in(file)))

    def _wanted_in(self, file: Path) -> Request | Challenge:
        if not holds_code(file):
            return read_challenge(file)
        session = self.room.session
        return request_for(session.open_path(file, alone=True), session.catalog, Request(""))

    def _ways(self, plan: Plan) -> list[Choice]:
        """List the ways in which the plan's game can be played."""
        hosting, wanted, ways = self._hosting, plan.wanted, []
        fewest, most = plan.spec.players
        if (most > 1 or plan.is_together) and isinstance(wanted, Request):
            start = partial(open_together, hosting, wanted, self._folder)
            ways.append(Choice("together", _("Together"), start))
        if fewest == 1 or not plan.is_together:
            start = partial(open_everyone, hosting, wanted, plan.limits, self._folder)
            ways.append(Choice("everyone", _("Everyone at once"), start))
        return ways

    def _try(self, act: Callback) -> None:
        with showing_refusal(self.navigator):
            act()

    def draw(self, ui: Ui) -> None:
        ui.heading(_("Room"), self.dismiss)
        box = ui.viewport.below_header
        if ui.viewport.is_narrow:
            invitation, game, start = rows(box, REST, FINGER, FINGER, gap=GAP)
        else:
            invitation, bottom = rows(box, REST, FINGER, gap=GAP if ui.viewport.is_small else 12)
            game, start = two_columns(ui, bottom)
        self.draw_invitation(ui, invitation)
        ask = GameChooser(self.navigator, self.room.session, self.choose).ask_for_game
        if self._plan is None:
            ui.button("game", _("Choose a game"), game, ask, main=True)
            return
        spec, ways = self._plan.spec, self._ways(self._plan)
        title = spec.challenge_title or usual_title(spec)
        ui.button("game", _("Game: {title}").format(title=title), game, ask)
        for way, cell in zip(ways, columns(start, *[REST] * len(ways), gap=GAP), strict=True):
            ui.button(way.name, way.label, cell, partial(self._try, way.press), main=True)


def invite(router: Router, session: Session, opener: Opener, wanted: Request | Challenge) -> None:
    """Open a room for what the host has chosen in the menu, or say why not."""
    with showing_refusal(router.stack):
        plan = Plan.of(session, wanted)
        router.stack.open(RoomScreen(router, opener(router.stack.wake), plan))
