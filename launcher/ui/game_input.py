"""Gives keys, pad buttons and clicks to a round as actions: a source for its runner."""

import math
from collections import deque

from launcher.contract.drawing.shapes import Box, Point, Shape
from launcher.contract.model import Model
from launcher.contract.record import AnyInput, MouseButton, Pointer, Press, Release, Typed
from launcher.host.bindings import Binding
from launcher.rounds.round import Round
from launcher.ui.focus import DIRECTIONS, menu_key, neighbour


class GameInput:
    def __init__(self, round: Round, bindings: list[Binding]) -> None:
        self.round, self.bindings = round, bindings
        self._inputs: deque[AnyInput] = deque()
        self._held: dict[str, list[str]] = {}  # key: the actions that it holds
        self._cursor: Point | None = None  # among the game's buttons, for keyboard and pad
        self._used: set[str] = set()  # the keys and mouse buttons that have done something

    def due(self, tick: int) -> deque[AnyInput]:
        return self._inputs

    def is_for_game(self, key: str) -> bool:
        types = key == "Space" and type(self.round.model).type is not Model.type
        return types or key in self._used or any(binding.uses(key) for binding in self.bindings)

    def key_down(self, key: str) -> bool:
        """Whether the key does anything in this game."""
        actions = [binding.action for binding in self.bindings if binding.uses(key)]
        meaning = "Backspace" if menu_key(key) == "Escape" else menu_key(key)
        clicks = meaning in ("Enter", "Backspace") and not (actions and meaning == key)
        if clicks and (button := self.cursor()):
            self._push(key, button, secondary=meaning == "Backspace")
        elif actions:
            self.hold(key, actions)
        elif meaning in (*DIRECTIONS, "Tab"):
            self._move_cursor(meaning)
        else:
            return False
        self._used.add(key)
        return True

    def hold(self, key: str, actions: list[str]) -> None:
        self.key_up(key)
        self._used.add(key)
        for action in actions:
            if not self._is_held(action):
                self._inputs.append(Press(self.round.ticks, action))
        self._held[key] = actions

    def key_up(self, key: str) -> None:
        for action in self._held.pop(key, []):
            if not self._is_held(action):
                self._inputs.append(Release(self.round.ticks, action))

    def let_go(self) -> None:
        self._held.clear()

    def text(self, text: str) -> None:
        # A game that takes no text must not find what was typed over it in its record.
        if type(self.round.model).type is not Model.type:
            self._inputs += [Typed(self.round.ticks, one) for one in text if one.isprintable()]

    def click(self, x: float, y: float, button: MouseButton) -> None:
        self._cursor = None
        under = [shape for shape in self._buttons().values() if shape.contains(x, y)]
        if under and button != "middle":
            self._push(f"Mouse {button}", under[-1], secondary=button == "right")
        elif type(self.round.model).pointer is not Model.pointer:
            self._used.add(f"Mouse {button}")
            self._inputs.append(Pointer(self.round.ticks, round(x, 2), round(y, 2), button))

    def cursor(self) -> Shape | None:
        """The button nearest to where the cursor was: the one under it may have gone."""
        if (point := self._cursor) is None:
            return None
        buttons = self._buttons().values()
        return min(buttons, key=lambda shape: math.dist(shape.box.center, point), default=None)

    def _move_cursor(self, key: str) -> None:
        boxes: dict[str, Box] = {name: shape.box for name, shape in self._buttons().items()}
        if current := self.cursor():
            name = next(name for name, box in boxes.items() if box == current.box)
            self._cursor = boxes[neighbour(boxes, name, key)].center
        elif boxes:
            self._cursor = next(iter(boxes.values())).center

    def _buttons(self) -> dict[str, Shape]:
        shapes = self.round.frame().shapes
        return {str(i): one for i, one in enumerate(shapes) if one.action or one.secondary_action}

    def _push(self, key: str, button: Shape, secondary: bool) -> None:
        if action := button.secondary_action if secondary else button.action:
            self.hold(key, [action])

    def _is_held(self, action: str) -> bool:
        return any(action in actions for actions in self._held.values())
