"""The figures that need no window. Each gives lines of text."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

import tetris

import launcher
from benchmarks.material import ROOT, long_tetris
from launcher.storage import folders
from launcher.storage.history.database import Database
from launcher.storage.history.history import History
from launcher.storage.notices import Notices

DICTIONARY = Path("/usr/share/dict/french")
PIECES = 4000


def median_seconds(*works: Callable[[], object], runs: int = 5) -> list[float]:
    """The works are run in turn, so that a machine that slows down slows them all."""
    samples: list[list[float]] = [[] for _work in works]
    for _run in range(runs):
        for work, own in zip(works, samples, strict=True):
            began = time.perf_counter()
            work()
            own.append(time.perf_counter() - began)
    return [statistics.median(own) for own in samples]


def policy() -> list[tuple[int, int]]:
    """For each piece: 0 to 3 turns, 0 to 5 shifts to one side, then a hard drop."""
    random = Random(0)
    return [
        (random.randint(0, 3), random.randint(0, 5) * random.choice([-1, 1])) for _ in range(PIECES)
    ]


def tetris_pieces() -> Iterator[str]:
    moves = policy()

    def ours() -> None:
        play = launcher.start("tetris", seed=0)
        for seed, (turns, shifts) in enumerate(moves):
            side = "left" if shifts < 0 else "right"
            for action in ["rotate_cw"] * turns + [side] * abs(shifts) + ["hard_drop"]:
                play.press(action)
                play.release(action)
            if play.over:
                play = launcher.start("tetris", seed=seed)

    def theirs() -> None:
        game = tetris.BaseGame(seed=1)
        for turns, shifts in moves:
            for _turn in range(turns):
                game.rotate(1)
            for _shift in range(abs(shifts)):
                (game.left if shifts < 0 else game.right)()
            game.hard_drop()
            if game.lost:
                game.reset()

    own, peer = (PIECES / seconds for seconds in median_seconds(ours, theirs))
    yield f"Tetris: {own:,.0f} pieces a second; PyPI's tetris: {peer:,.0f} ({own / peer:.1f}×)"


def snake_ticks() -> Iterator[str]:
    """The snake follows a loop through every cell. Discs come as usual, but add no length."""
    loop = [(0, y) for y in reversed(range(24))]
    for y in range(24):
        loop += [(x, y) for x in (range(1, 32) if y % 2 == 0 else range(31, 0, -1))]
    names = {(0, 1): "up", (0, -1): "down", (-1, 0): "left", (1, 0): "right"}
    ways = [
        names[x2 - x1, y2 - y1]
        for (x1, y1), (x2, y2) in zip(loop, loop[1:] + loop[:1], strict=True)
    ]

    def laps(length: int) -> Callable[[], None]:
        play = launcher.start("snake", seed=0, settings={"disc_growth": 0})
        play.resume()
        play.model.body = [loop[-index] for index in range(length)]

        def run() -> None:
            for way in ways * 10:
                play.model.direction = way
                play.tick()
            if play.over:
                raise RuntimeError("the snake died")

        return run

    short, long = (1e6 * s / (10 * len(ways)) for s in median_seconds(laps(3), laps(700)))
    yield f"Snake's tick: {long:.1f} µs with 700 squares, {short:.1f} with 3 ({long / short:.2f}×)"


def resuming() -> Iterator[str]:
    record = long_tetris(30).record()
    (seconds,) = median_seconds(lambda: launcher.replay(record))
    yield f"Replaying 30 minutes of Tetris ({len(record.inputs):,} inputs): {seconds:.2f} s"


def top_ten() -> Iterator[str]:
    """Needs a crowded home."""
    history = History(Database(folders.database(), Notices()))
    (seconds,) = median_seconds(lambda: history.top(history.tables("pendu")[0].id))
    yield f"Top ten of {history.count(history.tables()[0].id):,} rounds: {1000 * seconds:.1f} ms"


def dictionary() -> Iterator[str]:
    if not DICTIONARY.exists():
        yield "The French dictionary is not measured: install wfrench."
        return
    command = [sys.executable, str(ROOT / "main.py"), "pendu", "words", str(DICTIONARY)]
    checked, started = median_seconds(
        lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL),
        lambda: launcher.start("pendu", settings={"words": str(DICTIONARY)}),
    )
    yield f"French dictionary: `pendu words` {checked:.2f} s; a round starts in {started:.2f} s"
