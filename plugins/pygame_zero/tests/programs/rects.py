"""A Rect holds whole numbers and a ZRect any. Edges that touch do not collide."""

import random

WIDTH, HEIGHT = 200, 200


def any_box():
    return [random.randrange(-4, 12) * 5, random.randrange(12) * 5, *random.sample([5, 15, 40], 2)]


def facts_about(first, second):
    moved = first.copy()
    moved.x += 2.25
    moved.centery = 31
    return [
        moved,
        first.center,
        first.midbottom,
        bool(first.colliderect(second)),
        bool(first.collidepoint(second.topleft)),
        bool(first.contains(second)),
        first.collidelistall([second, first]),
        first.move(3, -4),
        first.inflate(5, -2),
        first.union(second),
        first.clamp(second),
        first.clip(second) if first.colliderect(second) else None,
    ]


def update():
    global one, other, whole, exact
    one, other = any_box(), any_box()
    whole = facts_about(Rect(one), Rect(other))
    exact = facts_about(ZRect(*one), ZRect(*other))


def draw():
    screen.clear()
    screen.draw.filled_rect(Rect(one), "purple")
    screen.draw.rect(Rect(other), "white")
