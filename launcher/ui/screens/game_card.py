"""The part of the menu about one game: its picture, modes, controls, extensions and buttons."""

import math
from functools import partial
from pathlib import Path
from typing import Protocol

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.errors import UserError
from launcher.contract.game import Extension, Game
from launcher.contract.mode import Level, Mode
from launcher.contract.translation import _
from launcher.host.bindings import pause_keys
from launcher.host.overview import Offer, Overview
from launcher.host.progress import Progress
from launcher.storage.history.rows import Entry
from launcher.ui.key_labels import keys_label, pointer_lines
from launcher.ui.layout import REST, columns, grid, padded, rows
from launcher.ui.pages import Pages
from launcher.ui.widgets import LARGE, NORMAL, SMALL, Button, Ui, tinted

COLORS = (palette.GOLD, palette.GREEN, palette.BLUE, palette.VIOLET, palette.RED)
SHORT_TEXT = 72  # characters
MOST_MODES, MODE_HEIGHT, LINE_HEIGHT = 8, 50, 20


def color_of(game: Game) -> str:
    return game.color or COLORS[sum(game.name.encode()) % len(COLORS)]


class GameLinks(Protocol):
    """Where the card's buttons lead."""

    def play(self, game: Game, mode: Mode | None = None, level: Level | None = None) -> None: ...

    def go_on(self, game: Game, saves: list[Entry]) -> None: ...

    def saves(self, game: Game) -> None: ...

    def levels(self, progress: Progress, dropped: Path | None = None) -> None: ...

    def seats(self, game: Game, mode: Mode | None) -> None: ...

    def scores_of(self, offer: Offer) -> None: ...

    def tell(self, part: Game | Extension, text: str) -> None: ...

    def matches(self, game: Game) -> None: ...

    def controls(self, game: Game) -> None: ...

    def settings(self, part: Game | Extension, mode: Mode | None = None) -> None: ...


class GameCard:
    def __init__(self, game: Game, overview: Overview, links: GameLinks) -> None:
        self.game, self._overview, self._links = game, overview, links
        self.offers, self.mode = overview.offers(game), overview.place.mode(game)
        size = MOST_MODES - 1 if self.offers[MOST_MODES:] else MOST_MODES  # one cell turns the page
        self._modes = Pages(lambda: self.offers if self.offers[1:] else [], size, "modes")
        self._modes.show_item(self.offers.index(self.offer))
        shown = len(self.offers[:MOST_MODES])
        self._across = 4 if shown in (4, 7, 8) else 3
        self._mode_rows = math.ceil(shown / self._across) if self.offers[1:] else 0
        count = [8, 4, 2][self._mode_rows]
        self._extensions = Pages(partial(overview.extensions_of, game), count, "extensions")

    @property
    def offer(self) -> Offer:
        return next(offer for offer in self.offers if offer.mode is self.mode)

    @property
    def has_save(self) -> bool:
        return bool(self.offer.saves)

    def choose(self, mode: Mode | None) -> None:
        self.mode = mode
        self._overview.place.move(self.game, mode)

    def start(self, mode: Mode | None) -> None:
        self.choose(mode)
        self._links.play(self.game, mode)

    def go(self) -> None:
        """What Enter on the game's name does."""
        if self.has_save:
            self._links.go_on(self.game, self.offer.saves)
        else:
            self.start(self.mode)

    def drop(self, file: Path) -> None:
        takers = [one for one in (self.offer, *self.offers) if one.mode and one.mode.add_level]
        self.choose(takers[0].mode if takers else self.mode)
        self._links.levels(self.offer.progress, file)

    def hint(self, focus: str) -> str:
        """About the extension that has the focus."""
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
        cells = grid(modes, self._across, MODE_HEIGHT, gap=8)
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
        game, mode, links, progress = self.game, self.mode, self._links, self.offer.progress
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
            ui.bin("saves", saves, partial(links.saves, game))
        else:
            ui.button("play", _("Play"), first, self.go, main=True)
        buttons = (
            {"levels": (_("Levels"), partial(links.levels, progress))}
            if mode and mode.levels
            else {}
        )
        scores, matches = partial(links.scores_of, self.offer), partial(links.matches, game)
        buttons["scores"] = _("Scores"), scores if self.offer.players[1] == 1 else matches
        buttons["settings"] = _("Settings"), partial(links.settings, game, mode)
        for name, cell in zip(buttons, grid(second, len(buttons), 36, gap=6), strict=False):
            ui.button(name, buttons[name][0], cell, buttons[name][1], size=SMALL)

    def _draw_mode(self, ui: Ui, offer: Offer, box: Box) -> None:
        mode, is_chosen = offer.mode, offer.mode is self.mode
        press = partial(self.start if is_chosen else self.choose, mode)
        ui.hotspot(f"mode {mode and mode.name}", Button(box, press))
        if is_chosen:
            ui.panel(box, tinted(color_of(self.game), 60), radius=8)
            ui.canvas.rect(
                box.x, box.y, box.width, box.height, color_of(self.game), radius=8, outline=2
            )
        words, key = columns(padded(box, 12, 5), REST, 14)
        title, summary = rows(words, REST, 17)
        ui.label(mode.translate(mode.title) if mode else "", title)
        ui.label(_summary(offer), summary, SMALL, palette.TEXT if is_chosen else palette.MUTED)
        if offer.saves:  # a pause sign: there is a round to go on with
            for bar in columns(padded(rows(key, REST, 15)[1], 2, 2), REST, REST, gap=3):
                ui.panel(bar, palette.GOLD, radius=1)
        if (number := self.offers.index(offer) + 1) < 10:
            ui.label(number, rows(key, 20)[0], SMALL, palette.MUTED, align="right")

    def _draw_controls(self, ui: Ui, box: Box) -> None:
        heading, table = rows(box, 28, REST, gap=4)
        change, bots = columns(heading, 110, 84, gap=6)
        ui.button(
            "controls", _("Controls"), change, partial(self._links.controls, self.game), size=SMALL
        )
        if self.offer.players[1] == 1 and self._overview.has_bots(self.game, self.mode):
            ui.button(
                "bots",
                _("Bots"),
                bots,
                partial(self._links.seats, self.game, self.mode),
                size=SMALL,
            )
        bindings = self._overview.bindings(self.game)
        lines = pointer_lines(bindings) if self.game.mouse or not bindings else []
        lines += [(binding.label, keys_label(binding.keys, most=2)) for binding in bindings]
        lines.append((_("Pause"), keys_label(pause_keys(self.game), most=1)))
        across = math.ceil(len(lines) / max(1, table.height // LINE_HEIGHT))
        across = min(across, int(table.width // 150))
        table = columns(table, min(table.width, 300 * across))[0]
        shown = lines[: across * int(table.height // LINE_HEIGHT)]
        for (label, keys), cell in zip(shown, grid(table, across, LINE_HEIGHT, 0), strict=False):
            left, right = columns(
                padded(cell, 4), cell.width * (0.4 if across < 4 else 0.3), REST, gap=6
            )
            ui.label(keys, left, SMALL)
            ui.label(label, right, SMALL, palette.MUTED)

    def _draw_extensions(self, ui: Ui, box: Box) -> None:
        heading, table = rows(box, 28, REST, gap=8)
        title, pages = columns(heading, REST, 120)
        ui.label(_("Extensions"), title)
        for extension, cell in zip(self._extensions.shown(), grid(table, 2, 36, 6), strict=False):
            name, (toggle, more) = f"extension {extension.name}", columns(cell, REST, 28, gap=3)
            switch, title = columns(padded(toggle, 6), 40, REST, gap=6)
            ui.hotspot(name, Button(toggle, partial(self._switch, extension)))
            ui.switch(switch, self._overview.is_on(extension))
            ui.label(extension.translate(extension.title), title, SMALL)
            ui.more(f"{name} settings", more, partial(self._links.settings, extension))
        self._extensions.draw(ui, pages)

    def _switch(self, extension: Extension) -> None:
        try:
            self._overview.switch(extension)
        except UserError as error:
            self._links.tell(extension, str(error))
        self.offers = self._overview.offers(self.game)  # other rules have other bests


def _summary(offer: Offer) -> str:
    low, high = offer.players
    if high > 1:
        count = low if low == high else _("{low} to {high}").format(low=low, high=high)
        return _("{count} players").format(count=count)
    if levels := offer.progress.levels:
        won = sum(map(offer.progress.is_won, levels))
        return _("Won: {won} of {count}").format(won=won, count=len(levels))
    return _("Best: {score}").format(score=offer.best) if offer.best else _("No score yet")
