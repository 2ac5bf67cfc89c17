"""Plays a round at random, through every way in which a player could."""

from collections import deque
from collections.abc import Callable, Sequence
from random import Random

from launcher.contract.drawing.geometry import Point
from launcher.contract.drawing.moment import SETTLED_SECONDS, Moment
from launcher.contract.drawing.shapes import Image, Shape
from launcher.contract.record import (
    BUTTONS,
    AnyInput,
    MouseButton,
    Move,
    Pointer,
    PointerUp,
    Press,
    Release,
    Typed,
)
from launcher.rounds.round import Round, overrides
from launcher.ui.game_buttons import button_at, buttons_of

TYPED = "abcdefghijklmnopqrstuvwxyz" * 2 + "EÉéœщ7 ?'"
DRAW_EVERY = 5  # moves
MOST_TARGETS = 100


class Monkey:
    """A source of inputs. A move is one of them, or letting some ticks pass."""

    def __init__(self, round: Round, random: Random, untried: list[str], most_moves: int) -> None:
        self.round, self.random, self.most_moves = round, random, most_moves
        self.untried = untried  # actions, shared with the rounds that follow
        self.actions = [action for part in round.spec.parts for action in part.controls]
        self.backwards: set[str] = set()  # the pictures that were drawn with a negative size
        self.moves = 0
        self._has_buttons = False  # whether it has seen any. If not, a press needs no new frame.
        self._drawn: Sequence[Shape] = []  # to aim at
        self._seat = 0  # whose move it is making
        self._dragging: tuple[MouseButton, int] | None = None  # with its seat
        self._inputs: deque[AnyInput] = deque()
        self._waits_until = 0  # a tick

    def is_waiting(self, tick: int) -> bool:
        return self.round.running and tick < self._waits_until

    def due(self, tick: int) -> deque[AnyInput]:
        while self.round.running and self.moves < self.most_moves:
            if self._inputs or self.is_waiting(tick):
                break
            self._move(tick)
            self._inputs = deque(filter(self.round.awaits, self._inputs))
        return self._inputs

    def _move(self, tick: int) -> None:
        round = self.round
        if self.moves % DRAW_EVERY == 0:
            self._look()
        self.moves += 1
        if len(round.seats) > 1:
            anyone = self.random.randrange(len(round.seats))
            self._seat = anyone if round.shared.turn is None else round.shared.turn
        moves: list[Callable[[int], object]] = []
        moves += [self._press, self._release] if self.actions or self._has_buttons else []
        moves += [self._wait] * 2 if round.model.ticks_per_second else []
        moves += [self._type] if overrides(round, "type") else []
        moves += [self._move_mouse] * 2 if round.game.mouse else []
        if round.game.mouse or overrides(round, "pointer_up"):
            moves.append(self._drag)
        elif overrides(round, "pointer"):
            moves.append(self._click)
        if moves:
            self.random.choice(moves)(tick)

    def _press(self, tick: int) -> None:
        choices = [self.untried.pop()] if self.untried else self.actions + self._button_actions()
        if not choices:
            return
        action = self.random.choice(choices)
        if action in self.actions:
            self._inputs += [Release(tick, action, self._seat), Press(tick, action, self._seat)]
        else:
            self._push_button(tick, action)

    def _button_actions(self) -> list[str]:
        """The actions of the buttons that a player can reach at this very moment."""
        buttons = buttons_of(self.round.frame()) if self._has_buttons else []
        pairs = [(button.action, button.secondary_action) for button in buttons]
        return [action for pair in pairs for action in pair if action]

    def _push_button(self, tick: int, action: str) -> None:
        """Press a button or, if it is down, only release it: that may take the button away."""
        is_down = action in self.round.seats[self._seat].held
        self._inputs.append((Release if is_down else Press)(tick, action, self._seat))

    def _release(self, tick: int) -> None:
        held = [(one.action, one.seat) for one in self.round.inputs[-8:] if hasattr(one, "action")]
        if held:
            self._inputs.append(Release(tick, *self.random.choice(held)))

    def _wait(self, tick: int) -> None:
        rate = self.round.model.ticks_per_second
        self._waits_until = tick + self.random.randint(1, max(2, min(20, int(rate / 4))))

    def _type(self, tick: int) -> None:
        self._inputs.append(Typed(tick, self.random.choice(TYPED), self._seat))

    def _click(self, tick: int) -> None:
        """Click somewhere. As in the window, a button there takes the click from the model."""
        mouse_button = self.random.choice([BUTTONS[0], *BUTTONS])
        x, y = self._somewhere()
        shape = None if mouse_button == "middle" else button_at(self.round.frame(), x, y)
        if shape is None:
            self._inputs.append(Pointer(tick, x, y, mouse_button, self._seat))
            self._dragging = mouse_button, self._seat
        elif action := shape.secondary_action if mouse_button == "right" else shape.action:
            self._push_button(tick, action)

    def _drag(self, tick: int) -> None:
        """Its start or its end. Other moves come between the two."""
        if self._dragging:
            self._inputs.append(PointerUp(tick, *self._somewhere(), *self._dragging))
            self._dragging = None
        else:
            self._click(tick)

    def _move_mouse(self, tick: int) -> None:
        x, y = self._somewhere()
        self._inputs.append(Move(tick, int(x), int(y), self._seat))

    def _somewhere(self) -> Point:
        """Often on something that is drawn, or at an edge."""
        width, height = self.round.game.size
        if self._drawn and self.random.random() < 0.5:
            for shape in self.random.sample(self._drawn, len(self._drawn)):
                x, y = shape.box_on_canvas.center
                if 0 <= x < width and 0 <= y < height:
                    return float(x), float(y)
        x, y = (
            float(self.random.choice([0, side - 0.01, self.random.uniform(0, side)]))
            for side in (width, height)
        )
        return x, y

    def _look(self) -> None:
        """In mid-motion and settled, with and without the pointer."""
        chance, (width, height) = Random(self.moves), self.round.game.size
        mouse = chance.choice([None, (chance.uniform(0, width), chance.uniform(0, height))])
        between, since = chance.choice([0, 0.5, 1]), chance.choice([0, 0.1, SETTLED_SECONDS])
        frame = self.round.frame(Moment(between, since, mouse, animations=between < 1))
        self._has_buttons |= bool(buttons_of(frame))
        self._drawn = frame.shapes[-MOST_TARGETS:]
        looks = {one.look for one in frame.shapes if isinstance(one, Image)}
        self.backwards |= {one.picture.name for one in looks if min(one.width, one.height) < 0}
