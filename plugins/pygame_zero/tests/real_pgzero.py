"""Runs programs under the real Pygame Zero, with no display: `real_pgzero.py FOLDER...`.

A folder holds main.py and plan.json: a seed, the inputs of each frame, and the frames to picture.
It gains frames.json, with the globals after each frame, and for each picture N.png and N.json,
which lists the boxes of its texts. The main loop is Pygame Zero's; the time and events are ours.
"""

import enum
import json
import os
import random
import sys
import types
from pathlib import Path


def plain(value):
    """Give a value in the form that JSON gives back, or None if it is no data."""
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, set):
        return sorted(plain(item) for item in value)
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, type | types.ModuleType):
        return None
    if type(value).__name__ in ("Rect", "ZRect"):
        return [value.x, value.y, value.w, value.h]
    if any(kind.__name__ == "Actor" for kind in type(value).__mro__):
        return [value.image, value.angle, *value.pos, *value.topleft, value.width, value.height]
    return None


def plain_globals(names):
    values = {name: plain(value) for name, value in names.items() if not name.startswith("_")}
    return {name: value for name, value in values.items() if value is not None}


class Run:
    """Stands in for pygame's clock and its queue of events, and notes what each frame left."""

    def __init__(self, folder, module):
        self.folder, self.module = folder, module
        self.plan = json.loads((folder / "plan.json").read_text("utf-8"))
        self.frames, self.text_boxes = [], []
        self.begun, self.mouse, self.buttons = False, (0, 0), set()

    def tick(self, _rate):
        """Note the frame that has ended, and give the milliseconds of the next."""
        if self.begun:
            self.frames.append(plain_globals(vars(self.module)))
            if len(self.frames) in self.plan["pictures"]:
                file = self.folder / f"{len(self.frames)}.png"
                pygame.image.save(pygame.display.get_surface(), file)
                file.with_suffix(".json").write_text(json.dumps(self.text_boxes))
        self.begun = True
        self.text_boxes.clear()
        return 1000 / 60

    def events(self):
        if len(self.frames) == len(self.plan["inputs"]) or getattr(self.module, "game_over", False):
            return [pygame.event.Event(pygame.QUIT)]
        return [self.event(*entry) for entry in self.plan["inputs"][len(self.frames)]]

    def event(self, kind, *details):
        if kind in ("press", "release"):
            key = pygame.key.key_code(details[0])
            if kind == "press":
                return pygame.event.Event(pygame.KEYDOWN, key=key, mod=0)
            return pygame.event.Event(pygame.KEYUP, key=key, mod=0)
        before, self.mouse = self.mouse, tuple(details[:2])
        if kind == "move_mouse":
            rel = self.mouse[0] - before[0], self.mouse[1] - before[1]
            held = [button in self.buttons for button in (1, 2, 3)]
            return pygame.event.Event(pygame.MOUSEMOTION, pos=self.mouse, rel=rel, buttons=held)
        button = {"left": 1, "right": 3}[details[2]]
        self.buttons ^= {button}
        change = pygame.MOUSEBUTTONDOWN if kind == "pointer" else pygame.MOUSEBUTTONUP
        return pygame.event.Event(change, pos=self.mouse, button=button)


def run(folder):
    for name in [name for name in sys.modules if name.startswith("pgzero")]:
        del sys.modules[name]  # they hold the last program's timers, keys and pictures
    from pgzero import game, ptext, runner

    module = types.ModuleType("__main__")
    module.__file__ = str(folder / "main.py")
    this, draw_text = Run(folder, module), ptext.draw

    def draw_and_note_text(*arguments, **options):
        surface, corner = draw_text(*arguments, **options)
        this.text_boxes.append([*corner, *surface.get_size()])
        return surface, corner

    pygame.time.Clock, pygame.event.get, ptext.draw = lambda: this, this.events, draw_and_note_text
    os.chdir(folder)
    runner.prepare_mod(module)
    module.__name__ = "__main__"
    random.seed(this.plan["seed"])
    exec(compile((folder / "main.py").read_bytes(), module.__file__, "exec"), vars(module))
    game.PGZeroGame(module).mainloop()
    (folder / "frames.json").write_text(json.dumps(this.frames))


if __name__ == "__main__":
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    sys._pgzrun = True  # as the pgzrun command does, so that pgzrun.go() returns at once
    import pygame

    pygame.init()
    for argument in sys.argv[1:]:
        run(Path(argument))
