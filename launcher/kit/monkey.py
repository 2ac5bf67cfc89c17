"""Plays a round at random, through every way in which a player could."""

import time
from random import Random

from launcher.contract.model import Model
from launcher.host.round import Round

TYPED = "abcdefghijklmnopqrstuvwxyz" * 2 + "EÉéœщ7 ?'"
DRAW_EVERY = 5  # steps


class Monkey:
    def __init__(self, round: Round, random: Random, untried: list[str]) -> None:
        self.round, self.random = round, random
        self.untried = untried  # actions, shared with the rounds that follow
        self.actions = [action for part in round.lineup.parts for action in part.controls]
        self.buttons: list[str] = []
        self.sounds: set[str] = set()
        self.tick_seconds: list[float] = []
        self.steps = 0
        round.resume()

    def step(self) -> None:
        if self.steps % DRAW_EVERY == 0:
            shapes = self.round.frame().shapes
            self.buttons = [a for s in shapes for a in (s.action, s.secondary_action) if a]
        self.steps += 1
        model = type(self.round.model)
        moves = [self._press, self._release] if self.actions or self.buttons else []
        moves += [self._tick] * 2 if self.round.model.ticks_per_second else []
        moves += [self._type] if model.type is not Model.type else []
        moves += [self._click] if model.pointer is not Model.pointer else []
        if moves:
            self.random.choice(moves)()
        self.sounds.update(self.round.sounds)

    def _press(self) -> None:
        action = (
            self.untried.pop() if self.untried else self.random.choice(self.actions + self.buttons)
        )
        self.round.release(action)
        self.round.press(action)

    def _release(self) -> None:
        held = [entry.action for entry in self.round.inputs[-8:] if hasattr(entry, "action")]
        if held:
            self.round.release(self.random.choice(held))

    def _tick(self) -> None:
        rate = self.round.model.ticks_per_second
        for _tick in range(self.random.randint(1, max(2, min(20, int(rate / 4))))):
            if self.round.running:
                began = time.perf_counter()
                self.round.tick()
                self.tick_seconds.append(time.perf_counter() - began)

    def _type(self) -> None:
        self.round.type(self.random.choice(TYPED))

    def _click(self) -> None:
        x, y = (
            self.random.choice([0, side - 0.01, self.random.uniform(0, side)])
            for side in self.round.game.size
        )
        self.round.pointer(x, y, self.random.choice(["left", "left", "right", "middle"]))
