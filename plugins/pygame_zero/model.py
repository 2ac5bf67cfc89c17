"""A Pygame Zero program as a Borne model, with its view and its picture for the menu."""

import io
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from launcher import Canvas, Context, Model

from .built_ins.keys import KEY_NAMED, mouse
from .program import Program
from .reading.controls import WHEEL, Controls
from .timeline import FRAMES_PER_SECOND

PREVIEW_FRAMES = 3  # no more, since the menu waits for them
HIGHEST_SCORE = 2**53  # what a page's numbers still hold exactly


class Script(Model):
    """One run of a program. Its globals are attributes, as in `play.model.alien.x`.

    A global whose name a model has too, such as `tick`, is in `play.model.globals`.
    """

    ticks_per_second = FRAMES_PER_SECOND

    def __init__(self, context: Context, main: Path, hidden: Sequence[str] = ()) -> None:
        context.hidden_actions.update(hidden)
        random_state = context.random.getstate()

        def start(context: Context) -> Program:
            context.random.setstate(random_state)
            return Program(main, context)

        @cache
        def opening() -> Program:
            """Run a first frame aside, to have a picture before the round has begun."""
            with _silence():
                program = start(Context(Random(), context.settings, context.setup))
                program.tick()
            return program

        # Set like this, since any other assignment goes to the program's globals.
        vars(self).update(context=context, _start=start, _opening=opening, _ticks=0, _journal=[])
        vars(self).update(_program=start(context))

    @property
    def globals(self) -> dict[str, Any]:
        program: Program = self._program
        program.enter()  # whoever asks may go on to move an actor, or call a function
        return program.globals

    @property
    def score(self) -> int:  # type: ignore[override]
        """The program's `score`, without its decimals. It is 0 unless that is a number."""
        score = self._program.globals.get("score")
        if not isinstance(score, int | float) or not -math.inf < score < math.inf:
            return 0
        return max(-HIGHEST_SCORE, min(int(score), HIGHEST_SCORE))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or "_program" not in vars(self) or name not in self.globals:
            raise AttributeError(f"the program has no global {name!r}", name=name, obj=self)
        return self.globals[name]

    def __setattr__(self, name: str, value: object) -> None:
        if name in ("over", "won", "_ticks"):
            vars(self)[name] = value
        else:
            self._give("assign", name, value)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.globals]

    def press(self, action: str) -> None:
        if action in KEY_NAMED:
            self._give("key_down", KEY_NAMED[action])

    def release(self, action: str) -> None:
        if action in KEY_NAMED:
            self._give("key_up", KEY_NAMED[action])

    def tick(self) -> None:
        self._ticks += 1
        self._program.tick()
        self._end_with_the_program()

    def _give(self, method: str, *arguments: object) -> None:
        """Call one of the program's methods for an input, and note it for `Round.copy()`."""
        self._journal.append((self._ticks, method, arguments))
        getattr(self._program, method)(*arguments)
        self._end_with_the_program()

    def _end_with_the_program(self) -> None:
        if self._program.has_ended:
            self.end(won=self._program.globals.get("won") is True)

    def __deepcopy__(self, copies: dict[int, Any]) -> "Script":
        """Copy it for `Round.copy()`, by running the program again with the same inputs.

        Its functions and classes hold on to their globals, so they cannot be copied.
        """
        context: Context = copies[id(self.context)]
        sounds = list(context.sounds)
        with _silence():
            program = self._start(context)
            for ticks, method, arguments in self._journal:
                program.run_until(ticks)
                getattr(program, method)(*deepcopy(arguments))
            program.run_until(self._ticks)
        context.sounds.clear()
        context.sounds.extend(sounds)
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), context=context, _program=program, _journal=[*self._journal])
        return twin


class Clicking(Script):
    """A program that takes clicks. The launcher offers a pointer to a model with these methods."""

    def pointer(self, x: float, y: float, button: str) -> None:
        self._give("mouse_down", self._position(x, y), mouse[button.upper()])

    def pointer_up(self, x: float, y: float, button: str) -> None:
        self._give("mouse_up", self._position(x, y), mouse[button.upper()])

    def _position(self, x: float, y: float) -> tuple[int, int]:
        """Give the pixel at a point of the canvas, whose y goes up."""
        width, height = self.context.size
        return max(0, min(int(x), width - 1)), max(0, min(int(height - y), height - 1))


class Following(Clicking):
    """A program that also follows the mouse's moves, once in each frame."""

    def __init__(self, context: Context, main: Path, hidden: Sequence[str] = ()) -> None:
        super().__init__(context, main, hidden)
        self._give("place_mouse", self._position(context.mouse.x, context.mouse.y))

    def press(self, action: str) -> None:
        if action in WHEEL:  # a step of the wheel is a click
            self.pointer(self.context.mouse.x, self.context.mouse.y, action)
            self.pointer_up(self.context.mouse.x, self.context.mouse.y, action)
        else:
            super().press(action)

    def tick(self) -> None:
        position = self._position(self.context.mouse.x, self.context.mouse.y)
        if position != self._program.pointer.pos:
            self._give("mouse_move", position)
        super().tick()


class Typing(Script):
    """A program that takes text. A touch screen offers its keyboard to a model with this method."""

    def type(self, character: str) -> None:
        self._give("type", character)


def class_for(controls: Controls) -> type[Script]:
    """Give a class with the methods for just the inputs that a program takes."""
    base = Following if controls.follows_mouse else Clicking if controls.clicks else Script
    if not controls.types:
        return base
    return Typing if base is Script else type("Typing", (Typing, base), {})


def view(model: Script, canvas: Canvas) -> None:
    program: Program = model._program if model._ticks else model._opening()
    program.paint(canvas)


def preview(new_model: Callable[[Context], Script], context: Context) -> Script:
    """Run a program for a few frames, for the menu."""
    with _silence():
        model = new_model(context)
        for _frame in range(PREVIEW_FRAMES):
            model.tick()
    return model


@contextmanager
def _silence() -> Iterator[None]:
    """Drop what a program prints, and the clock's warnings, in a run that nobody plays."""
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        yield
