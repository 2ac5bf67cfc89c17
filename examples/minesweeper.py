"""Minesweeper: a turn-based game in which every cell is a button with two actions."""

from typing import Annotated

from msgspec import Struct

from launcher import Canvas, Context, Game, Model, Seat, _, hookimpl, palette, setting

COLUMNS, ROWS, SIZE = 12, 8, 50
CELLS = [(x, y) for y in reversed(range(ROWS)) for x in range(COLUMNS)]
INKS = [palette.BLUE, palette.GREEN, palette.GOLD, palette.VIOLET] + [palette.RED] * 4
CLEAR = "#00000000"
Cell = tuple[int, int]


class Settings(Struct, frozen=True):
    mines: Annotated[int, setting("How many mines are hidden", 1, 60)] = 14


def around(cell: Cell) -> list[Cell]:
    """List a cell and its neighbours."""
    return [(x, y) for x, y in CELLS if abs(x - cell[0]) <= 1 and abs(y - cell[1]) <= 1]


class Minesweeper(Model):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.mines: list[Cell] = []
        self.opened: dict[Cell, int] = {}  # cell: the mines around it
        self.flags: set[Cell] = set()

    def press(self, action: str) -> None:
        verb, x, y = action.split()
        cell = int(x), int(y)
        if verb == "flag" and cell not in self.opened:
            self.flags ^= {cell}
        elif verb == "open" and cell not in self.flags:
            self.open(cell)

    def open(self, cell: Cell) -> None:
        if not self.mines:  # laid after the first click, and away from it
            far = [other for other in CELLS if other not in around(cell)]
            self.mines = self.context.random.sample(far, self.context.settings.mines)
        if cell in self.mines:
            self.end(won=False)
        elif cell not in self.opened:
            self.opened[cell] = sum(other in self.mines for other in around(cell))
            self.flags.discard(cell)
            self.score += 1
            if self.score == len(CELLS) - len(self.mines):
                self.end(won=True)
            if self.opened[cell] == 0:
                for other in around(cell):
                    self.open(other)


def hide(game: Minesweeper, seat: Seat) -> None:
    """Move the mines of a bot's copy to any closed cells, so that it learns nothing from them."""
    closed = [cell for cell in CELLS if cell not in game.opened]
    game.mines = game.context.random.sample(closed, len(game.mines))


def draw(game: Minesweeper, canvas: Canvas) -> None:
    left = game.context.settings.mines - len(game.flags)
    is_upright = canvas.height > canvas.width
    side, size, top = (45, 15, 556) if is_upright else (SIZE, 20, 450)
    advice = _("Long press: flag") if canvas.touch else _("Right-click: flag")
    canvas.text(_("Mines left: {count}").format(count=left), 12, top, size)
    canvas.text(advice, canvas.width - 12, top, size, palette.MUTED, align="right")
    for cell in CELLS:
        x, y = 20 + (cell[0] + 0.5) * side, 20 + (cell[1] + 0.5) * side
        if is_upright:  # the board is turned, so that its cells stay large
            x, y = (cell[1] + 0.5) * side, (cell[0] + 0.5) * side
        color = palette.PANEL if cell in game.opened else palette.OUTLINE
        x0, y0 = x - side / 2, y - side / 2
        canvas.rect(x0 + 2, y0 + 2, side - 4, side - 4, color, radius=6)
        # The button is unseen and takes in the gaps, so that no tap falls between two cells.
        opens, flags = f"open {cell[0]} {cell[1]}", f"flag {cell[0]} {cell[1]}"
        canvas.rect(x0, y0, side, side, CLEAR, radius=6, action=opens, secondary_action=flags)
        if count := game.opened.get(cell):
            canvas.text(count, x, y, 24, INKS[count - 1], align="center", bold=True)
        elif game.over and cell in game.mines:
            canvas.circle(x, y, 12, palette.GREEN if game.won else palette.RED)
        elif cell in game.flags:
            canvas.polygon([(x - 8, y - 12), (x - 8, y + 12), (x + 12, y + 2)], palette.GOLD)


@hookimpl
def borne_games() -> list[Game]:
    about = "Open every cell that hides no mine, and flag the others."
    game = Game(
        "minesweeper",
        "Minesweeper",
        Minesweeper,
        draw,
        description=about,
        settings=Settings,
        hide=hide,
        upright_size=(360, 572),
    )
    return [game]
