"""The part of pygame that Pygame Zero programs can use here, module by module."""

from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

from launcher import _

from .. import current
from ..built_ins.audio import mixer
from ..built_ins.keys import PYGAME_KEYS
from ..built_ins.rect import Rect
from ..built_ins.vector import Vector2
from ..drawing import draw, font, transform
from ..drawing.colors import Color
from ..drawing.images import load_file
from ..drawing.surface import SRCALPHA, Surface
from ..errors import ScriptError

Names = dict[str, Any]

PYGAME_VERSION = (2, 6, 1)  # the one that the stand-in follows
NEED_PIXELS = {
    *("pygame.mask", "pygame.Mask", "pygame.surfarray", "pygame.PixelArray", "pygame.pixelcopy"),
    *("pygame.image.save", "pygame.image.tostring", "pygame.image.fromstring"),
    *("pygame.image.tobytes", "pygame.image.frombytes", "pygame.image.frombuffer"),
    *("pygame.transform.average_color", "pygame.transform.threshold"),
}
# The flags of a window or a surface. They have pygame's values, and are accepted without effect.
FLAGS = {
    "SWSURFACE": 0,
    "HWSURFACE": 0x1,
    "RESIZABLE": 0x10,
    "NOFRAME": 0x20,
    "SCALED": 0x200,
    "RLEACCEL": 0x4000,
    "SRCALPHA": SRCALPHA,
    "DOUBLEBUF": 0x40000000,
    "FULLSCREEN": -0x80000000,
}


def do_nothing(*arguments: Any, **keywords: Any) -> None:
    """Stand in for a function whose work the launcher does."""


def _idle(*names: str) -> Names:
    return dict.fromkeys(names, do_nothing)


def _offered_by(module: ModuleType) -> Names:
    return {name: getattr(module, name) for name in module.__all__}


def _constants(builtins: Names) -> Names:
    modifiers = builtins["keymods"].__members__
    buttons = builtins["mouse"].__members__
    return {
        **FLAGS,
        **PYGAME_KEYS,
        **{f"KMOD_{name}": value for name, value in modifiers.items()},
        **{f"BUTTON_{name.replace('_', '')}": value for name, value in buttons.items()},
    }


def _display(screen: Any) -> Names:
    """The window is the launcher's: WIDTH, HEIGHT and TITLE say what it shows."""

    def get_surface(*arguments: Any, **keywords: Any) -> Any:
        return screen.surface

    def info() -> SimpleNamespace:
        width, height = screen.surface.get_size()
        return SimpleNamespace(current_w=width, current_h=height)

    return {
        "set_mode": get_surface,
        "get_surface": get_surface,
        "get_window_size": lambda: screen.surface.get_size(),
        "Info": info,
        **_idle("init", "quit", "flip", "update", "set_caption", "set_icon", "toggle_fullscreen"),
    }


def _mouse(pointer: Any) -> Names:
    def get_pressed(num_buttons: int = 3) -> tuple[bool, ...]:
        return tuple(button in pointer.buttons for button in range(1, num_buttons + 1))

    return {
        "get_pos": lambda: pointer.pos,
        "get_pressed": get_pressed,
        "get_focused": lambda: True,
        **_idle("set_visible", "set_cursor"),
    }


def _get_ticks() -> int:
    return int(current.timeline.seconds() * 1000)


def _wait(milliseconds: int) -> int:
    current.timeline.sleep(milliseconds / 1000)
    return milliseconds


def _no_joystick(number: int) -> NoReturn:
    raise ScriptError(_("There is no joystick to open: in Borne, a pad presses the keys."))


def _clamp(value: float, least: float, most: float) -> float:
    return min(max(value, least), most)


def pygame_names(builtins: Names) -> Names:
    """List the names of a round's `pygame`. A dict among them is a module."""
    constants = _constants(builtins)
    version = {"ver": ".".join(map(str, PYGAME_VERSION)), "vernum": PYGAME_VERSION}
    return {
        **constants,
        **_idle("init", "quit"),
        "__version__": version["ver"],
        "error": ScriptError,
        "Color": Color,
        "Rect": Rect,
        "Surface": Surface,
        "Vector2": Vector2,
        "color": {"Color": Color},
        "constants": constants,
        "display": _display(builtins["screen"]),
        "draw": _offered_by(draw),
        "font": _offered_by(font),
        "image": {"load": load_file},
        "joystick": {"get_count": lambda: 0, "Joystick": _no_joystick, **_idle("init", "quit")},
        "key": {"get_pressed": lambda: builtins["keyboard"]},
        "locals": {**constants, "Color": Color, "Rect": Rect},
        "math": {"Vector2": Vector2, "clamp": _clamp},
        "mixer": {
            **mixer(builtins["sounds"], builtins["music"]),
            **_idle("init", "pre_init", "quit", "set_num_channels", "set_reserved"),
        },
        "mouse": _mouse(builtins["_pointer"]),
        "rect": {"Rect": Rect},
        "surface": {"Surface": Surface},
        "time": {"get_ticks": _get_ticks, "wait": _wait, "delay": _wait},
        "transform": _offered_by(transform),
        "version": version,
    }
