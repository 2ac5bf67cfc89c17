"""A window's memory over 200 rounds, and then 200 resizes, beside a bare pyglet window's.

`python -m benchmarks.endurance borne` prints Borne's figures, and `... bare` the other's.
"""

import re
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase

import pyglet

from benchmarks.material import WINDOW_SIZE, output_of
from benchmarks.outside import xvfb

GAMES = ["snake", "pendu", "tetris"]
ROUNDS, LOOKS = 200, 4
FRAMES_A_ROUND = 4
SIZES = [(720 + 5 * step, 480 + 3 * step) for step in range(200)]


class Borne:
    """The real window, in which rounds are played as fast as they can be."""

    def __init__(self) -> None:
        from launcher import Session
        from launcher.ui.app import App
        from launcher.window.shell import Shell

        self._app = App(Session())
        self._shell = Shell(self._app, WINDOW_SIZE)
        self.window = self._shell.window

    def frame(self) -> None:
        self.window.dispatch_events()
        self._shell.on_expose()
        pyglet.clock.tick()

    def play_round(self, number: int) -> None:
        """Play a round to its end, and go back to the menu."""
        from launcher.ui.destinations import ToGame
        from launcher.ui.screens.round.play import Play

        game = self._app.session.catalog.game(GAMES[number % len(GAMES)])
        self._app.router.go(ToGame(game))
        screen = self._app.stack.top
        assert isinstance(screen, Play)
        screen.resume()
        self.frame()
        for letter in ascii_lowercase * 3:
            screen.round.type(letter)
            if "hard_drop" in game.controls:
                screen.round.press("hard_drop")
            screen.round.tick()
        if not screen.round.over:
            raise RuntimeError(f"a round of {game.name} has not ended")
        self.frame()
        screen.cooldown = None
        self.frame()
        self._app.stack.back()
        self.frame()


class Bare:
    """A window with one label, whose size follows the window's. It draws as many frames."""

    def __init__(self) -> None:
        self.window = pyglet.window.Window(*WINDOW_SIZE, resizable=True)
        self._label = pyglet.text.Label("Hello", x=100, y=100)

    def frame(self) -> None:
        self.window.dispatch_events()
        self._label.font_size = self.window.height // 32
        self.window.clear()
        self._label.draw()
        self.window.flip()

    def play_round(self, number: int) -> None:
        self._label.text = f"Round {number}"
        for _frame in range(FRAMES_A_ROUND):
            self.frame()


def settled_megabytes(program: Borne | Bare) -> float:
    """Measure the memory in use, without libraries' files, which the system may take back."""
    for _frame in range(5):  # the X server answers a resize a little later
        time.sleep(0.1)
        program.frame()
    status = Path("/proc/self/status").read_text()
    return sum(map(int, re.findall(r"Rss(?:Anon|Shmem):\s*(\d+)", status))) / 1024


def print_memory(program: Borne | Bare) -> None:
    for number in range(len(GAMES)):  # each game's code and sounds are loaded once
        program.play_round(number)
    looks = [f"{settled_megabytes(program):.1f} MB at first"]
    for number in range(1, ROUNDS + 1):
        program.play_round(number)
        if number % (ROUNDS // LOOKS) == 0:
            looks.append(f"{settled_megabytes(program):.1f} after {number} rounds")
    for size in [*SIZES, WINDOW_SIZE]:
        program.window.set_size(*size)
        program.frame()
    print(*looks, f"{settled_megabytes(program):.1f} after {len(SIZES)} resizes", sep="; ")


def figures() -> Iterator[str]:
    with xvfb() as display:
        for name, title in {"borne": "Borne", "bare": "A bare pyglet window"}.items():
            yield f"{title}: {output_of(sys.executable, 'endurance', name, display=display)}"


if __name__ == "__main__":
    pyglet.options.shadow_window = False
    pyglet.options.debug_gl = False
    print_memory(Borne() if sys.argv[1] == "borne" else Bare())
