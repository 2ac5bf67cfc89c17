"""Gives keys, pad buttons and the mouse to a round as inputs: a source for its runner."""

from collections import deque

from launcher.contract.drawing.geometry import Point
from launcher.contract.drawing.shapes import Shape
from launcher.contract.keys import any_pad
from launcher.contract.record import (
    AnyInput,
    MouseButton,
    Move,
    Pointer,
    PointerUp,
    Press,
    Release,
    Typed,
)
from launcher.host.bindings import Binding
from launcher.rounds.round import Round, overrides
from launcher.ui.focus import DIRECTIONS, menu_key
from launcher.ui.game_buttons import button_at, nearest_button, next_place
from launcher.ui.game_pointer import GamePointer

# The number pad and the triggers are for a game that has taken the usual keys for itself.
POINTER_ARROWS = {"Num4": "Left", "Num6": "Right", "Num8": "Up", "Num2": "Down"}
POINTER_ARROWS |= {f"Num{arrow}": arrow for arrow in DIRECTIONS}
POINTER_CLICKS: dict[str, MouseButton] = {
    "Enter": "left",
    "Space": "left",
    "Num5": "left",
    "Pad:a": "left",
    "Pad:righttrigger": "left",
    "Backspace": "right",
    "Pad:b": "right",
    "Pad:lefttrigger": "right",
}


class GameInput:
    def __init__(self, round: Round, bindings: list[Binding]) -> None:
        self.round, self.bindings = round, bindings
        self.pointer = GamePointer(round.game.size)
        if mouse := round.table.mouse:  # where a resumed round has left it
            self.pointer.move_to(mouse.x, mouse.y)
            self.pointer.is_over = False
        self._place = self.pointer.place  # the last that the round was told
        self._wants_ups = round.game.mouse or overrides(round, "pointer_up")
        self.wants_pointer = self._wants_ups or overrides(round, "pointer")
        self._inputs: deque[AnyInput] = deque()
        self._held: dict[str, list[str]] = {}  # key: the actions that it holds
        self._clicking: dict[str, MouseButton] = {}  # key: the pointer's button that it holds
        self._cursor: Point | None = None  # among the game's buttons, for keyboard and pad
        self._used: set[str] = set()  # the keys and mouse buttons that have done something

    def due(self, tick: int) -> deque[AnyInput]:
        return self._inputs

    def is_for_game(self, key: str) -> bool:
        types = key == "Space" and overrides(self.round, "type")
        return types or key in self._used or any(binding.uses(key) for binding in self.bindings)

    # Keys

    def actions_of(self, key: str) -> list[str]:
        return [binding.action for binding in self.bindings if binding.uses(key)]

    def key_down(self, key: str) -> bool:
        """Whether the key does anything in this game."""
        actions = self.actions_of(key)
        meaning = "Backspace" if menu_key(key) == "Escape" else menu_key(key)
        clicks = meaning in ("Enter", "Backspace") and not (actions and meaning == key)
        if clicks and (button := self.cursor()):
            self._push(key, button, secondary=meaning == "Backspace")
        elif actions:
            self.hold(key, actions)
        elif self.wants_pointer and self._steer(key):
            pass
        elif meaning in (*DIRECTIONS, "Tab"):
            self._cursor = next_place(self.round.frame(), self._cursor, meaning)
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
        """Or a mouse button, such as "Mouse left"."""
        self.pointer.arrows.pop(key, None)
        if (button := self._clicking.pop(key, None)) and self._wants_ups:
            self._inputs.append(PointerUp(self.round.ticks, *self.pointer.exact_place, button))
        for action in self._held.pop(key, []):
            if not self._is_held(action):
                self._inputs.append(Release(self.round.ticks, action))

    def let_go(self) -> None:
        self._held.clear()
        self._clicking.clear()
        self.pointer.stop()

    def text(self, text: str) -> None:
        # A game that takes no text must not find what was typed over it in its record.
        if overrides(self.round, "type"):
            self._inputs += [Typed(self.round.ticks, one) for one in text if one.isprintable()]

    def _is_held(self, action: str) -> bool:
        return any(action in actions for actions in self._held.values())

    # The pointer

    @property
    def mouse(self) -> Point | None:
        """For the view."""
        return self.pointer.exact_place if self.pointer.is_over or self._clicking else None

    @property
    def is_dragging(self) -> bool:
        return bool(self._clicking)

    def follow_pointer(self) -> None:
        if self.round.game.mouse and self.round.running and self.pointer.place != self._place:
            self._place = self.pointer.place
            self._inputs.append(Move(self.round.ticks, *self._place))

    def click(self, key: str, button: MouseButton) -> None:
        """Where the pointer is."""
        self._cursor, (x, y) = None, self.pointer.exact_place
        if button != "middle" and (shape := button_at(self.round.frame(), x, y)):
            self._push(key, shape, secondary=button == "right")
        elif self.wants_pointer and button not in self._clicking.values():
            self._used.add(key)
            self._clicking[key] = button
            self._inputs.append(Pointer(self.round.ticks, x, y, button))

    def _steer(self, key: str) -> bool:
        """Whether the key moves the pointer, or clicks."""
        arrow = POINTER_ARROWS.get(key, menu_key(key))
        if key in ("Space", "Num5", *POINTER_ARROWS) and overrides(self.round, "type"):
            return False
        if arrow in DIRECTIONS:
            self._cursor, self.pointer.arrows[key] = None, arrow
        elif button := POINTER_CLICKS.get(any_pad(key)):
            self.click(key, button)
        return arrow in DIRECTIONS or any_pad(key) in POINTER_CLICKS

    # The game's own buttons

    def cursor(self) -> Shape | None:
        """The button nearest to where the cursor was: the one under it may have gone."""
        return self._cursor and nearest_button(self.round.frame(), self._cursor)

    def _push(self, key: str, button: Shape, secondary: bool) -> None:
        if action := button.secondary_action if secondary else button.action:
            self.hold(key, [action])
