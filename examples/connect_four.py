"""Connect Four: two seats that take turns, and a bot that looks ahead."""

from launcher import Bot, Canvas, Context, Game, Model, Round, Seat, hookimpl, palette

COLUMNS, ROWS, SIZE = 7, 6, 80


class ConnectFour(Model):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.discs: dict[tuple[int, int], int] = {}  # cell: the number of the disc's seat
        self.line: list[tuple[int, int]] = []  # the winner's
        context.turn = context.seats[0]

    def open_columns(self) -> list[int]:
        return [x for x in range(COLUMNS) if (x, ROWS - 1) not in self.discs]

    def press(self, action: str) -> None:
        x, seat = int(action.removeprefix("drop ")), self.context.seat
        if x not in self.open_columns():
            return
        y = sum((x, row) in self.discs for row in range(ROWS))  # on top of the column's discs
        self.discs[x, y] = seat.number
        self.context.sound("drop")
        for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]:
            for first in range(-3, 1):
                line = [(x + step * dx, y + step * dy) for step in range(first, first + 4)]
                if all(self.discs.get(cell) == seat.number for cell in line):
                    self.line, seat.score = line, 1
        if self.line or not self.open_columns():
            self.end(winners=[seat] if self.line else [])
        else:
            self.context.turn = self.context.seats[1 - seat.number]


def draw(game: ConnectFour, canvas: Canvas) -> None:
    for x in range(COLUMNS):
        action = f"drop {x}" if x in game.open_columns() else None
        canvas.rect(x * SIZE + 2, 0, SIZE - 4, ROWS * SIZE, palette.RAISED, radius=8, action=action)
        for y in range(ROWS):
            middle = (x + 0.5) * SIZE, (y + 0.5) * SIZE
            canvas.circle(*middle, 34, palette.TEXT if (x, y) in game.line else palette.BACKGROUND)
            if (x, y) in game.discs:
                seat = game.context.seats[game.discs[x, y]]
                canvas.circle(*middle, 30, seat.color)
                canvas.mark(seat, *middle, 12, palette.BACKGROUND)


def after(round: Round, seat: int, column: int) -> Round:
    """Give a copy of the round, in which a seat has played this column."""
    twin = round.copy()
    twin.press(f"drop {column}", seat)
    return twin


class Careful:
    """A bot that wins if it can, lets no win through if it can help it, and likes the middle."""

    def __init__(self, context: Context) -> None:
        self.random = context.random

    def worth(self, round: Round, me: int, column: int) -> float:
        then = after(round, me, column)
        if then.winners:
            return 100
        if any(after(then, 1 - me, reply).winners for reply in then.model.open_columns()):
            return -100
        return 3 * self.random.random() - abs(column - COLUMNS // 2)

    def play(self, round: Round, seat: Seat) -> list[str]:
        columns = round.model.open_columns()
        worths = {column: self.worth(round, seat.number, column) for column in columns}
        return [f"drop {max(worths, key=lambda column: worths[column])}"]


@hookimpl
def borne_games() -> list[Game]:
    size = COLUMNS * SIZE, ROWS * SIZE
    return [Game("connect_four", "Connect Four", ConnectFour, draw, size=size, players=(2, 2))]


@hookimpl
def borne_bots() -> list[Bot]:
    return [Bot("careful", "Careful", "connect_four", Careful)]
