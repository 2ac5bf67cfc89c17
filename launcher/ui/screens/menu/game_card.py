"""The part of the menu about one game: its picture, modes, controls, extensions and buttons."""

import math
from functools import partial
from pathlib import Path

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.errors import UserError
from launcher.contract.game import Extension, Game
from launcher.contract.mode import Mode
from launcher.contract.translation import _
from launcher.host.bindings import pause_keys
from launcher.host.overview import Offer, Overview
from launcher.loading.resolve import Request
from launcher.ui.destinations import (
    Destination,
    ToControls,
    ToGame,
    ToLevels,
    ToMatches,
    ToSavedRound,
    ToSaves,
    ToScoresOfMode,
    ToSeats,
    ToSettings,
)
from launcher.ui.screens.dialogs.message import tell
from launcher.ui.toolkit.key_labels import action_label, keys_label, pointer_lines
from launcher.ui.toolkit.layout import REST, columns, grid, padded, rows
from launcher.ui.toolkit.screen import Navigator
from launcher.ui.toolkit.widgets import LARGE, NORMAL, SMALL, Button, Callback, Pages, Ui, tinted

COLORS = (palette.GOLD, palette.GREEN, palette.BLUE, palette.VIOLET, palette.RED)
SHORT_TEXT = 72  # characters
MOST_MODES, MODE_HEIGHT, LINE_HEIGHT = 8, 50, 20
EXTENSIONS_BY_MODE_ROWS = {0: 8, 1: 4, 2: 2}  # how many fit under so many rows of modes


def color_of(game: Game) -> str:
    """Give a game's own colour, or else one that its name decides."""
    return game.color or COLORS[sum(game.name.encode()) % len(COLORS)]


class GameCard:
    """The card of one game. `mode` is the mode that is chosen on it."""

    def __init__(self, navigator: Navigator, game: Game, overview: Overview) -> None:
        self._navigator, self.game, self._overview = navigator, game, overview
        self.offers, self.mode = overview.offers(game), overview.place.mode(game)
        # If there are too many modes, one of the cells turns the page.
        page_size = MOST_MODES - 1 if len(self.offers) > MOST_MODES else MOST_MODES
        self._modes = Pages(lambda: self.offers if self.has_modes else [], page_size, "modes")
        self._modes.show_item(self.offers.index(self.offer))
        cell_count = min(len(self.offers), MOST_MODES)
        self._modes_across = 4 if cell_count in (4, 7, 8) else 3
        self._mode_rows = math.ceil(cell_count / self._modes_across) if self.has_modes else 0
        page_size = EXTENSIONS_BY_MODE_ROWS[self._mode_rows]
        self._extensions = Pages(partial(overview.extensions_of, game), page_size, "extensions")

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

    @property
    def _is_for_one(self) -> bool:
        _fewest, most = self.offer.players
        return most == 1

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

    def _link(self, destination: Destination) -> Callback:
        """Give what a button does if it leads to this destination."""
        return partial(self._navigator.go, destination)

    def hint(self, focus: str) -> str:
        """Describe the extension that has the focus, if one has it."""
        for extension in self._extensions.shown():
            if focus.removesuffix(" settings") == f"extension {extension.name}":
                return extension.translate(extension.description)
        return ""

    def draw(self, ui: Ui, box: Box) -> None:
        ui.panel(box)
        ui.panel(box, tinted(color_of(self.game), 14))
        modes_height = self._mode_rows * (MODE_HEIGHT + 8)
        top, _gap, modes, bottom = rows(padded(box, 18, 18), 244, 14, modes_height, REST)
        picture, about = columns(top, 344, REST, gap=16)
        ui.panel(picture, color_of(self.game), radius=10)
        ui.panel(padded(picture, 3, 3), palette.BACKGROUND, radius=8)
        ui.picture(self.offer.picture, padded(picture, 6, 6), framed=False)
        self._draw_about(ui, about)
        cells = grid(modes, self._modes_across, MODE_HEIGHT, gap=8)
        for offer, cell in zip(self._modes.shown(), cells, strict=False):
            self._draw_mode(ui, offer, cell)
        self._modes.draw(ui, next(cells))
        if self._extensions.shown():
            bottom, extensions = columns(bottom, 200, REST, gap=20)
            self._draw_extensions(ui, extensions)
        elif self._mode_rows == 1:
            bottom, about = columns(bottom, 200, REST, gap=20)
            text = self.game.translate(self.game.description)
            ui.label(text, padded(about, 0, 6), color=palette.MUTED, lines=5)
        self._draw_controls(ui, bottom)

    def _draw_about(self, ui: Ui, box: Box) -> None:
        game, mode, progress = self.game, self.mode, self.offer.progress
        title, description, best, first, second = rows(box, 30, REST, 20, 48, 36, gap=8)
        ui.label(game.translate(game.title), title, LARGE, bold=True)
        about = (mode and mode.translate(mode.description)) or game.translate(game.description)
        size, lines = (NORMAL, 3) if len(about) < SHORT_TEXT else (SMALL, 4)
        ui.label(about, description, size, palette.MUTED, lines=lines)
        if mode and (level := progress.to_play()):
            ui.label(f"{progress.levels.index(level) + 1} · {mode.translate(level.title)}", best)
        elif self.offer.best:
            ui.label(_summary(self.offer), best, color=palette.GOLD)
        if self.has_save:
            go_on, new, saves = columns(first, 100, REST, 28, gap=6)
            ui.button("play", _("Continue"), go_on, self.go, main=True)
            ui.button("new", _("New game"), new, partial(self.start, mode))
            ui.bin("saves", saves, self._link(ToSaves(game)))
        else:
            ui.button("play", _("Play"), first, self.go, main=True)
        links: dict[str, tuple[str, Destination]] = {}
        if mode and mode.levels:
            links["levels"] = _("Levels"), ToLevels(progress)
        scores = ToScoresOfMode(self.offer) if self._is_for_one else ToMatches(game)
        links["scores"] = _("Scores"), scores
        links["settings"] = _("Settings"), ToSettings(game, mode)
        cells = grid(second, len(links), 36, gap=6)
        for name, (label, destination) in links.items():
            ui.button(name, label, next(cells), self._link(destination), size=SMALL)

    def _draw_mode(self, ui: Ui, offer: Offer, box: Box) -> None:
        mode, is_chosen = offer.mode, offer.mode is self.mode
        press = partial(self.start if is_chosen else self.choose, mode)
        ui.hotspot(f"mode {mode and mode.name}", Button(box, press))
        if is_chosen:
            ui.panel(box, tinted(color_of(self.game), 60), radius=8)
            ui.canvas.rect(
                box.x, box.y, box.width, box.height, color_of(self.game), radius=8, outline=2
            )
        words, corner = columns(padded(box, 12, 5), REST, 14)
        title, summary = rows(words, REST, 17)
        ui.label(mode.translate(mode.title) if mode else "", title)
        ui.label(_summary(offer), summary, SMALL, palette.TEXT if is_chosen else palette.MUTED)
        if offer.saves:  # a pause sign: there is a round to go on with
            for bar in columns(padded(rows(corner, REST, 15)[1], 2, 2), REST, REST, gap=3):
                ui.panel(bar, palette.GOLD, radius=1)
        if (number := self.offers.index(offer) + 1) < 10:
            ui.label(number, rows(corner, 20)[0], SMALL, palette.MUTED, align="right")

    def _draw_controls(self, ui: Ui, box: Box) -> None:
        heading, table = rows(box, 28, REST, gap=4)
        change, bots = columns(heading, 110, 84, gap=6)
        ui.button("controls", _("Controls"), change, self._link(ToControls(self.game)), size=SMALL)
        if self._is_for_one and self._overview.has_bots(self.game, self.mode):
            seats = ToSeats(self.game, Request(self.game, self.mode))
            ui.button("bots", _("Bots"), bots, self._link(seats), size=SMALL)
        bindings = self._overview.bindings(self.game)
        lines = pointer_lines(bindings) if self.game.mouse or not bindings else []
        lines += [(action_label(binding), keys_label(binding.keys, most=2)) for binding in bindings]
        lines.append((_("Pause"), keys_label(pause_keys(self.game), most=1)))
        down = max(0, int(table.height // LINE_HEIGHT))
        columns_needed = math.ceil(len(lines) / max(1, down))
        across = max(1, min(columns_needed, int(table.width // 150)))
        table = columns(table, min(table.width, 300 * across))[0]
        if 1 < (room := across * down) < len(lines):
            lines[room - 1 :] = [(_("Controls"), f"+{len(lines) - room + 1}")]
        cells = grid(table, across, LINE_HEIGHT, gap=0)
        keys_share = 0.4 if across < 4 else 0.3
        for (label, keys), cell in zip(lines[: across * down], cells, strict=False):
            if label == keys:  # an action that is named after its key
                ui.label(keys, padded(cell, 4), SMALL)
                continue
            left, right = columns(padded(cell, 4), cell.width * keys_share, REST, gap=6)
            ui.label(keys, left, SMALL)
            ui.label(label, right, SMALL, palette.MUTED)

    def _draw_extensions(self, ui: Ui, box: Box) -> None:
        heading, table = rows(box, 28, REST, gap=8)
        title, pages = columns(heading, REST, 120)
        ui.label(_("Extensions"), title)
        for extension, cell in zip(self._extensions.shown(), grid(table, 2, 36, 6), strict=False):
            name = f"extension {extension.name}"
            toggle, more = columns(cell, REST, 28, gap=3)
            switch, title = columns(padded(toggle, 6), 40, REST, gap=6)
            ui.hotspot(name, Button(toggle, partial(self._switch, extension)))
            ui.switch(switch, self._overview.is_on(extension))
            ui.label(extension.translate(extension.title), title, SMALL)
            ui.more(f"{name} settings", more, self._link(ToSettings(extension)))
        self._extensions.draw(ui, pages)

    def _switch(self, extension: Extension) -> None:
        try:
            self._overview.switch(extension)
        except UserError as error:
            tell(self._navigator, extension, str(error))
        self.offers = self._overview.offers(self.game)  # other rules have other bests


def _summary(offer: Offer) -> str:
    """Say in a few words how many play a mode, or how far the player has got in it."""
    low, high = offer.players
    if high > 1:
        count = low if low == high else _("{low} to {high}").format(low=low, high=high)
        return _("{count} players").format(count=count)
    if levels := offer.progress.levels:
        won = sum(map(offer.progress.is_won, levels))
        return _("Won: {won} of {count}").format(won=won, count=len(levels))
    return _("Best: {score}").format(score=offer.best) if offer.best else _("No score yet")
