"""How many pieces a second Tetris plays without a display, beside PyPI's `tetris`."""

import statistics
import time
from collections.abc import Callable, Iterator
from random import Random

import tetris

import launcher

PIECES, RUNS = 4000, 9


def cpu_seconds(work: Callable[[], None]) -> float:
    began = time.thread_time()
    work()
    return time.thread_time() - began


def policy() -> list[tuple[int, int]]:
    """For each piece: 0 to 3 turns, 0 to 5 shifts to one side, then a hard drop."""
    random = Random(0)
    return [
        (random.randint(0, 3), random.randint(0, 5) * random.choice([-1, 1])) for _ in range(PIECES)
    ]


def figures() -> Iterator[str]:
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

    runs = [(cpu_seconds(ours), cpu_seconds(theirs)) for _run in range(RUNS)]
    own, peer = (PIECES / statistics.median(column) for column in zip(*runs, strict=True))
    yield f"Tetris: {own:,.0f} pieces a second; PyPI's tetris: {peer:,.0f} ({own / peer:.1f}×)"
