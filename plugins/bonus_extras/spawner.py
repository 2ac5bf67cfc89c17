"""What the three extensions with an item share: it comes at intervals, and does not stay."""

from collections.abc import Iterator
from typing import Annotated

from launcher import Canvas, Context, hookimpl, setting
from plugins.snake import Item, Layout, Snake

Interval = Annotated[int, setting("Seconds between two of them", 1, 90)]
Lifetime = Annotated[int, setting("Seconds for which each one stays", 1, 90)]
CAPTION_WIDTH, BAR_WIDTH = 90, 28


class Spawner:
    kind: str
    head_start = 0  # seconds that the head needs, at least, to reach a new item

    def __init__(self, context: Context) -> None:
        self.context, self.settings = context, context.settings
        self.due: int = self.settings.interval  # when the next item comes, in seconds

    def new_item(self) -> Item:
        raise NotImplementedError

    @hookimpl
    def snake_ticked(self, game: Snake) -> None:
        if game.seconds >= self.due:
            self.due += self.settings.interval
            rows = game.height * 9 // 10  # any higher, and the hearts or the score could hide it
            game.place(self.new_item(), self.settings.lifetime, self.head_start, rows)

    def draw_captions(
        self, game: Snake, canvas: Canvas, caption: str, color: str
    ) -> Iterator[tuple[float, float, float]]:
        """Draw what each item does and the time that it has left; yield its x, y and radius."""
        layout = Layout(game, canvas)
        for item in game.items:
            if item.kind == self.kind:
                (x, y), radius = layout.center(item.cell), item.radius * layout.zoom
                side = -1 if y > 50 else 1  # below it, unless that is off the canvas
                middle = min(max(x, CAPTION_WIDTH / 2), canvas.width - CAPTION_WIDTH / 2)
                line = y + side * (radius + 16)
                canvas.text(caption, middle, line, 12, color, align="center", width=CAPTION_WIDTH)
                bar = BAR_WIDTH * (item.expires - game.seconds) / self.settings.lifetime
                canvas.rect(x - bar / 2, y + side * (radius + 5) - 1, bar, 2, color)
                yield x, y, radius
