"""Many moving things in one engine: `sprites.py ENGINE SCENE COUNT` prints the ms of a frame.

Each engine gets the same places and angles, worked out beforehand, and does the rest in its usual
way. The time is the main thread's, up to the swap of buffers.
"""

import os
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image, ImageDraw

WIDTH, HEIGHT, SIDE, FRAMES = 960, 640, 16, 120
GOLD = (245, 185, 66)
Poses = list[tuple[float, float, float]]
Engine = tuple[Callable[[Poses], None], Callable[[], object]]  # draws a frame; shows it


def pyglet_window() -> Any:
    import pyglet

    pyglet.options.debug_gl = False
    return pyglet.window.Window(WIDTH, HEIGHT, vsync=False)


def borne(scene: str, count: int, file: Path) -> Engine:
    window = pyglet_window()
    from launcher import Canvas, Game, Model, start
    from launcher.window.painter import Painter

    def pictures(model: Any, canvas: Canvas) -> None:
        for x, y, angle in model.poses:
            canvas.image("thing.png", x, y, angle=angle, center=True)

    def circles(model: Any, canvas: Canvas) -> None:
        for x, y, _angle in model.poses:
            canvas.circle(x, y, 8, GOLD)

    cells = [(SIDE * (number % 55), SIDE * (number // 55)) for number in range(count)]

    def tiles(model: Any, canvas: Canvas) -> None:
        x, y, _angle = model.poses[0]
        with canvas.camera(430 + x / 50, 290 + y / 50):  # all of them stay in sight
            for x, y in cells:
                canvas.image("thing.png", x, y)

    view = {"pictures": pictures, "circles": circles, "tiles": tiles}[scene]
    round = start(Game("many", "Many", Model, view, size=(WIDTH, HEIGHT), folder=file.parent))
    painter = Painter()

    def draw(poses: Poses) -> None:
        round.model.poses = poses
        painter.paint(round.frame(), WIDTH, HEIGHT)

    return draw, window.flip


def arcade(scene: str, count: int, file: Path) -> Engine:
    import arcade

    window = arcade.Window(WIDTH, HEIGHT, antialiasing=False, vsync=False)
    texture, sprites = arcade.load_texture(file), arcade.SpriteList()
    for _sprite in range(count):
        sprites.append(
            arcade.SpriteCircle(8, GOLD) if scene == "circles" else arcade.Sprite(texture)
        )

    def draw(poses: Poses) -> None:
        if scene == "circles":
            for sprite, (x, y, _angle) in zip(sprites, poses, strict=True):
                sprite.position = x, y
        else:
            for sprite, (x, y, angle) in zip(sprites, poses, strict=True):
                sprite.position, sprite.angle = (x, y), angle
        window.clear()
        sprites.draw()

    return draw, window.flip


def pyglet(scene: str, count: int, file: Path) -> Engine:
    window = pyglet_window()
    from pyglet import graphics, image, shapes, sprite

    batch, picture = graphics.Batch(), image.load(str(file))
    things: list[Any] = [
        shapes.Circle(0, 0, 8, color=GOLD, batch=batch)
        if scene == "circles"
        else sprite.Sprite(picture, batch=batch)
        for _thing in range(count)
    ]

    def draw(poses: Poses) -> None:
        if scene == "circles":
            for thing, (x, y, _angle) in zip(things, poses, strict=True):
                thing.position = x, y
        else:
            for thing, (x, y, angle) in zip(things, poses, strict=True):
                thing.position, thing.rotation = (x, y, 0), angle
        window.clear()
        batch.draw()

    return draw, window.flip


def pygame_zero(scene: str, count: int, file: Path) -> Engine:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    import pygame
    from pgzero import actor, game, loaders, screen

    game.screen = pygame.display.set_mode((WIDTH, HEIGHT))
    loaders.set_root(str(file.parents[1]))
    surface, actors = screen.Screen(game.screen), [actor.Actor("thing") for _one in range(count)]

    def draw(poses: Poses) -> None:
        surface.clear()
        if scene == "circles":
            for x, y, _angle in poses:
                surface.draw.filled_circle((x, y), 8, GOLD)
        else:
            for one, (x, y, angle) in zip(actors, poses, strict=True):
                one.pos, one.angle = (x, y), angle
                one.draw()

    return draw, pygame.display.flip


def main(engine: str, scene: str, count: int) -> None:
    with TemporaryDirectory() as folder:
        file = Path(folder, "images", "thing.png")
        file.parent.mkdir()
        picture = Image.new("RGBA", (SIDE, SIDE))
        ImageDraw.Draw(picture).polygon([(0, 0), (SIDE, SIDE / 2), (0, SIDE)], GOLD)
        picture.save(file)
        draw, show = globals()[engine](scene, count, file)
        chance, samples = Random(0).random, []
        for _frame in range(FRAMES):
            poses = [(WIDTH * chance(), HEIGHT * chance(), 360 * chance()) for _one in range(count)]
            began = time.thread_time()
            draw(poses)
            samples.append(time.thread_time() - began)
            show()
    print(1000 * statistics.median(samples))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
