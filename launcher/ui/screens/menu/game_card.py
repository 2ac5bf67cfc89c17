"""The part of the menu about one game: its picture, modes, extensions and buttons."""

import math
from functools import partial
from pathlib import Path
from typing import TypeVar

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.drawing.shapes import Align
from launcher.contract.game import Game
from launcher.contract.mode import Mode
from launcher.contract.translation import _
from launcher.host.overview import Offer, Overview
from launcher.ui.destinations import ToGame, ToLevels, ToSavedRound, ToSaves
from launcher.ui.screens.menu.extensions import Switches
from launcher.ui.screens.menu.links import Links
from launcher.ui.toolkit.layout import REST, centred, columns, grid, padded, rows
from launcher.ui.toolkit.pages import Pages
from launcher.ui.toolkit.screen import Navigator
from launcher.ui.toolkit.text_fitting import likely_height, lines_needed
from launcher.ui.toolkit.widgets import (
    LARGE,
    NORMAL,
    SMALL,
    Button,
    Ui,
    panel_color,
    tinted,
    title_of,
)

COLORS = (palette.GOLD, palette.GREEN, palette.BLUE, palette.VIOLET, palette.RED)
GAP = 8
SMALLEST_TOP = 210  # for the title, the picture and the gaps, beside two rows of switches
T = TypeVar("T")


def color_of(game: Game) -> str:
    """Give a game's own colour, or else one that its name decides."""
    return game.color or COLORS[sum(game.name.encode()) % len(COLORS)]


class Cells(Pages[T]):
    """A grid of a few rows. If its items need more, the last cell turns the page."""

    def height(self, across: int, most_rows: int, cell_height: float) -> float:
        """Give the height that it takes, with the gap under it."""
        return min(most_rows, math.ceil(len(self._items()) / across)) * (cell_height + GAP)

    def fill(self, ui: Ui, room: Box, across: int, cell_height: float) -> list[tuple[T, Box]]:
        """Give each item of the page with its cell, in a room whose height `height` gave."""
        cells = grid(room, across, cell_height, GAP)
        boxes = [next(cells) for _cell in range(across * round(room.height / (cell_height + GAP)))]
        is_paged = len(self._items()) > len(boxes)
        self._size = max(1, len(boxes) - is_paged)
        if is_paged:
            label = f"{self.number + 1} / {self.count}  →"
            ui.button(self._name, label, boxes[-1], partial(self.turn, 1), size=SMALL)
        return list(zip(self.shown(), boxes, strict=False))


class GameCard:
    """The card of one game. `mode` is the mode that is chosen on it."""

    def __init__(self, navigator: Navigator, game: Game, overview: Overview) -> None:
        self._navigator, self.game, self._overview = navigator, game, overview
        self.offers, self.mode = overview.offers(game), overview.place.mode(game)
        self.modes = Cells(lambda: self.offers if self.has_modes else [], name="modes")
        self.modes.show_item(self.offers.index(self.offer))
        self._extensions = Cells(partial(overview.extensions_of, game), name="extensions")
        self._switches = Switches(navigator, overview, self._read_offers)
        self._links = Links(navigator, overview, self._switches)

    def _read_offers(self) -> None:
        self.offers = self._overview.offers(self.game)  # other rules have other bests

    @property
    def title(self) -> str:
        return title_of(self.game)

    @property
    def has_modes(self) -> bool:
        """Whether there is a choice of modes."""
        return len(self.offers) > 1

    @property
    def offer(self) -> Offer:
        """What Play would start in the chosen mode."""
        return next(offer for offer in self.offers if offer.mode is self.mode)

    @property
    def has_save(self) -> bool:
        return bool(self.offer.saves)

    def choose(self, mode: Mode | None) -> None:
        self.mode = mode
        self._overview.place.move(self.game, mode)

    def start(self, mode: Mode | None) -> None:
        self.choose(mode)
        self._navigator.go(ToGame(self.game, mode))

    def go(self) -> None:
        """Go on with the saved round, or choose among several, or else start a new one."""
        saves = self.offer.saves
        if not saves:
            self.start(self.mode)
        elif len(saves) == 1:
            self._navigator.go(ToSavedRound(saves[0]))
        else:
            self._navigator.go(ToSaves(self.game))

    def add_level(self, file: Path) -> None:
        """Offer a file to the chosen mode or, if that takes no level, to the first that does."""
        modes = [offer.mode for offer in (self.offer, *self.offers)]
        takers = [mode for mode in modes if mode and mode.add_level]
        self.choose(takers[0] if takers else self.mode)
        self._navigator.go(ToLevels(self.offer.progress, file))

    def hint(self, focus: str) -> str:
        """Describe the extension that has the focus, if one has it."""
        for extension in self._extensions.shown():
            if focus.removesuffix(" settings") == f"extension {extension.name}":
                return extension.translate(extension.description)
        return ""

    @property
    def _description(self) -> str:
        game, mode = self.game, self.mode
        return (mode and mode.translate(mode.description)) or game.translate(game.description)

    # Two layouts of the same parts

    def draw(self, ui: Ui, box: Box) -> None:
        """Draw the card on a large screen, beside the list of games."""
        ui.panel(box, panel_color(color_of(self.game), 14))
        room, line = padded(box, 18, 14), max(38, ui.viewport.target)
        across = 4 if len(self.offers) in (4, 7) or len(self.offers) > 7 else 3
        modes_height = self.modes.height(across, 2, 50)
        is_roomy = room.height - modes_height - 3 * line >= SMALLEST_TOP
        switches_height = self._extensions.height(2, 2 if is_roomy else 1, line)
        title, top, _gap, modes, switches, _gap, links = rows(
            room, 42, REST, 12, modes_height, switches_height, 4, line
        )
        ui.caption(self.title, rows(title, 32)[0], LARGE, bold=True)
        frame = self._frame_in(columns(top, REST, 240, gap=20)[0])
        picture, about = columns(top, frame.width, REST, gap=20)
        self._draw_picture(ui, picture)
        about = centred(about, about.width, max(frame.height, min(top.height, 200)))
        description, standing, play = rows(about, REST, 20, 52, gap=GAP)
        fits = likely_height(self._description, NORMAL, description.width) <= description.height
        ui.paragraph(self._description, description, NORMAL if fits else SMALL, palette.MUTED)
        self._draw_standing(ui, standing)
        self._draw_play(ui, play)
        for offer, cell in self.modes.fill(ui, modes, across, 50):
            self._draw_mode(ui, offer, cell)
        for extension, cell in self._extensions.fill(ui, switches, 2, line):
            words = self._switches.draw(ui, extension, cell)
            ui.caption(title_of(extension), words, SMALL)
        self._links.draw(ui, self.offer, links)

    def draw_alone(self, ui: Ui, room: Box, has_title: bool) -> None:
        """Draw the card as all of a small screen, whose header may have the title instead."""
        line = ui.viewport.target
        width = room.width if ui.viewport.is_narrow else max(330, room.width / 2)
        across = 2 if len(self.offers) in (2, 4) else 3
        modes_height = self.modes.height(across, 3 if room.height > 270 else 2, line)
        height = modes_height + 24 + 52 + line + GAP
        if ui.viewport.is_narrow:
            about, buttons = rows(room, REST, height, gap=GAP)
        else:
            about, buttons = columns(room, REST, width, gap=16)
            buttons = centred(buttons, width, height)
        title_lines = min(3, lines_needed(self.title, SMALL, about.width, bold=True))
        title_height = 24 + 16 * title_lines if has_title else 0
        words_height = min(about.height / 3, likely_height(self._description, SMALL, about.width))
        heights = title_height, REST, words_height + 2 * GAP
        frame = self._frame_in(rows(about, *heights)[1])
        about = centred(about, about.width, title_height + frame.height + words_height + 2 * GAP)
        title, picture, description = rows(about, *heights)
        if has_title:
            ui.caption(self.title, title, LARGE, align="center", bold=True)
        self._draw_picture(ui, picture)
        ui.paragraph(self._description, description, SMALL, palette.MUTED, align="center")
        modes, standing, play, _gap, links = rows(buttons, modes_height, 24, 52, GAP, line)
        for offer, cell in self.modes.fill(ui, modes, across, line):
            self._draw_mode(ui, offer, cell)
        self._draw_standing(ui, rows(standing, 18)[0])
        self._draw_play(ui, play)
        self._links.draw(ui, self.offer, links)

    def _frame_in(self, room: Box) -> Box:
        """Give the largest box that the picture and its border fill in this room."""
        picture = self.offer.picture
        return padded(padded(room, 6, 6).fit(picture.width, picture.height), -6, -6)

    def _draw_picture(self, ui: Ui, room: Box) -> None:
        frame = self._frame_in(room)
        ui.panel(frame, color_of(self.game), radius=10)
        ui.panel(padded(frame, 3, 3), palette.BACKGROUND, radius=8)
        ui.picture(self.offer.picture, padded(frame, 6, 6), framed=False)

    def _draw_standing(self, ui: Ui, box: Box) -> None:
        """Name the level that Play starts, or else the player's best."""
        mode, progress = self.mode, self.offer.progress
        align: Align = "center" if ui.viewport.is_small else "left"
        if mode and (level := progress.to_play()):
            words = f"{progress.levels.index(level) + 1} · {mode.translate(level.title)}"
            ui.caption(words, box, align=align)
        elif hidden := self.offer.hidden_best:
            own = [_summary(self.offer)] if self.offer.best else []
            ui.caption(" · ".join([*own, str(hidden)]), box, SMALL, palette.GOLD, align=align)
        elif self.offer.best:
            ui.caption(_summary(self.offer), box, color=palette.GOLD, align=align)
        elif ui.viewport.is_small:  # elsewhere, the mode's button says it
            ui.caption(_summary(self.offer), box, SMALL, palette.MUTED, align=align)

    def _draw_play(self, ui: Ui, box: Box) -> None:
        if not self.has_save:
            ui.button("play", _("Play"), box, self.go, main=True)
            return
        go_on, new, saves = columns(box, REST, REST, ui.viewport.target, gap=6)
        ui.button("play", _("Continue"), go_on, self.go, main=True)
        ui.button("new", _("New game"), new, partial(self.start, self.mode))
        ui.bin("saves", saves, partial(self._navigator.go, ToSaves(self.game)))

    def _draw_mode(self, ui: Ui, offer: Offer, box: Box) -> None:
        mode, is_chosen = offer.mode, offer.mode is self.mode
        press = partial(self.start if is_chosen else self.choose, mode)
        ui.hotspot(f"mode {mode and mode.name}", Button(box, press))
        if is_chosen:
            ui.panel(box, tinted(color_of(self.game), 60), radius=8)
            ui.canvas.rect(
                box.x, box.y, box.width, box.height, color_of(self.game), radius=8, outline=2
            )
        if offer.saves:  # a pause sign: there is a round to go on with
            sign = Box(box.x + box.width - 16, box.y + 6, 9, 9)
            for bar in columns(sign, REST, REST, gap=3):
                ui.panel(bar, palette.GOLD, radius=1)
        if ui.viewport.is_small:
            ui.caption(title_of(mode), padded(box, 6), SMALL, align="center")
            return
        words, summary = rows(padded(box, 8, 5), REST, 17)
        title, corner = columns(words, REST, 0 if ui.viewport.touch else 10)
        ui.caption(title_of(mode), title)
        ui.label(_summary(offer), summary, SMALL, palette.TEXT if is_chosen else palette.MUTED)
        if (number := self.offers.index(offer) + 1) < 10 and not ui.viewport.touch:  # its key
            ui.label(number, corner, SMALL, palette.MUTED, align="right")


def _summary(offer: Offer) -> str:
    """Say in a few words how many play a mode, or how far the player has got in it."""
    low, high = offer.players
    if high > 1:
        count = low if low == high else _("{low} to {high}").format(low=low, high=high)
        return _("{count} players").format(count=count)
    if levels := offer.progress.levels:
        won = sum(map(offer.progress.is_won, levels))
        return _("Won: {won} of {count}").format(won=won, count=len(levels))
    if offer.hidden_best and not offer.best:
        return _("Other rules: {score}").format(score=offer.hidden_best.score)
    return _("Best: {score}").format(score=offer.best) if offer.best else _("No score yet")
