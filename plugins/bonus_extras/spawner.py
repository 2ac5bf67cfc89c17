"""What the three extensions with an item share: it comes at intervals, and does not stay."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Annotated

from launcher import Box, Canvas, Context, hookimpl, setting
from plugins.snake import Cell, Item, Layout, Playfield, Snake

Interval = Annotated[int, setting("Seconds between two of them", 1, 90)]
Lifetime = Annotated[int, setting("Seconds for which each one stays", 1, 90)]
CAPTION_WIDTH, BAR_WIDTH, SCORE_HEIGHT = 88, 28, 32


class Spawner:
    """Places an item of one kind at intervals. A subclass fills in `new_item`."""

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
            if len(game.snakes) > 1:  # nothing covers the arena, and no side of it may get fewer
                rows = game.height
            game.place(self.new_item(), self.settings.lifetime, self.head_start, rows)

    def draw_captions(
        self, game: Playfield, canvas: Canvas, caption: str, color: str
    ) -> Iterator[tuple[float, float, float]]:
        """Draw what each item does and the time that it has left; yield its x, y and radius."""
        layout = Layout(game, canvas)
        for item in game.items:
            if item.kind == self.kind and layout.shows(item.cell):
                (x, y), radius = layout.center(item.cell), item.radius * layout.zoom
                bar = BAR_WIDTH * (item.expires - game.seconds) / self.settings.lifetime
                canvas.rect(x - bar / 2, y - radius - 4, bar, 2, color)
                middle = min(max(x, CAPTION_WIDTH / 2), canvas.width - CAPTION_WIDTH / 2)
                for line in (y - radius - 14, y + radius + 10):
                    box = Box(middle - CAPTION_WIDTH / 2, line - 7, CAPTION_WIDTH, 14)
                    if box.top < canvas.height - SCORE_HEIGHT and is_clear(box, item, game, layout):
                        canvas.text(
                            caption, middle, line, 14, color, align="center", width=box.width
                        )
                        break
                yield x, y, radius


def is_clear(box: Box, owner: Item, game: Playfield, layout: Layout) -> bool:
    """Whether a caption there would cover bare ground only, and no other item's caption."""
    for item in game.items:
        (x, y), radius = layout.center(item.cell), item.radius * layout.zoom
        has_caption = item.expires != math.inf
        across, up = (CAPTION_WIDTH, radius + 21) if has_caption else (radius, radius)
        if item is not owner and box.overlaps(Box(x - across, y - up, 2 * across, 2 * up)):
            return False
    left, bottom = layout.cell_at(box.x, box.y)
    right, top = layout.cell_at(box.right - 1, box.top)
    cells = product(range(left, right + 1), range(bottom, top + 1))
    return all(is_bare(cell, game) for cell in cells)


def is_bare(cell: Cell, game: Playfield) -> bool:
    """Whether a cell is plain ground: no snake is on it, and it is neither solid nor a passage."""
    if any(cell in snake.body or cell == snake.trail for snake in game.snakes):
        return False
    if not game.on_field(cell) or game.is_blocked(cell):
        return False
    return not game.context.hook.snake_next_cell(game=game, cell=cell)
