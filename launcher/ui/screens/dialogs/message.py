"""A message with a few buttons, and the question that comes before anything is deleted."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.drawing.shapes import LINE_HEIGHT
from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.ui.toolkit.layout import FINGER, REST, centred, columns, grid, padded, rows
from launcher.ui.toolkit.pages import Pages
from launcher.ui.toolkit.screen import InputCooldown, Navigator, Screen
from launcher.ui.toolkit.text_fitting import likely_height, likely_lines
from launcher.ui.toolkit.widgets import (
    LARGE,
    NORMAL,
    PAGER_WIDTH,
    SMALL,
    Callback,
    Subject,
    Ui,
    title_of,
)

WIDEST, TITLE_HEIGHT, GAP = 700, 40, 10


class Message(Screen):
    """A title and a text, in a panel in the middle of the screen. A long text has pages."""

    pages: Pages[str]

    def __init__(
        self,
        navigator: Navigator,
        title: str,
        body: str,
        choices: Mapping[str, Callback] | None = None,
        dismiss_label: str = "",
        cooldown: InputCooldown | None = None,
        on_dismissal: Callback | None = None,
    ) -> None:
        """The first button dismisses it, as Escape does. The `choices` follow, by their labels."""
        super().__init__(navigator)
        self.title, self.body = title, body
        self.cooldown, self._on_dismissal = cooldown, on_dismissal
        self.choices = {dismiss_label or _("Back"): self.dismiss, **(choices or {})}
        self._lines: Sequence[str] = ()  # of the body, as it was last wrapped
        self.pages, self.focus = Pages(lambda: self._lines), next(iter(self.choices))

    def dismiss(self) -> None:
        if self._on_dismissal:
            self._on_dismissal()
        self.navigator.back()

    def draw(self, ui: Ui) -> None:
        viewport = ui.viewport
        screen = padded(viewport.whole, 12, 12)
        padding, gap = (16, 10) if viewport.is_small else (36, 24)
        width = min(WIDEST, screen.width) - 2 * padding
        across = 1 if viewport.is_narrow else 3
        buttons_height = math.ceil(len(self.choices) / across) * (FINGER + GAP) - GAP
        around = TITLE_HEIGHT + buttons_height + 2 * (gap + padding)
        fits = around + likely_height(self.body, NORMAL, width) <= screen.height
        size = NORMAL if fits else SMALL
        height = min(screen.height, around + likely_height(self.body, size, width))
        panel = centred(screen, width + 2 * padding, height)
        inside = padded(panel, padding, padding)
        title, body, buttons = rows(inside, TITLE_HEIGHT, REST, buttons_height, gap=gap)
        ui.panel(panel)
        ui.caption(self.title, title, LARGE, palette.GOLD, bold=True)
        self._draw_body(ui, body, size)
        boxes = grid(buttons, across, FINGER, GAP)
        for (label, press), box in zip(self.choices.items(), boxes, strict=False):
            ui.button(label, label, box, press, main=press == self.dismiss)

    def _draw_body(self, ui: Ui, room: Box, size: int) -> None:
        lines = likely_lines(self.body, size, room.width)
        if likely_height(self.body, size, room.width) < room.height + 1:
            self._lines = ()
            ui.label(self.body, room, size, lines=len(lines))
            return
        self._lines = lines
        text, pager = rows(room, REST, FINGER, gap=4)
        for line, box in self.pages.lay_out(text, size * LINE_HEIGHT):
            ui.label(line, box, size)
        self.pages.draw(ui, columns(pager, REST, PAGER_WIDTH)[1])


class Question(Message):
    """Asks before something is deleted or lost. Enter cancels, and a double click does nothing."""

    def __init__(
        self, navigator: Navigator, title: str, body: str, label: str, act: Callback
    ) -> None:
        cooldown = InputCooldown.for_double_click()
        super().__init__(navigator, title, body, {label: self.agree}, _("Cancel"), cooldown)
        self._act = act

    def agree(self) -> None:
        self.navigator.back()
        self.navigator.ignore_double_click()
        with showing_refusal(self.navigator, self.title):
            self._act()


@contextmanager
def showing_refusal(navigator: Navigator, subject: Subject) -> Iterator[None]:
    """If the block raises UserError, show its message under the subject's title."""
    try:
        yield
    except UserError as error:
        tell(navigator, subject, str(error))


def tell(navigator: Navigator, subject: Subject, text: str) -> None:
    """Show a message under a title, or under that of a game or an extension."""
    navigator.open(Message(navigator, title_of(subject), text))


def tell_outcome(navigator: Navigator, title: str, act: Callable[[], str]) -> None:
    """Call `act`, and show what it says that it has done, or why it could not."""
    try:
        body = act()
    except UserError as error:
        body = str(error)
    navigator.open(Message(navigator, title, body, dismiss_label=_("OK")))


def ask_before_reset(navigator: Navigator, reset: Callback) -> None:
    body = _("All that was changed on this screen goes back to its default.")
    navigator.open(Question(navigator, _("Reset to defaults"), body, _("Reset"), reset))
