"""Prints every figure of docs/speed.md, from one run."""

import os
import statistics
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from Xlib.display import Display

from benchmarks import bots, classroom, headless, maps, page, room, saving, scripts, workshop
from benchmarks.material import ROOT, crowd, temporary_home
from benchmarks.outside import Program, measure, xvfb

FIRST_FRAME_RUNS, LONG_RUNS = 15, 3
CIRCLE = ["Left", "Down", "Right", "Up"]
PEER_NAMES = ["arcade", "pyxel", "pgzero"]
SPRITE_RUNS = 5
PEERS = ROOT / "benchmarks" / ".venv"


def peers_python() -> str:
    """The peers live apart, so that Borne is measured with only what it installs."""
    python = str(PEERS / "bin" / "python")
    if not Path(python).exists():
        subprocess.run([sys.executable, "-m", "venv", PEERS], check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", *PEER_NAMES], check=True)
    return python


def programs(home: str, crowded_home: str) -> dict[str, Program]:
    borne, plain = [sys.executable, str(ROOT / "main.py")], {"BORNE_HOME": home}
    still = {"BORNE_HOME": str(Path(home, "still"))}
    Path(home, "still", "config").mkdir(parents=True)
    Path(home, "still", "config", "launcher.toml").write_text("animations = false\n")
    peer = peers_python()
    pyxel_snake = next(PEERS.rglob("pyxel/examples/07_snake.py"))
    return {
        "bare pyglet": Program([sys.executable, str(ROOT / "benchmarks" / "bare_window.py")]),
        "Borne, menu": Program(borne, plain),
        "  in French": Program(borne, plain | {"BORNE_LANGUAGE": "fr"}),
        "Borne, crowded": Program(borne, {"BORNE_HOME": crowded_home}),
        "Borne, paused": Program([*borne, "play", "snake"], plain, ["space", "space"]),
        "Borne, Snake": Program([*borne, "play", "snake"], plain, ["space"], CIRCLE),
        "  no animations": Program([*borne, "play", "snake"], still, ["space"], CIRCLE),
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


def many_things(display: str) -> None:
    own, peer = sys.executable, peers_python()
    pythons = {"borne": own, "arcade": peer, "pyglet": own, "pygame_zero": peer}
    cases = [(engine, scene, 1000) for scene in ("pictures", "circles") for engine in pythons]
    cases += [("borne", "pictures", 2000), ("borne", "tiles", 2000)]
    cases += [("borne", "pictures", 10_000), ("borne", "circles", 10_000)]
    runs: dict[tuple[str, str, int], list[float]] = {case: [] for case in cases}
    for engine, scene, count in cases * SPRITE_RUNS:
        command = [pythons[engine], "-m", "benchmarks.sprites", engine, scene, str(count)]
        said = subprocess.check_output(command, cwd=ROOT, env=os.environ | {"DISPLAY": display})
        runs[engine, scene, count].append(float(said))
    for (engine, scene, count), times in runs.items():
        print(f"{count:6,} {scene:9}{engine:12}{statistics.median(times):6.2f} ms", flush=True)


def main() -> None:
    with temporary_home() as crowded_home:
        crowd()
        print(*headless.top_ten())
        with temporary_home() as home, xvfb() as name, closing(Display(name)) as display:
            compare(display, programs(home, crowded_home))
            many_things(name)
            inside = [sys.executable, "-m", "benchmarks.inside"]
            subprocess.run(inside, check=True, cwd=ROOT, env=os.environ | {"DISPLAY": name})
            for figures in (
                headless.tetris_pieces,
                headless.snake_ticks,
                headless.resuming,
                headless.dictionary,
                maps.figures,
                scripts.figures,
                saving.tetris_autosaves,
                saving.mouse_autosaves,
                page.figures,
                workshop.figures,
                bots.copying,
                bots.strength,
                classroom.figures,
                room.figures,
            ):
                print(*figures(), sep="\n", flush=True)


if __name__ == "__main__":
    main()
