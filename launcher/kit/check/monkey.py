"""Plays a round at random, through every way in which a player could."""

from collections import deque
from collections.abc import Callable, Sequence
from random import Random

from launcher.contract.drawing.canvas import SETTLED_SECONDS, Canvas, Moment, depends_on_seat
from launcher.contract.drawing.geometry import Point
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
from launcher.ui.screens.round.game_buttons import button_at, buttons_of

TYPED = "abcdefghijklmnopqrstuvwxyz" * 2 + "EÉéœщ7 ?'"
MOVES_BETWEEN_FRAMES = 5
MOST_SEATS_DRAWN = 6  # at each move. With more seats, one other frame is drawn, by lot.
MOST_TARGETS = 100  # shapes to aim at
RECENT_INPUTS = 8  # among which it picks an action to release


class Monkey:
    """A source of random inputs for the runner. A move is an input, or letting some ticks pass."""

    def __init__(
        self,
        round: Round,
        random: Random,
        untried: list[str],
        most_moves: int,
        on_frame: Callable[[Canvas], None] = lambda _frame: None,
    ) -> None:
        self.round, self.random, self.most_moves = round, random, most_moves
        self.untried = untried  # actions to press first. The rounds that follow share this list.
        self.actions = [action for part in round.spec.parts for action in part.controls]
        self.negative_pictures: set[str] = set()  # those that were drawn with a negative size
        self.moves = 0
        self._on_frame = on_frame
        self._has_buttons = False  # until it has seen one, a press needs no new frame
        self._drawn: Sequence[Shape] = []  # the shapes to aim at
        self._seat = 0  # whose move it is making
        self._dragging: tuple[MouseButton, int] | None = None  # a held button, and its seat
        self._inputs: deque[AnyInput] = deque()
        self._waits_until = 0  # the tick at which it moves again

    def is_waiting(self, tick: int) -> bool:
        return self.round.running and tick < self._waits_until

    def due(self, tick: int) -> deque[AnyInput]:
        """Give the inputs for this tick, making moves until there is one or until it waits."""
        while self.round.running and self.moves < self.most_moves:
            if self._inputs or self.is_waiting(tick):
                break
            self._move(tick)
            self._inputs = deque(filter(self.round.awaits, self._inputs))
        return self._inputs

    def _move(self, tick: int) -> None:
        round = self.round
        if len(round.seats) > 1:
            anyone = self.random.randrange(len(round.seats))
            self._seat = anyone if round.shared.turn is None else round.shared.turn
        if self.moves % MOVES_BETWEEN_FRAMES == 0:
            self._draw_frame()
        self.moves += 1
        moves: list[Callable[[int], object]] = []
        if self.actions or self._has_buttons:
            moves += [self._press, self._release]
        if round.model.ticks_per_second:
            moves += [self._wait] * 2  # twice, to be chosen more often
        if overrides(round, "type"):
            moves.append(self._type)
        if round.game.mouse:
            moves += [self._move_mouse] * 2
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
        """List the actions of the buttons that a player can reach at this very moment."""
        buttons = buttons_of(self.round.frame(seat=self._seat)) if self._has_buttons else []
        pairs = [(button.action, button.secondary_action) for button in buttons]
        return [action for pair in pairs for action in pair if action]

    def _push_button(self, tick: int, action: str) -> None:
        """Press a button or, if it is down, only release it: that may take the button away."""
        is_down = action in self.round.seats[self._seat].held
        self._inputs.append((Release if is_down else Press)(tick, action, self._seat))

    def _release(self, tick: int) -> None:
        recent = self.round.inputs[-RECENT_INPUTS:]
        if with_action := [entry for entry in recent if isinstance(entry, Press | Release)]:
            chosen = self.random.choice(with_action)
            self._inputs.append(Release(tick, chosen.action, chosen.seat))

    def _wait(self, tick: int) -> None:
        """Let up to a quarter of a second pass, counted as 2 to 20 ticks."""
        most_ticks = max(2, min(20, int(self.round.model.ticks_per_second / 4)))
        self._waits_until = tick + self.random.randint(1, most_ticks)

    def _type(self, tick: int) -> None:
        self._inputs.append(Typed(tick, self.random.choice(TYPED), self._seat))

    def _click(self, tick: int) -> None:
        """Click somewhere. As in the window, a button there takes the click from the model."""
        mouse_button = self.random.choice([BUTTONS[0], *BUTTONS])
        x, y = self._pick_point()
        is_for_buttons = mouse_button != "middle"
        shape = button_at(self.round.frame(seat=self._seat), x, y) if is_for_buttons else None
        if shape is None:
            self._inputs.append(Pointer(tick, x, y, mouse_button, self._seat))
            self._dragging = mouse_button, self._seat
        elif action := shape.secondary_action if mouse_button == "right" else shape.action:
            self._push_button(tick, action)

    def _drag(self, tick: int) -> None:
        """Start a drag, or end the one under way. Other moves come between the two."""
        if self._dragging:
            self._inputs.append(PointerUp(tick, *self._pick_point(), *self._dragging))
            self._dragging = None
        else:
            self._click(tick)

    def _move_mouse(self, tick: int) -> None:
        x, y = self._pick_point()
        self._inputs.append(Move(tick, int(x), int(y), self._seat))

    def _pick_point(self) -> Point:
        """Pick a point of the canvas: often on something that is drawn, or at an edge."""
        width, height = self.round.size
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

    def _draw_frame(self) -> None:
        """Run the view, at times in mid-motion or with a pointer, and note what it has drawn."""
        chance = Random(self.moves)
        width, height = self.round.size
        mouse = chance.choice([None, (chance.uniform(0, width), chance.uniform(0, height))])
        between, since = chance.choice([0, 0.5, 1]), chance.choice([0, 0.1, SETTLED_SECONDS])
        looks = [look.name for look in self.round.game.looks]
        worn = chance.choice(looks) if looks else ""
        moment = Moment(between, since, mouse, animations=between < 1, look=worn)
        if chance.random() < 0.3:  # as on a phone, which is held either way
            upright = chance.random() < 0.7
            self._on_frame(self.round.frame(moment, seat=self._seat, upright=upright, touch=True))
        frame = self.round.frame(moment, seat=self._seat)
        self._on_frame(frame)
        if depends_on_seat(frame):
            viewers = [None, *self.round.seats]
            is_crowd = len(self.round.seats) > MOST_SEATS_DRAWN
            for viewer in [chance.choice(viewers)] if is_crowd else viewers:
                self._on_frame(self.round.frame(seat=viewer))
        self._has_buttons |= bool(buttons_of(frame))
        self._drawn = frame.shapes[-MOST_TARGETS:]
        for look in {shape.look for shape in frame.shapes if isinstance(shape, Image)}:
            if look.width < 0 or look.height < 0:
                self.negative_pictures.add(look.picture.name)
