"""Snake's food, as it is painted, seen with no red cones."""

import math

import pytest

from launcher import start
from launcher.contract.drawing.canvas import Moment
from plugins.snake import Item, Layout

# Machado, Oliveira and Fernandes (2009): protanopia, on linear red, green and blue.
PROTANOPIA = [
    (0.152286, 1.052583, -0.204868),
    (0.114503, 0.786281, 0.099216),
    (-0.003882, -0.048116, 1.051998),
]
# Worlds has four grounds.
SCENES = [("classic", None), ("feast", None), ("arena", None)]
SCENES += [("worlds", level) for level in (1, 6, 11, 16)]


def seen(pixel):
    parts = [part / 255 for part in pixel]
    linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
    return [
        min(1, max(0, sum(a * b for a, b in zip(row, linear, strict=True)))) for row in PROTANOPIA
    ]


def contrast(first, second):
    """WCAG's ratio, of which a picture needs 3."""
    dark, light = sorted(0.2126 * r + 0.7152 * g + 0.0722 * b for r, g, b in (first, second))
    return (light + 0.05) / (dark + 0.05)


def difference(first, second):
    """The distance between two colours, on a screen's scale from 0 to 255."""
    return math.dist(*([255 * part ** (1 / 2.2) for part in color] for color in (first, second)))


def square(paint, round, cell, look=""):
    """The colours that are seen in one square of the field."""
    frame = round.frame(Moment(look=look))
    x, y, size, _size = map(int, Layout(round.model, frame).square(cell))
    picture, top = paint(frame), frame.height - y - size
    return [seen(picture.getpixel((x + i, top + j))) for i in range(size) for j in range(size)]


def share(flags):
    return sum(flags) / len(flags)


@pytest.mark.parametrize(("mode", "level"), SCENES)
def test_food_stands_out_from_the_ground(paint, mode, level):
    round = start("snake", mode=mode, level=level, seed=1)
    if mode == "classic":
        round.model.place(Item("disc", 10))
    food = next(item for item in round.model.items if item.kind in ("disc", "fruit"))
    with_food = square(paint, round, food.cell)
    round.model.items.remove(food)
    ground = square(paint, round, food.cell)
    assert share([contrast(*pair) >= 3 for pair in zip(with_food, ground, strict=True)]) > 0.25


def test_an_apple_is_unlike_the_snake_in_every_look(paint):
    round = start("snake", mode="feast", seed=1)
    round.model.body = [(x, 0) for x in range(10, 0, -1)]
    round.model.direction = "right"
    round.model.fruits[0].put((5, 5))
    apple = square(paint, round, (5, 5))
    for look in round.game.looks:
        for cell in [(7, 0), (6, 0)]:  # with a spot, and without
            body = square(paint, round, cell, look.name)
            unlike = [difference(*pair) > 60 for pair in zip(apple, body, strict=True)]
            assert share(unlike) > 0.4, look.name
