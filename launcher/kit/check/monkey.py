"""Plays a round at random, through every way in which a player could."""

from collections import deque
from random import Random

from launcher.contract.model import Model
from launcher.contract.record import BUTTONS, AnyInput, Pointer, Press, Release, Typed
from launcher.rounds.round import Round

TYPED = "abcdefghijklmnopqrstuvwxyz" * 2 + "EÉéœщ7 ?'"
DRAW_EVERY = 5  # moves


class Monkey:
    """A source of inputs. A move is one of them, or letting some ticks pass."""

    def __init__(self, round: Round, random: Random, untried: list[str], most_moves: int) -> None:
        self.round, self.random, self.most_moves = round, random, most_moves
        self.untried = untried  # actions, shared with the rounds that follow
        self.actions = [action for part in round.lineup.parts for action in part.controls]
        self.buttons: list[str] = []
        self.moves = 0
        self._inputs: deque[AnyInput] = deque()
        self._waits_until = 0  # a tick

    def is_waiting(self, tick: int) -> bool:
        return self.round.running and tick < self._waits_until

    def due(self, tick: int) -> deque[AnyInput]:
        while self.round.running and self.moves < self.most_moves:
            if self._inputs or self.is_waiting(tick):
                break
            self._move(tick)
        return self._inputs

    def _move(self, tick: int) -> None:
        if self.moves % DRAW_EVERY == 0:
            shapes = self.round.frame().shapes
            self.buttons = [a for s in shapes for a in (s.action, s.secondary_action) if a]
        self.moves += 1
        model = type(self.round.model)
        moves = [self._press, self._release] if self.actions or self.buttons else []
        moves += [self._wait] * 2 if self.round.model.ticks_per_second else []
        moves += [self._type] if model.type is not Model.type else []
        moves += [self._click] if model.pointer is not Model.pointer else []
        if moves:
            self.random.choice(moves)(tick)

    def _press(self, tick: int) -> None:
        action = (
            self.untried.pop() if self.untried else self.random.choice(self.actions + self.buttons)
        )
        self._inputs += [Release(tick, action), Press(tick, action)]

    def _release(self, tick: int) -> None:
        held = [entry.action for entry in self.round.inputs[-8:] if hasattr(entry, "action")]
        if held:
            self._inputs.append(Release(tick, self.random.choice(held)))

    def _wait(self, tick: int) -> None:
        rate = self.round.model.ticks_per_second
        self._waits_until = tick + self.random.randint(1, max(2, min(20, int(rate / 4))))

    def _type(self, tick: int) -> None:
        self._inputs.append(Typed(tick, self.random.choice(TYPED)))

    def _click(self, tick: int) -> None:
        x, y = (
            float(self.random.choice([0, side - 0.01, self.random.uniform(0, side)]))
            for side in self.round.game.size
        )
        self._inputs.append(Pointer(tick, x, y, self.random.choice([BUTTONS[0], *BUTTONS])))
