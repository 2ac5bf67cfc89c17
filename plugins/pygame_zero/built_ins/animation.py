"""`animate`: attributes that move to new values by themselves."""

from collections.abc import Callable
from math import pi, sin
from typing import Any

from launcher import _

from ..errors import ScriptError, call_back, with_suggestion

# A tween turns the share of the time that has passed into the share of the way that is done.
Tween = Callable[[float], float]

# A bouncing ball makes four arcs. Each has an end and a top, in 2.75ths of the time, and a height.
ARCS = ((1, 0, 0), (2, 1.5, 0.75), (2.5, 2.25, 0.9375), (2.75, 2.625, 0.984375))


def _bounce(time: float) -> float:
    _end, top, height = next((arc for arc in ARCS if time < arc[0] / 2.75), ARCS[-1])
    from_top = time - top / 2.75
    return 2.75**2 * from_top * from_top + height


def _spring(period: float) -> Tween:
    """Make a tween that overshoots, and swings less and less around its goal."""

    def tween(time: float) -> float:
        swing = sin((time - period / 4) * (2 * pi) / period)
        return 1.0 if time == 1 else 2 ** (-10 * time) * swing + 1

    return tween


def _backwards(tween: Tween) -> Tween:
    return lambda time: 1 - tween(1 - time)


def _at_both_ends(tween: Tween) -> Tween:
    """Make a tween that plays another backwards for half the time, then forwards."""
    start = _backwards(tween)
    return lambda time: start(time * 2) / 2 if time < 0.5 else tween(time * 2 - 1) / 2 + 0.5


def _decelerate(time: float) -> float:
    return time * (2 - time)


TWEENS: dict[str, Tween] = {
    "linear": lambda time: time,
    "accelerate": lambda time: time * time,
    "decelerate": _decelerate,
    "accel_decel": lambda time: (
        2 * time * time if time < 0.5 else _decelerate(time * 2 - 1) / 2 + 0.5
    ),
    "in_elastic": _backwards(_spring(0.3)),
    "out_elastic": _spring(0.3),
    "in_out_elastic": _at_both_ends(_spring(0.45)),
    "bounce_end": _bounce,
    "bounce_start": _backwards(_bounce),
    "bounce_start_end": _at_both_ends(_bounce),
}


def _between(start: Any, end: Any, share: float) -> Any:
    """Give the value at a share of the way: a number, or a tuple or list of numbers."""
    if isinstance(start, tuple | list):
        values = [one + (other - one) * share for one, other in zip(start, end, strict=False)]
        return values if isinstance(start, list) else tuple(values)
    return start + (end - start) * share


class Animation:
    """Moves some attributes of an object to their targets, in `duration` seconds."""

    def __init__(
        self,
        object: Any,
        tween: str = "linear",
        duration: float = 1,
        on_finished: Callable[[], object] | None = None,
        **targets: Any,
    ) -> None:
        if tween not in TWEENS:
            message = _("There is no tween “{name}”.").format(name=tween)
            raise ScriptError(with_suggestion(message, str(tween), TWEENS))
        if on_finished is not None and not callable(on_finished):
            raise ScriptError(_("on_finished needs a function: write its name without ()."))
        self.object = object
        self.function = TWEENS[tween]
        self.duration = duration + 0  # what is no number fails here, at the program's line
        self.on_finished = on_finished
        self.targets = targets
        self.initial = {name: self._start_of(name) for name in targets}
        self.t = 0.0
        self.running = True

    def _start_of(self, name: str) -> Any:
        """Read an attribute, and check now that it can move: later, no line would be at fault."""
        if not hasattr(self.object, name):
            message = _("There is no attribute “{name}” to animate.").format(name=name)
            known = [*dir(self.object), "duration", "tween", "on_finished"]
            raise ScriptError(with_suggestion(message, name, known))
        start = getattr(self.object, name)
        try:
            _between(start, self.targets[name], 0.0)
        except TypeError:
            message = _("“{name}” cannot be animated from {start} to {end}.")
            end = self.targets[name]
            raise ScriptError(message.format(name=name, start=repr(start), end=repr(end))) from None
        return start

    def update(self, dt: float) -> None:
        """Move on by `dt` seconds. The animation ends once its time is passed, not reached."""
        self.t += dt
        if self.t > self.duration:
            self.stop(complete=True)
            if self.on_finished is not None:
                call_back(self.on_finished)
            return
        share = self.function(self.t / self.duration)
        for name, target in list(self.targets.items()):
            setattr(self.object, name, _between(self.initial[name], target, share))

    def stop(self, complete: bool = False) -> None:
        """Stop where it is, or at the targets if `complete`. `on_finished` is not called."""
        if self.running and complete:
            for name, target in self.targets.items():
                setattr(self.object, name, target)
        self.running = False


class Animations:
    """The animations of one round, in the order in which they started."""

    def __init__(self) -> None:
        self.playing: list[Animation] = []
        self.fired = False  # whether the last tick moved anything

    def animate(self, object: Any, *arguments: Any, **targets: Any) -> Animation:
        """Start an `Animation`. It takes its attributes over from earlier ones."""
        animation = Animation(object, *arguments, **targets)
        for earlier in self.playing:
            if earlier.object is animation.object:
                for name in animation.targets:
                    if name in earlier.targets:
                        del earlier.targets[name]
                        earlier.running = earlier.running and bool(earlier.targets)
        self.playing.append(animation)
        return animation

    def tick(self, dt: float) -> None:
        self.fired = False
        if not self.playing:
            return
        for animation in list(self.playing):  # those that start meanwhile wait for the next tick
            if animation.running:
                self.fired = True
                animation.update(dt)
        self.playing = [animation for animation in self.playing if animation.running]
