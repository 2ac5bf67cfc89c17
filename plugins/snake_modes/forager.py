"""What Feast and Worlds share: a snake that waits for a first arrow, and lives on fruit."""

from plugins.snake import OPPOSITE, STEPS, Item, Snake

FRUIT = "fruit"
ONE_SQUARE = 9  # the radius of an item that touches no neighbouring square


class Forager(Snake):
    """A snake that does not move until an arrow is pressed, and earns nothing from time."""

    time_pays = False
    started = False

    def press(self, action: str) -> None:
        if not self.started and action in STEPS:
            self.started = True
            if action == OPPOSITE[self.direction]:  # at rest, it may set off tail first
                self.body.reverse()
                self.direction = action
        super().press(action)

    def tick(self) -> None:
        self.context.waiting = not self.started
        if self.started:
            meals = self.meals
            self.advance()
            if self.meals > meals:
                self.context.sound("eat")

    def advance(self) -> None:
        """Play one tick of a round that has started."""
        super().tick()

    @property
    def fruits(self) -> list[Item]:
        return [item for item in self.items if item.kind == FRUIT]
