"""The first screen: the games on the left, and all about the chosen one on the right."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.game import Game
from launcher.contract.mode import Mode
from launcher.contract.player import short_name
from launcher.contract.translation import _
from launcher.host.overview import Overview
from launcher.storage import folders
from launcher.ui.destinations import ToDroppedFile, ToOptions, ToPlayers, ToProblems
from launcher.ui.screens.menu.game_card import GameCard, color_of
from launcher.ui.toolkit.focus import menu_key
from launcher.ui.toolkit.layout import MARGIN, REST, columns, padded, rows, stacked
from launcher.ui.toolkit.screen import Navigator, Screen
from launcher.ui.toolkit.widgets import LARGE, SMALL, Button, Pages, Ui, tinted

FEWEST_ROWS, MOST_GAMES = 3, 6


class Menu(Screen):
    """The list of games, and the card of the one that is chosen."""

    pages: Pages[Game]

    def __init__(self, navigator: Navigator, overview: Overview) -> None:
        super().__init__(navigator)
        self._overview = overview
        self.pages = Pages(lambda: list(self.games.values()), MOST_GAMES)
        self.card: GameCard | None = None
        self._player = ""  # for whom the card was last shown
        self.come_back()

    def come_back(self) -> None:
        """Read the games again. Another player gets the game on which they left the menu."""
        self.games = {game.name: game for game in self._overview.games()}
        self.focus = "play" if self.focus in ("new", "saves", "levels") else self.focus
        place, shown = self._overview.place, self.card.game.name if self.card else ""
        self._show(shown if place.player == self._player else place.game or shown)
        self._player = place.player
        if self.focus.startswith("mode ") and self.card and self.card.mode:
            self.focus = f"mode {self.card.mode.name}"

    def leave(self) -> None:
        self._overview.place.store()

    def choose(self, name: str, mode: Mode | None = None) -> None:
        """Show a game and perhaps a mode, and remember that the player has left the menu there."""
        self._show(name)
        if self.card and mode and self.card.game.name == name:
            self.card.choose(mode)
        elif self.card:
            self._overview.place.move(self.card.game)

    def _show(self, name: str) -> None:
        """Show the card of the game of this name, or else that of the first game."""
        games = list(self.games.values())
        game = self.games.get(name, games[0]) if games else None
        self.card = GameCard(self.navigator, game, self._overview) if game else None
        if game:
            self.pages.show_item(list(self.games).index(game.name))
            if not self.focus or self.focus.startswith("game "):
                self.focus = f"game {game.name}"

    def choose_key(self, names: Sequence[str]) -> str:
        return next((name for name in names if name.isdigit()), names[0])

    def drop(self, file: Path) -> None:
        self.navigator.go(ToDroppedFile(file))

    def key_down(self, key: str) -> bool:
        self.focus = self.compose().focus
        step = {"Up": -1, "Down": 1}.get(menu_key(key))
        if step and self.focus.startswith("game "):
            names = list(self.games)
            index = names.index(self.focus.removeprefix("game ")) + step
            if 0 <= index < len(names):
                self.choose(names[index])
                return True
        card, number = self.card, key.removeprefix("Num")
        mode_count = len(card.offers) if card and card.has_modes else 0
        if card and self.focus.startswith("game ") and menu_key(key) == "Right":
            self.focus = f"mode {card.mode.name}" if card.mode and card.has_modes else "play"
        elif card and number.isdigit() and 0 < int(number) <= mode_count:
            card.start(card.offers[int(number) - 1].mode)
        else:
            return super().key_down(key)
        return True

    def move_focus(self, name: str) -> None:
        """Choose the game or the mode that gets the focus. The list is entered at its choice."""
        if name.startswith("game ") and self.card:
            chosen = f"game {self.card.game.name}"
            if not self.focus.startswith("game ") and chosen in self.compose().buttons:
                name = chosen
            self.choose(name.removeprefix("game "))
        if card := self.card:
            for offer in card.offers:
                if offer.mode and name == f"mode {offer.mode.name}":
                    card.choose(offer.mode)
        self.focus = name

    def draw(self, ui: Ui) -> None:
        ui.marquee(color_of(self.card.game) if self.card else palette.GOLD)
        _header, room, _footer = rows(padded(ui.viewport.whole, MARGIN), 92, REST, 48)
        game_list, card = columns(room, 232, REST, gap=24)
        games, pages = rows(game_list, REST, 40 if self.pages.count > 1 else 0)
        count = max(FEWEST_ROWS, min(len(self.games), MOST_GAMES))
        boxes = rows(games, *[REST] * count, gap=10)
        for game, row in zip(self.pages.shown(), boxes, strict=False):
            self._draw_game(ui, game, row)
        self.pages.draw(ui, rows(pages, 8, REST)[1])
        if self.card:
            self.card.draw(ui, card)
        else:
            advice = _("There is no game. Put a plugin in {folder}, or use the command “enable”.")
            ui.label(
                advice.format(folder=folders.user_plugins()),
                padded(ui.viewport.body, 0, 38),
                lines=4,
            )
        self._draw_header(ui)
        self._draw_footer(ui)

    def _draw_game(self, ui: Ui, game: Game, box: Box) -> None:
        chosen = self.card is not None and game is self.card.game
        press = self.card.go if self.card and chosen else partial(self.choose, game.name)
        ui.hotspot(f"game {game.name}", Button(box, press), palette.PANEL)
        ui.panel(box, tinted(color_of(game), 90 if chosen else 24), radius=8)
        inside = padded(box, 8, 8)
        if is_tall := box.height > box.width / 2:
            picture, title = rows(inside, REST, 22, gap=4)
        else:
            picture, title = columns(inside, min(110, inside.height * 4 / 3), REST, gap=12)
        ui.panel(picture, palette.BACKGROUND, radius=6)
        ui.picture(self._overview.picture(game), padded(picture, 2, 2), framed=False)
        ui.label(game.translate(game.title), title, align="center" if is_tall else "left")

    def _draw_header(self, ui: Ui) -> None:
        has_quit = ui.viewport.kind == "window"
        widths = [46, REST, 240, 120] + ([120] if has_quit else [])
        boxes = columns(ui.viewport.header, *widths, gap=12)
        logo, title, player, options = boxes[:4]
        _draw_cabinet(ui, logo.x, logo.y)
        ui.label("Borne", title, LARGE, bold=True)
        name = _("Player: {name}").format(name=short_name(self._overview.player(), 20))
        ui.button("player", name, player, partial(self.navigator.go, ToPlayers()))
        ui.button("options", _("Options"), options, partial(self.navigator.go, ToOptions()))
        if has_quit:
            ui.button("quit", _("Quit"), boxes[-1], self.navigator.quit)

    def _draw_footer(self, ui: Ui) -> None:
        problems = self._overview.problems()
        if not problems:
            keys = _("Arrows: move   ·   Enter: choose   ·   F11: full screen")
            if self.card and self.card.has_modes:
                keys += "   ·   " + _("A mode's number: play it")
            ui.footnote((self.card and self.card.hint(ui.focus)) or keys)
            return
        first, button = columns(ui.viewport.footer, REST, 170, gap=16)
        ui.footnote(problems[0], palette.RED, first)
        label = _("Problems: {count}").format(count=len(problems))
        ui.button("problems", label, padded(button, 0, 5), partial(self.navigator.go, ToProblems()))


def _draw_cabinet(ui: Ui, x: float, y: float) -> None:
    """Draw Borne's logo: an arcade cabinet with a face on its screen."""
    canvas = ui.canvas
    canvas.rect(x + 2, y - 6, 40, 54, palette.RED, radius=7)
    canvas.rect(x + 6, y + 39, 32, 5, palette.GOLD, radius=2)
    canvas.rect(x + 6, y + 12, 32, 24, palette.BACKGROUND, radius=5)
    for eye in (x + 16, x + 28):
        canvas.rect(eye - 2, y + 24, 4, 7, palette.GREEN, radius=2)
    for start, end in pairwise([(15, 20), (19, 17), (25, 17), (29, 20)]):
        canvas.line(x + start[0], y + start[1], x + end[0], y + end[1], palette.GREEN, 2)
    canvas.rect(x - 1, y - 1, 46, 9, palette.OUTLINE, radius=3)
    canvas.circle(x + 11, y + 8, 4, palette.GOLD)
    for button in (x + 27, x + 35):
        canvas.circle(button, y + 4, 2.5, palette.BLUE)


class Problems(Screen):
    """The list of all that is wrong. The menu's footer leads to it."""

    pages: Pages[str]

    def __init__(self, navigator: Navigator, problems: Callable[[], list[str]]) -> None:
        super().__init__(navigator)
        self.pages = Pages(problems, 5)

    def draw(self, ui: Ui) -> None:
        ui.heading(_("Problems"), self.navigator.back)
        for problem, row in zip(
            self.pages.shown(), stacked(ui.viewport.body, 82, gap=10), strict=False
        ):
            ui.panel(row)
            ui.label(problem, padded(row, 20, 12), SMALL, lines=3)
        self.pages.draw(ui)
