"""A game's looks as pictures: those that the player may choose, and what the others need."""

from collections.abc import Callable
from functools import partial

from launcher.contract.drawing import palette
from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.geometry import Box
from launcher.contract.game import Look
from launcher.contract.translation import _
from launcher.host.looks import Wardrobe
from launcher.ui.toolkit.layout import REST, centred, columns, padded, rows
from launcher.ui.toolkit.list_screen import ListScreen
from launcher.ui.toolkit.screen import Navigator
from launcher.ui.toolkit.widgets import SMALL, Button, Ui, tinted

GAP = 8


class Looks(ListScreen[Look]):
    """A tile for each look. Pressing one that is earned chooses it."""

    def __init__(
        self, navigator: Navigator, wardrobe: Wardrobe, picture_of: Callable[[Look], Canvas]
    ) -> None:
        super().__init__(navigator, lambda: wardrobe.game.looks, wardrobe.game, _("Looks"))
        self._wardrobe, self._picture_of = wardrobe, picture_of
        self._read()
        self.focus = f"look {self._chosen}"

    def _read(self) -> None:
        self._chosen = self._wardrobe.chosen
        self._earned = list(filter(self._wardrobe.has_earned, self._wardrobe.game.looks))

    def _press(self, look: Look) -> None:
        if look in self._earned:
            self._wardrobe.choose(look)
            self._read()
        self.navigator.sound("bonus" if look in self._earned else "error")

    def draw_list(self, ui: Ui) -> None:
        body = ui.viewport.body
        across, down = (2, 3) if ui.viewport.is_narrow else (3, 2)
        height = (body.height + GAP) / down - GAP
        for look, cell in self.pages.lay_out(body, height, GAP, across):
            self._draw_tile(ui, look, cell)
        words = _("Your stars: {count}. Win levels to earn more.")
        ui.footnote(words.format(count=self._wardrobe.stars))

    def _draw_tile(self, ui: Ui, look: Look, box: Box) -> None:
        is_earned = look in self._earned
        color = palette.RAISED if is_earned else palette.PANEL
        ui.hotspot(f"look {look.name}", Button(box, partial(self._press, look)), color)
        picture, line = rows(padded(box, 8, 6), REST, 26, gap=2)
        title, needed, sign = columns(line, REST, 0 if is_earned else 26, 20, gap=2)
        if look.name == self._chosen:
            ui.panel(box, tinted(palette.GREEN, 60), radius=8)
            ui.tick_mark(sign)
        shown = ui.picture(self._picture_of(look), picture, framed=False).box_on_canvas
        ui.caption(self._wardrobe.game.translate(look.title), title)
        if not is_earned:
            ui.panel(shown, tinted(palette.BACKGROUND, 90), radius=0)
            badge = centred(rows(columns(shown, 32)[0], 32)[0], 26, 26)
            ui.panel(badge, palette.BACKGROUND)
            ui.padlock(badge)
            ui.label(look.stars, needed, SMALL, palette.GOLD, align="right", bold=True)
            ui.stars(sign, 1, 1)
