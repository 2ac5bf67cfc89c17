"""A frame of 1,000 moving things, in Borne and in Arcade.

`python -m benchmarks.sprites ENGINE SCENE` prints the milliseconds of one of them.

Each engine gets the same places and angles, worked out beforehand, and does the rest in its usual
way. The time is the main thread's, up to the swap of buffers.
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image, ImageDraw

from benchmarks.material import ROOT, WINDOW_SIZE, output_of, pyglet_window

WIDTH, HEIGHT = WINDOW_SIZE
COUNT, SIDE, FRAMES, RUNS = 1000, 16, 120, 5
ARCADE_VENV = ROOT / "benchmarks" / ".venv"  # apart, since Arcade picks its own libraries' versions
GOLD = (245, 185, 66)
Poses = list[tuple[float, float, float]]
Engine = tuple[Callable[[Poses], None], Callable[[], object]]  # draws a frame; shows it


def borne(scene: str, file: Path) -> Engine:
    window = pyglet_window()
    from launcher import Canvas, Game, Model, start
    from launcher.window.painter import Painter

    def pictures(model: Any, canvas: Canvas) -> None:
        for x, y, angle in model.poses:
            canvas.image("thing.png", x, y, angle=angle, center=True)

    def circles(model: Any, canvas: Canvas) -> None:
        for x, y, _angle in model.poses:
            canvas.circle(x, y, 8, GOLD)

    view = {"pictures": pictures, "circles": circles}[scene]
    round = start(Game("many", "Many", Model, view, size=(WIDTH, HEIGHT), folder=file.parent))
    painter = Painter()

    def draw(poses: Poses) -> None:
        round.model.poses = poses
        painter.paint(round.frame(), WIDTH, HEIGHT)

    return draw, window.flip


def arcade(scene: str, file: Path) -> Engine:
    import arcade

    window = arcade.Window(WIDTH, HEIGHT, antialiasing=False, vsync=False)
    texture, sprites = arcade.load_texture(file), arcade.SpriteList()
    for _sprite in range(COUNT):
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


def print_frame_time(engine: str, scene: str) -> None:
    with TemporaryDirectory() as folder:
        file = Path(folder, "images", "thing.png")
        file.parent.mkdir()
        picture = Image.new("RGBA", (SIDE, SIDE))
        ImageDraw.Draw(picture).polygon([(0, 0), (SIDE, SIDE / 2), (0, SIDE)], GOLD)
        picture.save(file)
        draw, show = {"borne": borne, "arcade": arcade}[engine](scene, file)
        chance, samples = Random(0).random, []
        for _frame in range(FRAMES):
            poses = [(WIDTH * chance(), HEIGHT * chance(), 360 * chance()) for _one in range(COUNT)]
            began = time.thread_time()
            draw(poses)
            samples.append(time.thread_time() - began)
            show()
    print(1000 * statistics.median(samples))


def arcades_python() -> str:
    python = str(ARCADE_VENV / "bin" / "python")
    if not Path(python).exists():
        subprocess.run([sys.executable, "-m", "venv", ARCADE_VENV], check=True)
    subprocess.run([python, "-m", "pip", "install", "-qq", "arcade"], check=True)
    return python


def figures() -> Iterator[str]:
    from benchmarks.outside import xvfb  # it needs Xlib, which Arcade's Python lacks

    pythons = {"borne": sys.executable, "arcade": arcades_python()}
    with xvfb() as display:
        for scene in ("pictures", "circles"):
            times: dict[str, list[float]] = {engine: [] for engine in pythons}
            for engine in list(pythons) * RUNS:
                printed = output_of(pythons[engine], "sprites", engine, scene, display=display)
                times[engine].append(float(printed))
            own, peer = map(statistics.median, times.values())
            yield f"A frame of {COUNT:,} {scene}: {own:.2f} ms; in Arcade: {peer:.2f} ms"


if __name__ == "__main__":
    print_frame_time(sys.argv[1], sys.argv[2])
