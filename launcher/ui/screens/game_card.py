"""The part of the menu about one game: its picture, controls, extensions and buttons."""

from functools import partial
from typing import Protocol

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.game import Extension, Game
from launcher.contract.translation import _
from launcher.host.bindings import pause_keys
from launcher.host.overview import Overview
from launcher.ui.key_labels import keys_label, pointer_lines
from launcher.ui.layout import REST, columns, padded, rows, stacked
from launcher.ui.pages import Pages
from launcher.ui.widgets import LARGE, SMALL, Button, Ui

MOST_CONTROLS = 8


class GameLinks(Protocol):
    """Where the card's buttons lead."""

    def play(self, game: Game) -> None: ...

    def go_on(self, game: Game) -> None: ...

    def saves(self, game: Game) -> None: ...

    def scores(self, game: Game) -> None: ...

    def controls(self, game: Game) -> None: ...

    def settings(self, part: Game | Extension) -> None: ...


class GameCard:
    def __init__(self, game: Game, overview: Overview, links: GameLinks) -> None:
        self.game, self._overview, self._links = game, overview, links
        self.has_save = overview.has_save(game)
        self._extensions = Pages(partial(overview.extensions_of, game), 4, "extensions")

    def go(self) -> None:
        """What Enter on the game's name does."""
        (self._links.go_on if self.has_save else self._links.play)(self.game)

    def draw(self, ui: Ui, box: Box) -> None:
        ui.panel(box)
        top, bottom = rows(padded(box, 20, 20), 225, REST, gap=17)
        picture, about = columns(top, 300, REST, gap=20)
        controls, extensions = columns(bottom, 300, REST, gap=20)
        ui.picture(self._overview.picture(self.game), picture, on_panel=True)
        self._draw_about(ui, about)
        self._draw_controls(ui, controls)
        self._draw_extensions(ui, extensions)

    def _draw_about(self, ui: Ui, box: Box) -> None:
        game, links = self.game, self._links
        title, description, first, second = rows(box, 30, REST, 48, 36, gap=12)
        ui.label(game.translate(game.title), title, LARGE, bold=True)
        ui.label(game.translate(game.description), description, SMALL, palette.MUTED, lines=4)
        if self.has_save:
            go_on, new, saves = columns(first, 108, REST, 30, gap=7)
            ui.button("play", _("Continue"), go_on, self.go, main=True)
            ui.button("new", _("New game"), new, partial(links.play, game))
            ui.bin("saves", saves, partial(links.saves, game))
        else:
            ui.button("play", _("Play"), first, self.go, main=True)
        scores, settings = columns(second, REST, REST, gap=12)
        ui.button("scores", _("Scores"), scores, partial(links.scores, game))
        ui.button("settings", _("Settings"), settings, partial(links.settings, game))

    def _draw_controls(self, ui: Ui, box: Box) -> None:
        heading, table = rows(box, 30, REST, gap=10)
        title, change = columns(heading, REST, 120)
        ui.label(_("Controls"), title)
        bindings = self._overview.bindings(self.game)
        if bindings:
            ui.button("controls", _("Change"), change, partial(self._links.controls, self.game))
        lines = [(binding.label, keys_label(binding.keys)) for binding in bindings]
        if self.game.mouse:
            lines[:0] = pointer_lines(bindings)
        lines = [*lines[: MOST_CONTROLS - 1], (_("Pause"), keys_label(pause_keys(self.game)))]
        for (label, keys), row in zip(lines, stacked(table, 23), strict=False):
            left, right = columns(row, REST, 130, gap=5)
            ui.label(label, left, SMALL, palette.MUTED)
            ui.label(keys, right, SMALL, align="right")

    def _draw_extensions(self, ui: Ui, box: Box) -> None:
        heading, table, about = rows(box, 30, REST, 20, gap=12)
        title, pages = columns(heading, REST, 120)
        ui.label(_("Extensions"), title)
        if not self._extensions.shown():
            ui.label(_("None is installed."), rows(table, 20)[0], SMALL, palette.MUTED)
        for extension, row in zip(self._extensions.shown(), stacked(table, 32, 6), strict=False):
            name = f"extension {extension.name}"
            self._draw_extension(ui, name, extension, row)
            if ui.focus in (name, f"{name} settings"):
                description = extension.translate(extension.description)
                ui.label(description, padded(about, 0, -4), SMALL, palette.MUTED, lines=2)
        self._extensions.draw(ui, pages)

    def _draw_extension(self, ui: Ui, name: str, extension: Extension, row: Box) -> None:
        toggle, more = columns(row, REST, 32, gap=8)
        switch, title = columns(padded(toggle, 8), 40, REST, gap=10)
        ui.hotspot(name, Button(toggle, partial(self._overview.switch, extension)))
        ui.switch(switch, self._overview.is_on(extension))
        ui.label(extension.translate(extension.title), title, SMALL)
        ui.more(f"{name} settings", more, partial(self._links.settings, extension))
