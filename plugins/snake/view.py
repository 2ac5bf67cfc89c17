"""The picture of a round of Snake."""

import math

from launcher import Canvas, Context, palette

from .ground import SQUARE, Cell, Item
from .model import DISC, STEPS, Snake

GRID = "#1c2334"
SKIN, HEAD = "#3fb27a", "#a4f2c6"
MEAL_SECONDS = 0.6


class Layout:
    """Where the field's cells are on the canvas, whatever the field's size."""

    def __init__(self, game: Snake, canvas: Canvas) -> None:
        self.size = min(canvas.width / game.width, canvas.height / game.height)  # of a square
        self.zoom = self.size / SQUARE
        self.left = (canvas.width - game.width * self.size) / 2
        self.bottom = (canvas.height - game.height * self.size) / 2

    def square(self, cell: Cell) -> tuple[float, float, float, float]:
        """x, y, width and height, as `canvas.rect` takes them."""
        x, y = cell
        return self.left + x * self.size, self.bottom + y * self.size, self.size, self.size

    def center(self, cell: Cell) -> tuple[float, float]:
        x, y, size, _size = self.square(cell)
        return x + size / 2, y + size / 2


def draw(game: Snake, canvas: Canvas) -> None:
    layout = Layout(game, canvas)
    draw_field(game, canvas, layout)
    for item in game.items:
        if item.kind == DISC:
            draw_disc(item, canvas, layout)
    draw_snake(game, canvas, layout)
    draw_meal(game, canvas, layout)
    if game.over or game.wait:
        draw_crash(game, canvas, layout)
    if game.wait:
        x, y = layout.center(game.body[0])
        canvas.text(math.ceil(game.wait), x, y + layout.size + 18, 24, align="center", bold=True)
    draw_score(game, canvas)


def draw_score(game: Snake, canvas: Canvas) -> None:
    """At the top right."""
    x, y = canvas.width - 14, canvas.height - 22
    width = 17 * len(str(game.score))
    canvas.rect(x - width - 8, y - 16, width + 16, 32, palette.BACKGROUND + "c0", radius=8)
    canvas.text(game.score, x, y, 24, align="right", bold=True)


def draw_field(game: Snake, canvas: Canvas, layout: Layout) -> None:
    left, bottom, size = layout.left, layout.bottom, layout.size
    width, height = game.width * size, game.height * size
    if left or bottom:  # the field does not fill the canvas: show where it ends
        canvas.rect(0, 0, canvas.width, canvas.height, palette.RAISED)
        canvas.rect(left, bottom, width, height, palette.BACKGROUND)
    for column in range(1, game.width):
        canvas.rect(left + column * size, bottom, 0.5, height, GRID)
    for row in range(1, game.height):
        canvas.rect(left, bottom + row * size, width, 0.5, GRID)


def draw_disc(item: Item, canvas: Canvas, layout: Layout) -> None:
    (x, y), radius = layout.center(item.cell), item.radius * layout.zoom
    canvas.circle(x, y, radius, palette.GOLD)
    canvas.circle(x, y, radius * 0.84, "#d99420", outline=radius * 0.05)
    if radius >= 16:
        size = min(24, radius * 0.6)
        canvas.text(f"+{item.points}", x, y, size, palette.BACKGROUND, align="center", bold=True)


def draw_snake(game: Snake, canvas: Canvas, layout: Layout) -> None:
    size = layout.size
    skin, head = (palette.OUTLINE, palette.MUTED) if game.over else (SKIN, HEAD)
    for cell in game.body[1:]:
        canvas.rect(*layout.square(cell), skin, radius=size / 5)
    canvas.rect(*layout.square(game.body[0]), head, radius=size / 3)
    (x, y), (dx, dy) = layout.center(game.body[0]), STEPS[game.direction]

    def point(ahead: float, aside: float) -> tuple[float, float]:
        return x + size * (ahead * dx - aside * dy), y + size * (ahead * dy + aside * dx)

    for side in (-1, 1):
        canvas.circle(*point(0.15, 0.22 * side), size * 0.125, palette.BACKGROUND)
        canvas.line(*point(0.68, 0), *point(0.84, 0.12 * side), palette.RED, size / 14)
    canvas.line(*point(0.52, 0), *point(0.68, 0), palette.RED, size / 12)


def draw_meal(game: Snake, canvas: Canvas, layout: Layout) -> None:
    """A ring spreads from what was just eaten, and its points float up."""
    if game.last_meal is None or game.over or game.wait:
        return
    item, when = game.last_meal
    age = (game.seconds - when) / MEAL_SECONDS
    if age < 1:
        x, y = layout.center(item.cell)
        fading = f"{palette.GOLD}{round(255 * (1 - age)):02x}"
        canvas.circle(x, y, item.radius * layout.zoom + 30 * age, fading, outline=3)
        if item.points:
            canvas.text(f"+{item.points}", x, y + 24 * age, 24, fading, align="center", bold=True)


def draw_crash(game: Snake, canvas: Canvas, layout: Layout) -> None:
    if game.crash is None:
        return
    x, y = layout.center(game.crash)
    x, y = min(max(x, 0), canvas.width), min(max(y, 0), canvas.height)
    for radius, color in [(24, palette.RED), (12, palette.TEXT)]:
        spikes = [(radius / (1 + i % 2), i * math.tau / 16) for i in range(16)]
        canvas.polygon([(x + r * math.cos(a), y + r * math.sin(a)) for r, a in spikes], color)


def preview(context: Context) -> Snake:
    game = Snake(context)
    game.direction, game.score = "right", 42
    game.body = [(x, 14) for x in range(18, 12, -1)] + [(13, y) for y in range(13, 6, -1)]
    game.body += [(x, 7) for x in range(12, 4, -1)]
    for cell in [(24, 14), (7, 17)]:
        game.items.append(
            Item(DISC, game.settings.disc_radius, game.settings.disc_points, cell=cell)
        )
    return game
