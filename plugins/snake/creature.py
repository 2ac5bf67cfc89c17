"""The snake itself: its squares, the bright back that joins them, and its face."""

import math
from itertools import pairwise

from launcher import Canvas

from .ground import STEPS
from .layout import Layout, Point, glide, progress
from .looks import Skin
from .model import Snake

INK, TONGUE = "#12231a", "#ff5c7a"


def head_place(game: Snake, done: float) -> Point:
    """Say where the head is drawn. It glides from the neck, except through a tunnel or an edge."""
    head = game.body[0]
    neck = game.body[1] if len(game.body) > 1 else head
    return glide(neck, head, done) if math.dist(neck, head) == 1 else head


def draw_body(game: Snake, canvas: Canvas, layout: Layout, skin: Skin) -> None:
    """Draw the squares, then a narrower back on them, so that coils which touch stay apart."""
    done, size, body = progress(game, canvas), layout.size, game.body
    path = [head_place(game, done), *body[1:]]
    if game.trail and done < 1 and math.dist(game.trail, body[-1]) == 1:
        path.append(glide(game.trail, body[-1], done))
    for place in path[1:]:
        canvas.rect(*layout.square(place), skin.body[0] + "48", radius=size * 0.42)
    for index, (front, back) in enumerate(pairwise(path)):
        color = skin.body[index % len(skin.body)]
        width = size * min(0.74, 0.5 + 0.07 * (len(body) - index - done))
        strokes = [(front, back)] if math.dist(front, back) <= 1 else passage(game, front, back)
        for start, end in strokes:
            canvas.line(*layout.center(start), *layout.center(end), color, width)
    has_marks = len(game.snakes) > 1
    first = 1 if has_marks else 2
    for front, back in zip(body[first:-1:2], body[first + 1 :: 2], strict=False):
        place = glide(back, front, done) if math.dist(front, back) == 1 else front
        if has_marks:
            canvas.mark(game.seat, *layout.center(place), size / 4, INK)
        else:
            canvas.circle(*layout.center(place), size / 5, skin.spots)


def passage(game: Snake, front: Point, back: Point) -> list[tuple[Point, Point]]:
    """Give two short strokes: where the body enters a tunnel or an edge, and where it leaves."""
    (x, y), (out_x, out_y) = back, front
    for direction, (dx, dy) in STEPS.items():
        if game.step((round(x), round(y)), direction) == front:
            return [(back, (x + dx / 3, y + dy / 3)), (front, (out_x - dx / 4, out_y - dy / 4))]
    return []


def draw_head(game: Snake, canvas: Canvas, layout: Layout, skin: Skin, since: float) -> None:
    color = skin.head
    size, place = layout.size, head_place(game, progress(game, canvas))
    (x, y), (dx, dy) = layout.center(place), STEPS[game.direction]
    is_dead = game.over and not game.won
    bump = 0.3 * math.sin(since * 24) * max(0, 1 - since * 2) if is_dead else 0

    def point(ahead: float, aside: float) -> Point:
        ahead += bump
        return x + size * (ahead * dx - aside * dy), y + size * (ahead * dy + aside * dx)

    if game.seconds % 2 < 0.4 or game.over:
        for side in (-0.09, 0.09):
            canvas.line(*point(0.6, 0), *point(0.98, side), TONGUE, size / 10)
    for side in (-1, 1) if skin.horns else ():
        horn = [point(-0.1, 0.6 * side), point(-0.95, 0.8 * side), point(-0.35, 0.2 * side)]
        canvas.polygon(horn, skin.horns)
    canvas.rect(*layout.square(place), color, radius=size * 0.42)
    canvas.line(*point(-0.05, 0), *point(0.2, 0), color, size * 1.02)
    ahead = [(game.body[0][0] + dx * far, game.body[0][1] + dy * far) for far in (1, 2)]
    if not game.over and any(not item.covers.isdisjoint(ahead) for item in game.items):
        canvas.line(*point(0.46, -0.13), *point(0.46, 0.13), "#7a1730", size * 0.4)
    for side in (-0.4, 0.4):
        canvas.circle(*point(-0.14, side), size * 0.33, color)
        canvas.circle(*point(-0.14, side), size * 0.26, "white")
        canvas.circle(*point(0.5, side / 2.6), size * 0.04, INK)
        if is_dead:
            for arm in (-0.12, 0.12):
                canvas.line(*point(-0.26, side - arm), *point(-0.02, side + arm), INK, size / 11)
        else:
            canvas.circle(*point(-0.06, side), size * 0.15, INK)
