"""What a program gets when it imports `pgzrun`, `pgzero`, `pgzhelper` or `pygame`.

Each module is first described by a dict of its names, in which a dict is a module inside it.
`builtins` holds the objects of the round: its screen, its clock, its keyboard and so on.
"""

import math
from collections.abc import Callable
from types import ModuleType
from typing import Any

from launcher import _

from ..built_ins.animation import TWEENS, Animation
from ..built_ins.clock import Clock
from ..drawing import actor, helper_actor
from ..errors import ScriptError, needs_pixels, with_suggestion
from .pygame_names import NEED_PIXELS, Names, do_nothing, pygame_names

PGZERO_VERSION = "1.2.1"
BUILTINS = (
    *("Actor", "Rect", "ZRect", "animate", "clock", "exit", "images", "keyboard", "keymods"),
    *("keys", "mouse", "music", "screen", "sounds", "storage", "tone"),
)


class StandIn(ModuleType):
    """A module that says why it lacks a name."""

    def __init__(self, module_name: str, names: Names) -> None:
        super().__init__(module_name)
        self.__path__ = []
        for name, value in names.items():
            is_module = type(value) is dict and not name.isupper()
            setattr(self, name, StandIn(f"{module_name}.{name}", value) if is_module else value)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # Python itself asks for such names
            raise AttributeError(name)
        full_name = f"{self.__name__}.{name}"
        if full_name in NEED_PIXELS:
            raise needs_pixels(full_name)
        message = _("Borne has no {name}: it runs Pygame Zero, with only a part of pygame.")
        known = [known_name for known_name in vars(self) if not known_name.startswith("_")]
        raise ScriptError(with_suggestion(message.format(name=full_name), name, known))


def _public_names(thing: object) -> Names:
    return {name: getattr(thing, name) for name in dir(type(thing)) if not name.startswith("_")}


def _pgzero_names(builtins: Names) -> Names:
    def pick(*names: str) -> Names:
        return {name: builtins[name] for name in names}

    clock, screen = builtins["clock"], builtins["screen"]
    return {
        "__version__": PGZERO_VERSION,
        "actor": {
            "Actor": actor.Actor,
            "POS_TOPLEFT": None,
            "ANCHOR_CENTER": None,
            "transform_anchor": actor.transform_anchor,
        },
        "animation": {"Animation": Animation, "TWEEN_FUNCTIONS": dict(TWEENS), **pick("animate")},
        "builtins": pick(*BUILTINS),
        "clock": {"Clock": Clock, "clock": clock, **_public_names(clock)},
        "constants": pick("keys", "keymods", "mouse"),
        "game": {"screen": screen.surface, **pick("exit")},
        "keyboard": {"Keyboard": type(builtins["keyboard"]), **pick("keyboard", "keys")},
        "loaders": pick("images", "sounds"),
        "music": _public_names(builtins["music"]),
        "rect": pick("Rect", "ZRect"),
        "screen": {"Screen": type(screen)},
        "storage": pick("storage"),
        "tone": _public_names(builtins["tone"]),
    }


def _pgzhelper_names(builtins: Names) -> Names:
    """The window and the pointer belong to the player, so the functions for them do nothing."""
    window = ("set_fullscreen", "set_windowed", "toggle_fullscreen", "hide_mouse", "show_mouse")
    return {
        "Actor": helper_actor.Actor,
        **dict.fromkeys(window, do_nothing),
        # Programs count on `from pgzhelper import *` to bring these two.
        "math": math,
        "pygame": module("pygame", builtins),
    }


PACKAGES: dict[str, Callable[[Names], Names]] = {
    "pgzrun": lambda builtins: {"go": do_nothing},  # the launcher runs the frames
    "pgzero": _pgzero_names,
    "pgzhelper": _pgzhelper_names,
    "pygame": pygame_names,
}


def module(name: str, builtins: Names) -> ModuleType | None:
    """Make the stand-in for a module such as "pygame.math". Give None if it needs none."""
    package, *inner_names = name.split(".")
    if package not in PACKAGES:
        return None
    found: ModuleType = StandIn(package, PACKAGES[package](builtins))
    for inner_name in inner_names:
        found = getattr(found, inner_name)
    return found
