"""The screen on which the host sets the attempts and the time of "Everyone at once"."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from launcher.contract.drawing import palette
from launcher.contract.record import Challenge
from launcher.kit.results import ranks_unfinished
from launcher.loading.resolve import Request
from launcher.room.everyone import Everyone
from launcher.room.everyone.activity import as_clock
from launcher.room.everyone.contest import Limits
from launcher.room.screens.hosting import Hosting, showing_refusal
from launcher.room.screens.ranking import RankingScreen
from launcher.room.translation import _, ngettext
from launcher.ui.toolkit.layout import REST, centred, columns, rows
from launcher.ui.toolkit.screen import Screen
from launcher.ui.toolkit.widgets import NORMAL, SMALL, Ui

ATTEMPTS = (1, 2, 3, 4, 5, 10)
SECONDS = [60 * minutes for minutes in (1, 2, 3, 5, 10, 15, 20, 30, 45, 60)]
WIDEST = 560


def open_everyone(
    hosting: Hosting, wanted: Request | Challenge, limits: Limits, folder: Path | None
) -> None:
    """Have the visitors wait for a contest, and let the host set it. Raises UserError."""
    everyone = Everyone(hosting.room, wanted, None, limits, folder)
    hosting.room.start(everyone)
    hosting.navigator.open(ContestSetup(hosting, everyone))


class ContestSetup(Screen):
    """The limits of the next contest, and the button that starts it."""

    focus = "start"

    def __init__(self, hosting: Hosting, everyone: Everyone) -> None:
        super().__init__(hosting.navigator)
        self._hosting, self._everyone = hosting, everyone

    def _step_attempts(self, direction: int) -> None:
        limits = self._everyone.limits
        attempts = _next_to(limits.attempts, ATTEMPTS, direction)
        self._everyone.limits = replace(limits, attempts=attempts)

    def _step_time(self, direction: int) -> None:
        limits = self._everyone.limits
        self._everyone.limits = replace(
            limits, seconds=_next_to(limits.seconds, SECONDS, direction)
        )

    def _start(self) -> None:
        with showing_refusal(self.navigator):
            contest = self._everyone.begin()
            self.navigator.open(RankingScreen(self._hosting, contest))
            self.navigator.ignore_double_click()

    def draw(self, ui: Ui) -> None:
        viewport, limits = ui.viewport, self._everyone.limits
        ui.heading(self._everyone.start.challenge.title, self.navigator.back)
        room = viewport.below_header
        if viewport.is_short:
            choices, notes = columns(room, REST, REST, gap=16)
        else:
            room = centred(room, min(room.width, WIDEST), min(room.height, 500))
            choices, notes = rows(room, 240, REST, gap=12)
        attempts, time, start, invitation = rows(choices, 52, 52, 56, 52, gap=8)
        count = _("No limit") if limits.attempts is None else limits.attempts
        label = _("Attempts: {count}").format(count=count)
        ui.chooser("attempts", label, attempts, self._step_attempts)
        length = _("No limit")
        if limits.seconds is not None:
            minutes, rest = divmod(limits.seconds, 60)
            length = as_clock(limits.seconds) if rest else _("{count} min").format(count=minutes)
        ui.chooser("time", _("Time: {length}").format(length=length), time, self._step_time)
        present = len(self._hosting.room.present)
        label = ngettext("Start with {count} visitor", "Start with {count} visitors", present)
        ui.button("start", label.format(count=present), start, self._start, main=True)
        self._hosting.draw_button(ui, invitation)
        ui.paragraph(self._rules(), notes, SMALL if viewport.is_small else NORMAL, palette.MUTED)

    def _rules(self) -> str:
        rules = [_("Everyone gets the same start, even if they are late. Their best round counts.")]
        if ranks_unfinished(self._everyone.start.ranking):
            rules.append(_("When the time is up, a round in play counts for its score so far."))
        else:
            rules.append(
                _(
                    "This game ranks only a round that is played to its end. So when the time is"
                    " up, the rounds in play get one more minute."
                )
            )
        return "\n\n".join(rules)


def _next_to(limit: float | None, usual: Sequence[int], direction: int) -> int | None:
    """Give the next of the usual limits, up or down. No limit is above them all, and below."""
    if direction > 0:
        return next((value for value in usual if limit is None or value > limit), None)
    return next((value for value in reversed(usual) if limit is None or value < limit), None)
