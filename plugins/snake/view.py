"""The picture of a round of Snake."""

import math

from launcher import Canvas, Context, _, palette

from .creature import draw_body, draw_head
from .ground import STEPS, Item
from .layout import Layout, progress
from .looks import DEAD, GRASS_SNAKE, SKIN_OF_LOOK, WINNER, Skin
from .model import DISC, Playfield, Snake

GRASS = "#14382b"
MEAL_SECONDS = 0.6
FIRST_SECONDS = 1.5  # left alone, the assignment's snake has met the edge by then


def draw(game: Snake, canvas: Canvas) -> None:
    layout = Layout(game, canvas)
    draw_field(game, canvas, layout)
    for item in game.items:
        if item.kind == DISC:
            draw_disc(item, canvas, layout)
    if is_yet_to_turn(game) and not game.over:
        draw_way_ahead(game, canvas, layout)
    draw_snake(game, canvas, layout)
    draw_score(game, canvas)


def is_yet_to_turn(game: Snake) -> bool:
    """Whether the round has only just begun, and the snake still heads the way it set off."""
    is_straight = len({x for x, _y in game.body}) == 1 and game.direction == "up"
    return game.seconds < FIRST_SECONDS and is_straight and not game.turns


def draw_way_ahead(game: Snake, canvas: Canvas, layout: Layout) -> None:
    """Show where the snake is about to go and, while it is still at rest, how to turn it."""
    (column, row), size = game.body[0], layout.size
    for ahead in range(row + 2, game.height, 2):
        x, y = layout.center((column, ahead))
        for side in (-size / 3, size / 3):
            canvas.line(x, y + size / 6, x + side, y - size / 6, "#ffffff70", size / 7)
    if not game.seconds:
        x, y = canvas.width / 2, layout.center((column, (row + game.height) / 2))[1]
        words = _("Be ready to swipe!") if canvas.touch else _("Be ready to turn: use the arrows!")
        canvas.rect(x - 165, y - 16, 330, 32, palette.BACKGROUND + "e0", radius=16)
        canvas.text(words, x, y, 18, align="center", bold=True, width=310)


def tip(game: Snake) -> str:
    """Advise a player who has gone straight into the edge."""
    return _("Turn before the edge!") if is_yet_to_turn(game) else ""


def draw_score(game: Playfield, canvas: Canvas) -> None:
    """Draw the score at the top right."""
    x, y, text = canvas.width - 16, canvas.height - 17, game.ranking.format(game.score)
    width = 15 * len(text)
    canvas.rect(x - width - 8, y - 13, width + 16, 26, palette.BACKGROUND + "c0", radius=13)
    canvas.text(text, x, y, 22, align="right", bold=True)


def draw_field(game: Playfield, canvas: Canvas, layout: Layout, color: str = GRASS) -> None:
    """Draw a mown lawn. Its edge is red and white where it kills, and dotted where it leads on."""
    left, bottom, size = layout.left, layout.bottom, layout.size
    width, height = game.width * size, game.height * size
    mown = tuple(part + 7 for part in bytes.fromhex(color[1:7]))
    for column in range(game.width):
        canvas.rect(left + column * size, bottom, size, height, mown if column % 2 else color)
    for row in range(1, game.height):
        canvas.rect(left, bottom + row * size, width, 1, "#00000020")
    edge = [
        ((x, y), "up" if y else "down") for y in (0, game.height - 1) for x in range(game.width)
    ]
    edge += [
        ((x, y), "right" if x else "left") for x in (0, game.width - 1) for y in range(game.height)
    ]
    for cell, direction in edge:
        (x, y), (dx, dy) = layout.center(cell), STEPS[direction]
        x, y = x + dx * (size / 2 - 2), y + dy * (size / 2 - 2)
        if game.on_field(game.step(cell, direction)):
            canvas.circle(x, y, 1.5, "#ffffff50")
        else:
            w, h = (4, size) if dx else (size, 4)
            canvas.rect(x - w / 2, y - h / 2, w, h, "#ffe9dc" if sum(cell) % 2 else "#f0453a")


def draw_disc(item: Item, canvas: Canvas, layout: Layout) -> None:
    (x, y), radius = layout.center(item.cell), item.radius * layout.zoom
    canvas.circle(x, y - radius / 12, radius, "#a8690f")
    canvas.circle(x, y, radius, palette.GOLD)
    canvas.circle(x, y, radius * 0.74, "#ffdb7a")
    if radius >= 16:
        size = min(26, max(14, radius * 0.65))
        canvas.text(f"+{item.points}", x, y, size, "#6b3f00", align="center", bold=True)


def draw_snake(game: Snake, canvas: Canvas, layout: Layout, since: float | None = None) -> None:
    """Draw the snake and what happens to it: a meal, a crash, a countdown, a win.

    `since` is the time since its end, if that is not the end of the round.
    """
    if since is None:
        since = canvas.since if game.over else 0
    draw_meal(game, canvas, layout)
    is_alone = len(game.snakes) == 1
    skin = SKIN_OF_LOOK.get(canvas.look, GRASS_SNAKE)
    if game.over:
        skin = WINNER if game.won else DEAD
    elif not is_alone:
        skin = Skin((game.seat.color,), game.seat.color)
    draw_body(game, canvas, layout, skin)
    if game.wait or (game.over and not game.won):
        draw_crash(game, canvas, layout, since)
    draw_head(game, canvas, layout, skin, since)
    x, y = layout.center(game.body[0])
    if game.wait and (is_alone or game.crash):  # a bout has one countdown for all
        canvas.text(math.ceil(game.wait), x, y + layout.size + 18, 24, align="center", bold=True)
    if game.over:
        draw_sparks(canvas, x, y, 420 if game.won else 70, since / (1.6 if game.won else 0.7))


def draw_sparks(canvas: Canvas, x: float, y: float, reach: float, age: float) -> None:
    """Draw sparks that fly out and shrink as `age` goes from 0 to 1."""
    for spark in range(int(reach / 5) if age < 1 else 0):
        far, angle = reach * (1 - (1 - age) ** 3) * (0.4 + spark % 7 / 10), spark * 2.4
        color = ["#ffe066", "#ff7a6b", "#ffffff", "#7fd4ff"][spark % 4]
        canvas.circle(x + far * math.cos(angle), y + far * math.sin(angle), 6 * (1 - age), color)


def draw_meal(game: Snake, canvas: Canvas, layout: Layout) -> None:
    """Make what was just eaten burst, and the points of a large prize float up."""
    if game.last_meal is None or game.over or game.wait:
        return
    item, when = game.last_meal
    to_come = (1 - progress(game, canvas)) / game.ticks_per_second
    age = max(0, game.seconds - to_come - when) / MEAL_SECONDS
    if age < 1:
        x, y = layout.center(item.cell)
        draw_sparks(canvas, x, y, item.radius * layout.zoom + 34, age)
        if item.points > 1:
            fading = f"#ffffff{round(255 * (1 - age)):02x}"
            canvas.text(
                game.worth(item.points), x, y + 24 * age, 24, fading, align="center", bold=True
            )


def draw_crash(game: Snake, canvas: Canvas, layout: Layout, since: float) -> None:
    if game.crash is None:
        return
    x, y = layout.center(game.crash)
    x, y = min(max(x, 0), canvas.width), min(max(y, 0), canvas.height)
    swell = min(1, 0.4 + since * 5) if game.over else 1
    for radius, color in [(24 * swell, palette.RED), (12 * swell, palette.TEXT)]:
        star = []
        for corner in range(16):
            reach, angle = radius / 2 if corner % 2 else radius, corner * math.tau / 16
            star.append((x + reach * math.cos(angle), y + reach * math.sin(angle)))
        canvas.polygon(star, color)


class PortraitSnake(Snake):
    """A snake on a field so small that its picture is a close-up."""

    def field_size(self) -> tuple[int, int]:
        return 8, 6


def portrait(context: Context) -> Snake:
    """Arrange a snake that shows off a look."""
    game = PortraitSnake(context)
    game.direction = "right"
    game.body = [(x, 3) for x in range(5, 0, -1)] + [(1, 2)] + [(x, 1) for x in range(1, 7)]
    return game


def preview(context: Context) -> Snake:
    """Arrange a round in full swing, for the menu."""
    game = Snake(context)
    game.direction, game.score = "right", 42
    game.body = [(x, 14) for x in range(18, 12, -1)] + [(13, y) for y in range(13, 6, -1)]
    game.body += [(x, 7) for x in range(12, 4, -1)]
    for cell in [(24, 14), (7, 17)]:
        game.items.append(
            Item(DISC, game.settings.disc_radius, game.settings.disc_points, cell=cell)
        )
    return game
