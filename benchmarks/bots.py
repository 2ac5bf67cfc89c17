"""How well the bundled bots play, how long they think, and what looking ahead costs."""

import gc
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import launcher
from benchmarks.material import ROOT

RELEASE = "12b7fc3"  # 1.0
ROUNDS, SOLO_ROUNDS = 100, 20
PAIRS = [
    ("normal", "easy"),
    ("hard", "normal"),
    *((name, name) for name in ("easy", "normal", "hard")),
]
COPIES = """
import launcher, timeit
four = ["lives", "score_bonus", "shrink_bonus", "deadly_malus"]
for game, extensions in [("snake", []), ("snake", four), ("pendu", []), ("tetris", [])]:
    play = launcher.start(game, seed=1, extensions=extensions)
    play.resume()
    play.tick(5)
    print(min(timeit.repeat(play.copy, number=100, repeat=5)) * 1e4)
"""


class Outcome(NamedTuple):
    winner: int | None  # 0 for the first bot named, wherever it sat
    length: int  # of the snake, in Feast
    slowest: float  # tick, in seconds of CPU


def play(game: str, mode: str, bots: tuple[str, ...], seed: int) -> Outcome:
    """Two different bots change seats from one seed to the next."""
    swapped = len(set(bots)) > 1 and seed % 2 == 1
    players = [f"bot:{name}" for name in (bots[::-1] if swapped else bots)]
    round, slowest = launcher.start(game, mode=mode, seed=seed, players=players), 0.0
    round.resume()
    gc.freeze()  # as the window does
    while not round.over:
        began = time.thread_time()
        round.tick()
        slowest = max(slowest, time.thread_time() - began)
    winner = round.winners[0].number ^ swapped if round.winners else None
    return Outcome(winner, len(round.model.body) if mode == "feast" else 0, slowest)


def strength() -> Iterator[str]:
    with ProcessPoolExecutor() as pool:
        for game, mode, solo in [("snake", "arena", "feast"), ("tetris", "versus", "sprint")]:
            alone = list(pool.map(partial(play, game, solo, ("hard",)), range(SOLO_ROUNDS)))
            wins, length = (
                sum(outcome.winner == 0 for outcome in alone),
                statistics.mean(outcome.length for outcome in alone),
            )
            yield f"{game} {solo}, hard: {wins} won of {SOLO_ROUNDS}" + (
                f", {length:.0f} squares" if length else ""
            )
            slowest = max(outcome.slowest for outcome in alone)
            for pair in PAIRS:
                outcomes = list(pool.map(partial(play, game, mode, pair), range(ROUNDS)))
                first, second = (sum(outcome.winner == n for outcome in outcomes) for n in (0, 1))
                slowest = max(slowest, *(outcome.slowest for outcome in outcomes))
                yield f"{game} {mode}, {pair[0]} against {pair[1]}: {first} to {second}"
            yield f"{game}: the slowest tick, with its bots, takes {1000 * slowest:.1f} ms"


def copying() -> Iterator[str]:
    def measure(tree: Path | str) -> list[float]:
        command, env = [sys.executable, "-c", COPIES], os.environ | {"PYTHONPATH": str(tree)}
        return [*map(float, subprocess.check_output(command, cwd=tree, env=env).split())]

    with TemporaryDirectory() as old:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "x", "-C", old], input=archive, check=True)
        names = "Snake", "Snake with four extensions", "Pendu", "Tetris"
        for name, now, then in zip(names, measure(ROOT), measure(old), strict=True):
            yield f"Copying {name}: {now:.0f} µs; in 1.0, {then:.0f} ({then / now:.1f}×)"
