"""The rules. They read no clock, file or keyboard, and draw nothing."""

from launcher import Context, Model

COLUMNS, ROWS = 16, 11
STEPS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}


class Rules(Model):
    ticks_per_second = 1

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.hero = (8, 5)
        self.coin = self.free_cell()
        self.seconds_left: int = context.settings.seconds

    def free_cell(self) -> tuple[int, int]:
        cells = [(x, y) for x in range(COLUMNS) for y in range(ROWS)]
        cells.remove(self.hero)
        return self.context.random.choice(cells)

    def press(self, action: str) -> None:
        (x, y), (dx, dy) = self.hero, STEPS[action]
        self.hero = ((x + dx) % COLUMNS, (y + dy) % ROWS)
        if self.hero == self.coin:
            self.score += 1
            self.coin = self.free_cell()
            self.context.sound("eat")

    def tick(self) -> None:
        self.seconds_left -= 1
        if self.seconds_left == 0:
            self.end(won=self.score > 0)
