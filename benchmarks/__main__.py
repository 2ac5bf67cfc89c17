"""Prints every figure of docs/speed.md, from one run."""

import os
import statistics
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from Xlib.display import Display

from benchmarks import headless
from benchmarks.material import ROOT, crowd, temporary_home
from benchmarks.outside import Program, measure, xvfb

FIRST_FRAME_RUNS, LONG_RUNS = 15, 3
CIRCLE = ["Left", "Down", "Right", "Up"]
PEERS = ROOT / "benchmarks" / ".venv"


def peers_python() -> str:
    """The peers live apart: Arcade brings Pillow, which every pyglet program would then load."""
    python = str(PEERS / "bin" / "python")
    if not Path(python).exists():
        subprocess.run([sys.executable, "-m", "venv", PEERS], check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", "arcade", "pyxel"], check=True)
    return python


def programs(home: str, crowded_home: str) -> dict[str, Program]:
    borne, plain = [sys.executable, str(ROOT / "main.py")], {"BORNE_HOME": home}
    peer = peers_python()
    pyxel_snake = next(PEERS.rglob("pyxel/examples/07_snake.py"))
    return {
        "bare pyglet": Program([sys.executable, str(ROOT / "benchmarks" / "bare_window.py")]),
        "Borne, menu": Program(borne, plain),
        "Borne, crowded": Program(borne, {"BORNE_HOME": crowded_home}),
        "Borne, paused": Program([*borne, "play", "snake"], plain, ["space", "space"]),
        "Borne, Snake": Program([*borne, "play", "snake"], plain, ["space"], CIRCLE),
        "Pyxel, Snake": Program(
            [peer, str(pyxel_snake)], {"SDL_AUDIODRIVER": "dummy"}, [], CIRCLE[::-1]
        ),
        "Arcade, Tetris": Program([peer, "-m", "arcade.examples.tetris"]),
    }


def compare(display: Display, contestants: dict[str, Program]) -> None:
    runs: dict[str, list[dict[str, float]]] = {name: [] for name in contestants}
    for program in contestants.values():
        measure(display, program)  # compiles, fills caches and writes a first run's files
    for run in range(FIRST_FRAME_RUNS):
        for name, program in contestants.items():
            runs[name].append(measure(display, program, first_frame_only=run >= LONG_RUNS))

    def median(name: str, figure: str) -> float:
        return statistics.median(run[figure] for run in runs[name] if figure in run)

    print(f"{'':16}{'first frame':>20}{'memory':>20}{'CPU':>9}")
    for name in contestants:
        frame, memory = median(name, "first frame"), median(name, "memory")
        print(
            f"{name:16}{frame:9.0f} ms ({frame / median('bare pyglet', 'first frame'):.2f}×)"
            f"{memory:9.0f} MB ({memory / median('bare pyglet', 'memory'):.2f}×)"
            f"{median(name, 'cpu'):8.1f}%"
        )


def main() -> None:
    with temporary_home() as crowded_home:
        crowd()
        print(*headless.top_ten())
        with temporary_home() as home, xvfb() as name, closing(Display(name)) as display:
            compare(display, programs(home, crowded_home))
            inside = [sys.executable, "-m", "benchmarks.inside"]
            subprocess.run(inside, check=True, cwd=ROOT, env=os.environ | {"DISPLAY": name})
            for figures in (
                headless.tetris_pieces,
                headless.snake_ticks,
                headless.resuming,
                headless.dictionary,
            ):
                print(*figures(), flush=True)


main()
