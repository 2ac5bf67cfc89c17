"""What a Pygame Zero program costs: a frame beside the real one's, and resuming.

`python -m benchmarks.scripts ENGINE FOLDER` prints the milliseconds of a frame of that program.
"""

import os
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import ModuleType

from PIL import Image, ImageDraw

import launcher
from benchmarks.material import output_of, pyglet_window
from benchmarks.outside import xvfb
from benchmarks.sprites import GOLD

MINUTE, FRAMES, RUNS = 3600, 120, 5
SIZE = 800, 600
Engine = tuple[Callable[[], None], Callable[[], object]]  # makes a frame; shows it
TURNING = """
actors = [Actor("thing", (n * 37 % 800, n * 53 % 600)) for n in range(200)]

def update():
    for actor in actors:
        actor.x = (actor.x + 1) % 800
        actor.angle += 3

def draw():
    screen.clear()
    for actor in actors:
        actor.draw()
"""
SMALL_GAME = """
import random

basket = Actor("thing", (400, 560))
apples = [Actor("thing", (80 * n, -60 * n)) for n in range(10)]
score = 0

def update():
    global score
    if keyboard.left:
        basket.x = max(0, basket.x - 5)
    if keyboard.right:
        basket.x = min(800, basket.x + 5)
    for apple in apples:
        apple.y += 3
        if apple.colliderect(basket):
            score += 1
            apple.pos = random.randrange(800), 0
        elif apple.top > 600:
            apple.pos = random.randrange(800), 0

def draw():
    screen.blit("sky", (0, 0))
    basket.draw()
    for apple in apples:
        apple.draw()
    screen.draw.text(f"Score: {score}", (10, 10))
"""


@contextmanager
def program(source: str) -> Iterator[Path]:
    with TemporaryDirectory() as parent:
        folder = Path(parent, "game")
        (folder / "images").mkdir(parents=True)
        (folder / "main.py").write_text(source, "utf-8")
        thing = Image.new("RGBA", (32, 32))
        ImageDraw.Draw(thing).polygon([(0, 0), (32, 16), (0, 32)], GOLD)
        thing.save(folder / "images" / "thing.png")
        Image.new("RGB", SIZE, "navy").save(folder / "images" / "sky.png")
        yield folder


def borne(folder: Path) -> Engine:
    window = pyglet_window()
    from launcher.window.painter import Painter

    play, painter = launcher.start(folder, seed=0), Painter()

    def frame() -> None:
        play.tick()
        painter.paint(play.frame(), *SIZE)

    return frame, window.flip


def pygame_zero(folder: Path) -> Engine:
    os.environ.update(PYGAME_HIDE_SUPPORT_PROMPT="1", SDL_AUDIODRIVER="dummy")
    import pygame
    from pgzero import clock, game, runner

    module = ModuleType("main")
    module.__file__ = str(folder / "main.py")
    runner.prepare_mod(module)
    exec((folder / "main.py").read_text("utf-8"), vars(module))
    game.PGZeroGame(module).reinit_screen()

    def frame() -> None:
        clock.tick(1 / 60)
        module.update()
        module.draw()

    return frame, pygame.display.flip


ENGINES = {"borne": borne, "pygame_zero": pygame_zero}


def print_frame_time(engine: str, folder: Path) -> None:
    (frame, show), samples = ENGINES[engine](folder), []
    for _frame in range(FRAMES):
        began = time.thread_time()
        frame()
        samples.append(time.thread_time() - began)
        show()
    print(1000 * statistics.median(samples))


def frame_times() -> list[float]:
    """Give each engine's median milliseconds. They take turns, each run in a new process."""
    times: dict[str, list[float]] = {engine: [] for engine in ENGINES}
    with program(TURNING) as folder, xvfb() as display:
        for engine in list(ENGINES) * RUNS:
            printed = output_of(sys.executable, "scripts", engine, str(folder), display=display)
            times[engine].append(float(printed))
    return [statistics.median(runs) for runs in times.values()]


def resuming_seconds() -> float:
    with program(SMALL_GAME) as folder:
        play, random = launcher.start(folder, seed=0), Random(0)
        while play.ticks < 10 * MINUTE:
            key = random.choice(["left", "right"])
            play.press(key)
            play.tick(20)
            play.release(key)
            play.tick(10)
        record, samples = play.record(), []
        for _run in range(RUNS):
            began = time.thread_time()
            launcher.replay(record, folder)
            samples.append(time.thread_time() - began)
    return statistics.median(samples)


def figures() -> Iterator[str]:
    ours, theirs = frame_times()
    yield f"A frame of 200 turning actors: {ours:.2f} ms; in Pygame Zero: {theirs:.2f} ms"
    yield f"Replaying ten minutes of a small script: {resuming_seconds():.2f} s"


if __name__ == "__main__":
    print_frame_time(sys.argv[1], Path(sys.argv[2]))
