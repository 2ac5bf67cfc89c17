"""The first screen: the games on the left, and all about the chosen one on the right."""

from functools import partial
from typing import TYPE_CHECKING

from launcher.contract import palette
from launcher.contract.canvas import Canvas
from launcher.contract.errors import UserError
from launcher.contract.game import Game
from launcher.contract.shapes import Box
from launcher.contract.translation import _, language
from launcher.host.blame import PLUGIN_ERRORS, Fault, blame
from launcher.host.preview import preview
from launcher.storage import folders
from launcher.window.focus import menu_key
from launcher.window.screens.base import Screen
from launcher.window.screens.game_card import GameCard
from launcher.window.screens.message import Problems, problems_of
from launcher.window.screens.play import LEFT_OUT
from launcher.window.screens.players import Players
from launcher.window.screens.settings import launcher_settings
from launcher.window.ui import LARGE, MARGIN, NORMAL, Button, Pages, Ui

if TYPE_CHECKING:
    from launcher.window.app import App


class Menu(Screen):
    pages: Pages

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.pages = Pages("page", 6)
        self.card: GameCard | None = None
        self._pictures: dict[tuple[Game, str], Canvas] = {}
        self.come_back()

    def come_back(self) -> None:
        self.session.notices.replace(LEFT_OUT, [])  # their plugins are listed here
        games = self.session.catalog.games
        self.games = {
            name: games[name] for name in games if self.session.preferences.enabled(games[name])
        }
        self.focus = "play" if self.focus in ("new", "saves") else self.focus
        if self.games:
            self.choose(self.card.game.name if self.card else "")
        else:
            self.card = None

    def choose(self, name: str) -> None:
        """Show the game of this name, or else the first."""
        game = self.games.get(name) or next(iter(self.games.values()), None)
        if game:
            self.card = GameCard(self.app, game)
            self.pages.number = list(self.games).index(game.name) // self.pages.size
            if not self.focus or self.focus.startswith("game "):
                self.focus = f"game {game.name}"

    def picture(self, game: Game) -> Canvas:
        key = game, language()
        if key not in self._pictures:
            plugin, trouble = self.session.catalog.plugin_of(game), []
            try:
                with self.session.hangs.guard(plugin, f"picture of {game.name}"):
                    self._pictures[key] = preview(game)
            except PLUGIN_ERRORS as error:
                self._pictures[key] = Canvas(*game.size)
                # A game may well refuse to start, in its own words, until it has been set up.
                if not isinstance(error, UserError) or isinstance(error, Fault):
                    trouble = [str(blame(error, [plugin]))]
            self.session.notices.replace(("picture", game.name), trouble)
        return self._pictures[key]

    def draw(self, ui: Ui) -> None:
        for row, game in enumerate(self.pages.shown(list(self.games.values()))):
            self._draw_row(ui, game, Box(MARGIN, 480 - 78 * row, 232, 68))
        self.pages.draw(ui, Box(MARGIN, 48, 232, 32))
        if self.card:
            self.card.draw(ui, self.picture(self.card.game))
        else:
            advice = _("There is no game. Put a plugin in {folder}, or use the command “enable”.")
            ui.canvas.text(
                advice.format(folder=folders.user_plugins()),
                MARGIN,
                500,
                NORMAL,
                width=896,
                lines=4,
            )
        self._draw_header(ui)
        self._draw_footer(ui)

    def _draw_row(self, ui: Ui, game: Game, box: Box) -> None:
        chosen = self.card is not None and game is self.card.game
        press = self.card.go if self.card and chosen else partial(self.choose, game.name)
        color = palette.RAISED if chosen else palette.PANEL
        ui.hotspot(f"game {game.name}", Button(box, press), color)
        ui.picture(self.picture(game), Box(box.x + 10, box.y + 10, 64, 48), on_panel=True)
        color = palette.GOLD if chosen else palette.TEXT
        ui.canvas.text(
            game.translate(game.title), box.x + 88, box.center[1], NORMAL, color, width=136
        )

    def _draw_header(self, ui: Ui) -> None:
        app = self.app
        ui.canvas.rect(MARGIN, 574, 34, 12, palette.OUTLINE, radius=4)  # an arcade stick
        ui.canvas.line(MARGIN + 17, 586, MARGIN + 20, 600, palette.TEXT, 4)
        ui.canvas.circle(MARGIN + 21, 603, 9, palette.GOLD)
        ui.canvas.text("Borne", MARGIN + 48, 592, LARGE, bold=True)
        player = _("Player: {name}").format(name=self.session.player_name)
        ui.button("player", player, Box(424, 572, 240, 40), lambda: app.open(Players(app)))
        ui.button(
            "options",
            _("Options"),
            Box(676, 572, 120, 40),
            lambda: app.open(launcher_settings(app)),
        )
        ui.button("quit", _("Quit"), Box(808, 572, 120, 40), app.quit)

    def _draw_footer(self, ui: Ui) -> None:
        problems = problems_of(self.session)
        if not problems:
            ui.footnote(_("Arrows: move   ·   Enter: choose   ·   F11: full screen"))
            return
        ui.footnote(problems[0], palette.RED, width=710)
        label = _("Problems: {count}").format(count=len(problems))
        ui.button(
            "problems", label, Box(758, 6, 170, 30), lambda: self.app.open(Problems(self.app))
        )

    def key_down(self, key: str) -> bool:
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
