"""The first screen: the games, and all about the chosen one."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.drawing.shapes import Align
from launcher.contract.game import Game
from launcher.contract.mode import Mode
from launcher.contract.translation import _
from launcher.host.overview import Overview
from launcher.storage import folders
from launcher.ui.destinations import ToDroppedFile, ToProblems
from launcher.ui.screens.menu.game_card import GameCard, color_of
from launcher.ui.screens.menu.header import draw_header
from launcher.ui.toolkit.focus import menu_key
from launcher.ui.toolkit.layout import REST, Viewport, centred, columns, count_across, padded, rows
from launcher.ui.toolkit.list_screen import ListScreen
from launcher.ui.toolkit.pages import Pages
from launcher.ui.toolkit.screen import Navigator, Screen
from launcher.ui.toolkit.widgets import (
    LARGE,
    NORMAL,
    SMALL,
    Button,
    Callback,
    Ui,
    panel_color,
    title_of,
)

FEW_GAMES = 3  # so many get large pictures
LOWEST_ROW, GAP = 60, 8


class Menu(Screen):
    """The list of games, and the card of the one that is chosen.

    A large screen shows them side by side. A small one shows the list, and then the card.
    """

    pages: Pages[Game]

    def __init__(self, navigator: Navigator, overview: Overview) -> None:
        super().__init__(navigator)
        self._overview = overview
        self.pages = Pages(lambda: list(self.games.values()))
        self.card: GameCard | None = None
        self._is_card_open = False  # whether a small screen has gone from the list to the card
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
        self._is_card_open = True
        if self.card and mode and self.card.game.name == name:
            self.card.choose(mode)
        elif self.card:
            self._overview.place.move(self.card.game)

    @property
    def _lone_card(self) -> GameCard | None:
        """The card, if it is all that the screen shows."""
        is_open = self._is_card_open or len(self.games) == 1
        return self.card if is_open and self.navigator.viewport.is_small else None

    @property
    def has_way_back(self) -> bool:
        return self._lone_card is not None and len(self.games) > 1

    def _close_card(self) -> None:
        self._is_card_open, self.focus = False, f"game {self.card.game.name}" if self.card else ""

    def _open_card(self, name: str) -> None:
        self.choose(name)
        self.focus = "play"

    def scroll(self, direction: int) -> None:
        (self._lone_card.modes if self._lone_card else self.pages).scroll(direction)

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
        if menu_key(key) == "Escape" and self.has_way_back:
            self._close_card()
            return True
        is_beside_card = self.focus.startswith("game ") and not self.navigator.viewport.is_small
        step = {"Up": -1, "Down": 1}.get(menu_key(key))
        if step and is_beside_card:
            names = list(self.games)
            index = names.index(self.focus.removeprefix("game ")) + step
            if 0 <= index < len(names):
                self.choose(names[index])
                return True
        card, number = self.card, key.removeprefix("Num")
        mode_count = len(card.offers) if card and card.has_modes else 0
        if card and is_beside_card and menu_key(key) == "Right":
            self.focus = f"mode {card.mode.name}" if card.mode and card.has_modes else "play"
        elif card and number.isdigit() and 0 < int(number) <= mode_count:
            card.start(card.offers[int(number) - 1].mode)
        else:
            return super().key_down(key)
        return True

    def move_focus(self, name: str) -> None:
        """Choose the game or the mode that gets the focus. The list is entered at its choice."""
        if name.startswith("game ") and self.card and not self.navigator.viewport.is_small:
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
        viewport, card = ui.viewport, self._lone_card
        color = color_of(self.card.game) if self.card else palette.GOLD
        room = viewport.below_header
        if not viewport.is_small:
            room = rows(room, REST, viewport.footer.top + 8 - room.y)[0]
        if not self.card:
            ui.nothing_here(_advice_without_games(viewport))
        elif card:
            card.draw_alone(ui, room, has_title=not self.has_way_back)
        elif viewport.is_small:
            self._draw_games(ui, rows(room, 4, REST)[1])
        elif len(self.games) == 1:
            self.card.draw(ui, room)
        else:
            games, beside = columns(room, 232, REST, gap=24)
            self._draw_games(ui, games)
            self.card.draw(ui, beside)
        if card and self.has_way_back:
            ui.heading(card.title, self._close_card)
        else:
            ui.marquee(color)
            draw_header(
                ui, self.navigator, self._overview.player(), bool(self._overview.problems())
            )
        if not viewport.is_small:
            self._draw_footer(ui)

    def _draw_games(self, ui: Ui, room: Box) -> None:
        """Share the room among the games. If they are too many, the last row turns the pages."""
        count, across = len(self.games), 1
        if ui.viewport.is_short:
            across = count if count <= FEW_GAMES else count_across(room, 260)
        down = math.ceil(count / across)
        games, pager = room, None
        if down * (LOWEST_ROW + GAP) > room.height + GAP:
            games, pager = rows(room, REST, ui.viewport.target, gap=GAP)
            down = max(1, int((games.height + GAP) // (LOWEST_ROW + GAP)))
        height = min((games.height + GAP) / down - GAP, room.width * 0.8)
        for game, box in self.pages.lay_out(games, height, GAP, across):
            self._draw_game(ui, game, box)
        if pager:
            self.pages.draw(ui, centred(pager, min(pager.width, 240), pager.height))

    def _draw_game(self, ui: Ui, game: Game, box: Box) -> None:
        press: Callback = partial(self.choose, game.name)
        tint = 24
        if ui.viewport.is_small:
            press, tint = partial(self._open_card, game.name), 56
        elif self.card and game is self.card.game:
            press, tint = self.card.go, 90
        ui.hotspot(f"game {game.name}", Button(box, press), panel_color(color_of(game), tint))
        inside, is_large = padded(box, 8, 8), ui.viewport.is_small and box.height > 120
        if is_tall := box.height > box.width * 0.6:
            picture, title = rows(inside, REST, 40 if is_large else 22, gap=4)
        else:
            share = 0.6 if is_large else 0.4 if box.height > 80 else 0.2  # that of the picture
            width = min(inside.width * share, inside.height * 4 / 3)
            picture, title = columns(inside, width, REST, gap=8)
        frame = self._overview.picture(game)
        ui.panel(picture.fit(frame.width, frame.height), palette.BACKGROUND, radius=0)
        ui.picture(frame, picture, framed=False)
        align: Align = "center" if is_tall or is_large else "left"
        size = LARGE if is_large else NORMAL
        ui.caption(title_of(game), padded(title, 0, -6), size, align=align, bold=is_large)

    def _draw_footer(self, ui: Ui) -> None:
        if problems := self._overview.problems():
            first, button = columns(ui.viewport.footer, REST, 170, gap=16)
            ui.footnote(problems[0], palette.RED, first)
            label = _("Problems: {count}").format(count=len(problems))
            box = Box(button.x, 2, button.width, ui.viewport.target)
            ui.button("problems", label, box, partial(self.navigator.go, ToProblems()))
        elif hint := self.card and self.card.hint(ui.focus):
            ui.footnote(hint)
        elif not ui.viewport.touch:
            ui.footnote(_("Arrows: move   ·   Enter: choose   ·   F11: full screen"))


def _advice_without_games(viewport: Viewport) -> str:
    if viewport.kind == "page":
        return _("There is no game.")
    advice = _("There is no game. Put a plugin in {folder}, or use the command “enable”.")
    return advice.format(folder=folders.user_plugins())


class Problems(ListScreen[str]):
    """The list of all that is wrong. The menu's footer leads to it."""

    def __init__(self, navigator: Navigator, problems: Callable[[], list[str]]) -> None:
        super().__init__(navigator, problems, _("Problems"))

    def draw_list(self, ui: Ui) -> None:
        height = 136 if ui.viewport.is_narrow else 82
        for problem, row in self.pages.lay_out(ui.viewport.body, height, GAP):
            ui.panel(row)
            ui.paragraph(problem, padded(row, 14, 4), SMALL)
