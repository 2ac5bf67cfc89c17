"""The first screen: the games on the left, and all about the chosen one on the right."""

from functools import partial
from typing import Protocol

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.game import Game
from launcher.contract.translation import _
from launcher.host.overview import Overview
from launcher.storage import folders
from launcher.ui.focus import menu_key
from launcher.ui.layout import (
    BODY,
    FOOTER,
    HEADER,
    MARGIN,
    REST,
    SCREEN,
    columns,
    padded,
    rows,
    stacked,
)
from launcher.ui.pages import Pages
from launcher.ui.screen import Navigator, Screen
from launcher.ui.screens.game_card import GameCard, GameLinks
from launcher.ui.widgets import LARGE, Button, Ui

GAMES, CARD = columns(rows(padded(SCREEN, MARGIN), 92, REST, 48)[1], 232, REST, gap=24)


class MenuLinks(GameLinks, Protocol):
    def players(self) -> None: ...

    def options(self) -> None: ...

    def problems(self) -> None: ...


class Menu(Screen):
    pages: Pages[Game]

    def __init__(self, navigator: Navigator, overview: Overview, links: MenuLinks) -> None:
        super().__init__(navigator)
        self._overview, self._links = overview, links
        self.pages = Pages(lambda: list(self.games.values()), 6)
        self.card: GameCard | None = None
        self.come_back()

    def come_back(self) -> None:
        self.games = {game.name: game for game in self._overview.games()}
        self.focus = "play" if self.focus in ("new", "saves") else self.focus
        self.choose(self.card.game.name if self.card else "")

    def choose(self, name: str) -> None:
        """Show the game of this name, or else the first."""
        game = self.games.get(name) or next(iter(self.games.values()), None)
        self.card = GameCard(game, self._overview, self._links) if game else None
        if game:
            self.pages.show_item(list(self.games).index(game.name))
            if not self.focus or self.focus.startswith("game "):
                self.focus = f"game {game.name}"

    def key_down(self, key: str) -> bool:
        self.focus = self.compose().focus
        step = {"Up": -1, "Down": 1}.get(menu_key(key))
        if step and self.focus.startswith("game "):
            names = list(self.games)
            index = names.index(self.focus.removeprefix("game ")) + step
            if 0 <= index < len(names):
                self.choose(names[index])
                return True
        if self.focus.startswith("game ") and menu_key(key) == "Right":
            self.focus = "play"
            return True
        return super().key_down(key)

    def move_focus(self, name: str) -> None:
        """Coming back to the list lands on the chosen game, not on whichever is nearest."""
        if name.startswith("game ") and self.card:
            chosen = f"game {self.card.game.name}"
            if not self.focus.startswith("game ") and chosen in self.compose().buttons:
                name = chosen
            self.choose(name.removeprefix("game "))
        self.focus = name

    def draw(self, ui: Ui) -> None:
        games, pages = rows(GAMES, REST, 32)
        for game, row in zip(self.pages.shown(), stacked(games, 68, gap=10), strict=False):
            self._draw_game(ui, game, row)
        self.pages.draw(ui, pages)
        if self.card:
            self.card.draw(ui, CARD)
        else:
            advice = _("There is no game. Put a plugin in {folder}, or use the command “enable”.")
            ui.label(advice.format(folder=folders.user_plugins()), padded(BODY, 0, 38), lines=4)
        self._draw_header(ui)
        self._draw_footer(ui)

    def _draw_game(self, ui: Ui, game: Game, box: Box) -> None:
        chosen = self.card is not None and game is self.card.game
        press = self.card.go if self.card and chosen else partial(self.choose, game.name)
        picture, title = columns(padded(box, 10, 10), 64, REST, gap=14)
        color = palette.RAISED if chosen else palette.PANEL
        ui.hotspot(f"game {game.name}", Button(box, press), color)
        ui.picture(self._overview.picture(game), picture, on_panel=True)
        ui.label(game.translate(game.title), title, color=palette.GOLD if chosen else palette.TEXT)

    def _draw_header(self, ui: Ui) -> None:
        logo, title, player, options, quit = columns(HEADER, 36, REST, 240, 120, 120, gap=12)
        _draw_arcade_stick(ui, logo.x, logo.y)
        ui.label("Borne", title, LARGE, bold=True)
        name = _("Player: {name}").format(name=self._overview.player())
        ui.button("player", name, player, self._links.players)
        ui.button("options", _("Options"), options, self._links.options)
        ui.button("quit", _("Quit"), quit, self.navigator.quit)

    def _draw_footer(self, ui: Ui) -> None:
        problems = self._overview.problems()
        if not problems:
            ui.footnote(_("Arrows: move   ·   Enter: choose   ·   F11: full screen"))
            return
        first, button = columns(FOOTER, REST, 170, gap=16)
        ui.footnote(problems[0], palette.RED, first)
        label = _("Problems: {count}").format(count=len(problems))
        ui.button("problems", label, padded(button, 0, 5), self._links.problems)


def _draw_arcade_stick(ui: Ui, x: float, y: float) -> None:
    ui.canvas.rect(x, y + 2, 34, 12, palette.OUTLINE, radius=4)
    ui.canvas.line(x + 17, y + 14, x + 20, y + 28, palette.TEXT, 4)
    ui.canvas.circle(x + 21, y + 31, 9, palette.GOLD)
