"""A running program: its globals and built-in names, its frames and its events."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeGuard

from launcher import Canvas, Context, _

from . import current
from .built_ins.animation import Animations
from .built_ins.audio import Music, Sounds, Tone
from .built_ins.clock import Clock, lost_timer
from .built_ins.keys import (
    KEY_TYPING,
    Keyboard,
    Pointer,
    character_of,
    keymods,
    keys,
    modifiers_held,
    mouse,
)
from .built_ins.rect import Rect
from .built_ins.zrect import ZRect
from .drawing.actor import Actor
from .drawing.images import Images
from .drawing.screen import Screen, paint_warning
from .errors import ScriptError
from .explanations import explain
from .files import Files
from .importing.modules import Modules
from .reading.hooks import Hook, check_for_lost_hooks, hooks_in
from .remembering import Storage
from .timeline import FRAME_SECONDS, Timeline

DEFAULT_SIZE = (800, 600)
LONGEST_SIDE = 10_000
GAME_OVER_NAMES = ("game_over", "gameover")
WARNING_SECONDS = 10  # for which the screen tells of a lost timer


def _is_a_side(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and 1 <= value <= LONGEST_SIDE


def likely_size(literals: Mapping[str, object]) -> tuple[int, int]:
    """Give the size to go by until a program has run, from the plain numbers in its source."""
    width, height = literals.get("WIDTH"), literals.get("HEIGHT")
    return (
        int(width) if _is_a_side(width) else DEFAULT_SIZE[0],
        int(height) if _is_a_side(height) else DEFAULT_SIZE[1],
    )


class Program:
    """A program whose top level has been run, and which now waits for events and ticks."""

    def __init__(self, main: Path, context: Context) -> None:
        folder, setup = main.parent, context.setup or {}
        self.context = context
        self.images = Images(folder)
        self.screen = Screen(self.images, *DEFAULT_SIZE)
        self.animations = Animations()
        roots: list[object] = [self.animations]  # where the clock looks for its callbacks
        self.clock = Clock(roots)
        self.keyboard, self.pointer = Keyboard(), Pointer()
        self.timeline = Timeline(setup.get("date"))
        self.files = Files(folder, setup.get("files", {}))
        self.storage = Storage(setup.get("storage", {}))
        self.sounds, self.music = Sounds(context, folder), Music(context, folder)
        self.ticks = 0
        self.has_ended = False
        self._needs_drawing = True
        self._size: tuple[object, object] | None = None  # WIDTH and HEIGHT, as last seen
        self._hooks: dict[str, Hook] = {}
        self._modules = Modules(main, self._built_in_names(), context.random, roots)
        self.globals: dict[str, Any] = vars(self._modules.main)
        self._run(self._start)
        self._was_over = self._says_game_over()

    def _built_in_names(self) -> dict[str, Any]:
        return {
            "Actor": Actor,
            "Rect": Rect,
            "ZRect": ZRect,
            "animate": self.animations.animate,
            "clock": self.clock,
            "images": self.images,
            "keyboard": self.keyboard,
            "keymods": keymods,
            "keys": keys,
            "mouse": mouse,
            "music": self.music,
            "screen": self.screen,
            "sounds": self.sounds,
            "storage": self.storage,
            "tone": Tone(self.sounds),
            "_pointer": self.pointer,  # for `pygame.mouse`
        }

    def _start(self) -> None:
        source = self._modules.run_main()
        if "screen" in self.globals:  # as Pygame Zero does, after `screen = display.set_mode(...)`
            self.globals["screen"] = self.screen
        self._hooks = hooks_in(self.globals)
        check_for_lost_hooks(source, self._hooks)
        self._follow_size()

    def enter(self) -> None:
        """Make this program's objects the ones in use."""
        current.context = self.context
        current.screen, current.images = self.screen, self.images
        current.clock, current.animations = self.clock, self.animations
        current.files, current.timeline = self.files, self.timeline

    def _run(self, function: Callable[..., object], *arguments: object, **named: object) -> None:
        """Call into the program. Every call comes through here."""
        if self.has_ended:
            return
        self.enter()
        try:
            function(*arguments, **named)
        except SystemExit as ending:
            self.has_ended = True
            if self._size is None:
                message = _("The program ends before its first frame.")
                reason = ending.code if isinstance(ending.code, str) else ""
                error = ScriptError(f"{message} {reason}".strip())
                raise error.with_traceback(ending.__traceback__) from None
        except Exception as error:
            explain(error)
            raise

    # Frames

    def tick(self) -> None:
        """Run one frame, unless the program is in a `time.sleep`."""
        self.ticks += 1
        if self.timeline.tick():
            self._run(self._frame)

    def run_until(self, ticks: int) -> None:
        while self.ticks < ticks:
            self.tick()

    def _frame(self) -> None:
        self.screen.next_frame()
        self.sounds._tick(FRAME_SECONDS)
        if self.music.tick(FRAME_SECONDS):
            self._fire("on_music_end")
        self.animations.tick(FRAME_SECONDS)
        self.clock.tick(FRAME_SECONDS)
        if update := self._hooks.get("update"):
            update.function(*[FRAME_SECONDS] * len(update.arguments))
        self._follow_size()
        # This is read before `draw`, so that the program's own "Game over" is always drawn.
        is_over = self._says_game_over()
        ends = is_over and not self._was_over
        self._was_over = is_over
        is_due = update or ends or self._needs_drawing or self.clock.fired or self.animations.fired
        self._needs_drawing = False
        if is_due and (draw := self._hooks.get("draw")):
            draw.function()
        self.has_ended |= ends

    def _says_game_over(self) -> bool:
        for name in GAME_OVER_NAMES:
            flag = self.globals.get(name)
            if flag and type(flag) in (bool, int):
                return True
        return False

    def _follow_size(self) -> None:
        """Give the screen the size of WIDTH and HEIGHT, which may change at any time."""
        variables = self.globals
        size = variables.get("WIDTH", DEFAULT_SIZE[0]), variables.get("HEIGHT", DEFAULT_SIZE[1])
        if size == self._size:
            return
        for name, side in zip(("WIDTH", "HEIGHT"), size, strict=True):
            if not _is_a_side(side):
                message = _("{name} must be a number from 1 to {most}, not {value}.")
                message = message.format(name=name, most=LONGEST_SIDE, value=repr(side)[:40])
                self._modules.blame_variable(name, message)
        self._size, self._needs_drawing = size, True
        self.context.size = int(size[0]), int(size[1])
        self.screen.resize(*self.context.size)

    def paint(self, canvas: Canvas) -> None:
        """Draw the screen as the last frame has left it."""
        self.enter()
        self.screen.paint(canvas)
        for place, seconds in self.clock.lost.items():
            if self.clock.t < seconds + WARNING_SECONDS:
                paint_warning(canvas, lost_timer(place))

    # Events

    def _fire(self, name: str, **offered: object) -> None:
        if hook := self._hooks.get(name):
            self._needs_drawing = True
            self._run(hook, **offered)

    def key_down(self, key: int, character: str | None = None) -> None:
        self.keyboard._pressed.add(key)
        mod = modifiers_held(self.keyboard)
        self._fire("on_key_down", key=key, mod=mod, unicode=character or character_of(key, mod))

    def key_up(self, key: int) -> None:
        self.keyboard._pressed.discard(key)
        self._fire("on_key_up", key=key, mod=modifiers_held(self.keyboard))

    def type(self, character: str) -> None:
        """Press and release a character's key, unless that key itself has just been given."""
        key = KEY_TYPING.get(character.lower(), keys.UNKNOWN)
        if not self.keyboard[key]:
            self.key_down(key, character)
            self.key_up(key)

    def place_mouse(self, pos: tuple[int, int]) -> None:
        self.pointer.pos = pos

    def mouse_move(self, pos: tuple[int, int]) -> None:
        (x, y), self.pointer.pos = self.pointer.pos, pos
        if pos != (x, y):
            rel = pos[0] - x, pos[1] - y
            self._fire("on_mouse_move", pos=pos, rel=rel, buttons=self.pointer.buttons.copy())

    def mouse_down(self, pos: tuple[int, int], button: int) -> None:
        self.mouse_move(pos)
        self.pointer.buttons.add(button)
        self._fire("on_mouse_down", pos=pos, button=button)

    def mouse_up(self, pos: tuple[int, int], button: int) -> None:
        self.mouse_move(pos)
        self.pointer.buttons.discard(button)
        self._fire("on_mouse_up", pos=pos, button=button)

    def assign(self, name: str, value: object) -> None:
        """Set one of the program's globals, as a test may."""
        self.globals[name] = value
