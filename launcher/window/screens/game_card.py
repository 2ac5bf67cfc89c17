"""The part of the menu about one game: its picture, controls, extensions and buttons."""

from functools import partial
from typing import TYPE_CHECKING

from launcher.contract import palette
from launcher.contract.canvas import Canvas
from launcher.contract.game import Extension, Game
from launcher.contract.shapes import Box
from launcher.contract.translation import _
from launcher.host.bindings import bindings_of, pause_keys
from launcher.window.key_labels import keys_label
from launcher.window.screens.controls import Controls
from launcher.window.screens.play import start_round
from launcher.window.screens.saves import Saves, continue_game
from launcher.window.screens.scores import Scores
from launcher.window.screens.settings import part_settings
from launcher.window.ui import LARGE, NORMAL, SMALL, Button, Pages, Ui

if TYPE_CHECKING:
    from launcher.window.app import App

LEFT, RIGHT, COLUMN = 308, 628, 280  # the two columns, and their width
MOST_CONTROLS = 8


class GameCard:
    def __init__(self, app: "App", game: Game) -> None:
        self.app, self.game, self.preferences = app, game, app.session.preferences
        self.extensions = app.session.catalog.extensions_of(game)
        self.has_save = bool(app.session.saver.saved(game.name, app.session.player_name))
        self.pages = Pages("extensions", 4)

    def go(self) -> None:
        """What Enter on the game's name does."""
        if self.has_save:
            continue_game(self.app, self.game)
        else:
            self.play()

    def play(self) -> None:
        start_round(self.app, partial(self.app.session.lineup, self.game))

    def show_saves(self) -> None:
        self.app.open(Saves(self.app, self.game))

    def draw(self, ui: Ui, picture: Canvas) -> None:
        app, game = self.app, self.game
        ui.panel(Box(288, 48, 640, 500))
        ui.picture(picture, Box(LEFT, 303, 300, 225), on_panel=True)
        ui.canvas.text(game.translate(game.title), RIGHT, 512, LARGE, bold=True, width=COLUMN)
        about = game.translate(game.description)
        ui.canvas.text(about, RIGHT, 478, SMALL, palette.MUTED, width=COLUMN, lines=4)
        if self.has_save:
            ui.button("play", _("Continue"), Box(RIGHT, 351, 108, 48), self.go, main=True)
            ui.button("new", _("New game"), Box(RIGHT + 116, 351, 128, 48), self.play)
            ui.bin("saves", Button(Box(RIGHT + 250, 351, 30, 48), self.show_saves))
        else:
            ui.button("play", _("Play"), Box(RIGHT, 351, COLUMN, 48), self.go, main=True)
        ui.button(
            "scores", _("Scores"), Box(RIGHT, 303, 134, 36), lambda: app.open(Scores(app, game))
        )
        settings = Box(RIGHT + 146, 303, 134, 36)
        ui.button("settings", _("Settings"), settings, lambda: app.open(part_settings(app, game)))
        self._draw_controls(ui)
        self._draw_extensions(ui)

    def _draw_controls(self, ui: Ui) -> None:
        app = self.app
        ui.canvas.text(_("Controls"), LEFT, 271, NORMAL)
        bindings = bindings_of(
            [self.game, *filter(self.preferences.enabled, self.extensions)], self.preferences
        )
        if bindings:
            box = Box(LEFT + 180, 256, 120, 30)
            ui.button("controls", _("Change"), box, lambda: app.open(Controls(app, self.game)))
        rows = [(binding.label, keys_label(binding.keys)) for binding in bindings]
        rows = [*rows[: MOST_CONTROLS - 1], (_("Pause"), keys_label(pause_keys(self.game)))]
        for row, (label, keys) in enumerate(rows):
            y = 234 - 23 * row
            ui.canvas.text(label, LEFT, y, SMALL, palette.MUTED, width=165)
            ui.canvas.text(keys, LEFT + 300, y, SMALL, align="right", width=130)

    def _draw_extensions(self, ui: Ui) -> None:
        ui.canvas.text(_("Extensions"), RIGHT, 271, NORMAL)
        if not self.extensions:
            ui.canvas.text(_("None is installed."), RIGHT, 234, SMALL, palette.MUTED)
        for row, extension in enumerate(self.pages.shown(self.extensions)):
            self._draw_extension(ui, extension, 212 - 38 * row)
        self.pages.draw(ui, Box(RIGHT + 160, 256, 120, 30))

    def _draw_extension(self, ui: Ui, extension: Extension, y: float) -> None:
        enabled = self.preferences.enabled(extension)
        flip = partial(self.preferences.section(extension).update, {"enabled": not enabled})
        name = f"extension {extension.name}"
        ui.hotspot(name, Button(Box(RIGHT, y, COLUMN - 40, 32), flip))
        ui.switch(RIGHT + 28, y + 16, enabled)
        ui.canvas.text(extension.translate(extension.title), RIGHT + 58, y + 16, SMALL, width=174)
        app, box = self.app, Box(RIGHT + COLUMN - 32, y, 32, 32)
        ui.more(f"{name} settings", Button(box, lambda: app.open(part_settings(app, extension))))
        if ui.focus.removesuffix(" settings") == name:
            about = extension.translate(extension.description)
            ui.canvas.text(about, RIGHT, 82, SMALL, palette.MUTED, width=COLUMN, lines=2)
