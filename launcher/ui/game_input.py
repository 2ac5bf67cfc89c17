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
from launcher.host.seat_keys import SeatKeys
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
    def __init__(self, round: Round, keys: SeatKeys) -> None:
        self.round, self.keys = round, keys
        self.pointer = GamePointer(round.game.size)
        if mouse := round.shared.mouse:  # where a resumed round has left it
            self.pointer.move_to(mouse.x, mouse.y)
            self.pointer.is_over = False
        self._place = self.pointer.place  # the last that the round was told
        self._wants_ups = round.game.mouse or overrides(round, "pointer_up")
        self.wants_pointer = self._wants_ups or overrides(round, "pointer")
        self.takes_text = overrides(round, "type")
        self._inputs: deque[AnyInput] = deque()
        self._held: dict[str, list[tuple[str, int]]] = {}  # key: its actions, each with a seat
        self._clicking: dict[str, tuple[MouseButton, int]] = {}  # the same for the pointer
        self._cursor: Point | None = None  # among the game's buttons, for keyboard and pad
        self._used: set[str] = set()  # the keys and mouse buttons that have done something

    def due(self, tick: int) -> deque[AnyInput]:
        while self._inputs and not self.round.awaits(self._inputs[0]):
            self._inputs.popleft()
        return self._inputs

    def is_for_game(self, key: str) -> bool:
        types = self.takes_text and (key == "Space" or len(key) == 1)
        return types or key in self._used or any(binding.uses(key) for binding in self.bindings)

    @property
    def bindings(self) -> list[Binding]:
        """Those of all the seats."""
        return self.keys.in_use(self.round.shared.turn)

    def has_used(self, pad: str) -> bool:
        return pad in self.keys.devices.values() or any(x.startswith(f"{pad}:") for x in self._used)

    def _speaker(self, key: str = "") -> int | None:
        return self.keys.speaker(key, self.round.shared.turn)

    # Keys

    def actions_of(self, key: str) -> list[str]:
        seat = self._speaker(key)
        own = [] if seat is None else self.keys.of(seat, self.round.shared.turn)
        return [binding.action for binding in own if binding.uses(key)]

    def key_down(self, key: str) -> bool:
        """Whether the key does anything in this game."""
        if self._speaker(key) is None:
            return False
        actions = self.actions_of(key)
        meaning = "Backspace" if menu_key(key) == "Escape" else menu_key(key)
        clicks = meaning in ("Enter", "Backspace") and not (actions and meaning == key)
        awaited = self.round.context.awaited_inputs
        if awaited and meaning == "Enter":
            self._cursor = None  # so that a second press clicks nothing
            self.hold(key, [awaited[0]])
        elif clicks and (button := self.cursor()):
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
        if (seat := self._speaker(key)) is None:
            return
        self._used.add(key)
        for action in actions:
            if not self._is_held(action, seat):
                self._inputs.append(Press(self.round.ticks, action, seat))
        self._held[key] = [(action, seat) for action in actions]

    def tell_time_held(self, key: str, seconds: float) -> None:
        """Press what the game asks for, since this key was already held in the countdown."""
        ticks, held_in_countdown = self.round.ticks, self.round.game.held_in_countdown
        for action, seat in self._held.get(key, []):
            if held_in_countdown and (extra := held_in_countdown(action, seconds)):
                self._inputs += [Press(ticks, extra, seat), Release(ticks, extra, seat)]

    def key_up(self, key: str) -> None:
        """Or a mouse button, such as "Mouse left"."""
        self.pointer.arrows.pop(key, None)
        if (click := self._clicking.pop(key, None)) and self._wants_ups:
            self._inputs.append(PointerUp(self.round.ticks, *self.pointer.exact_place, *click))
        for action, seat in self._held.pop(key, []):
            if not self._is_held(action, seat):
                self._inputs.append(Release(self.round.ticks, action, seat))

    def let_go(self) -> None:
        self._held.clear()
        self._clicking.clear()
        self.pointer.stop()

    def text(self, text: str) -> None:
        # A game that takes no text must not find what was typed over it in its record.
        if self.takes_text and (seat := self._speaker()) is not None:
            self._inputs += [
                Typed(self.round.ticks, one, seat) for one in text if one.isprintable()
            ]

    def _is_held(self, action: str, seat: int) -> bool:
        return any((action, seat) in actions for actions in self._held.values())

    # The pointer

    @property
    def mouse(self) -> Point | None:
        """For the view."""
        return self.pointer.exact_place if self.pointer.is_over or self._clicking else None

    @property
    def is_dragging(self) -> bool:
        return bool(self._clicking)

    def follow_pointer(self) -> None:
        is_new = self.round.game.mouse and self.round.running and self.pointer.place != self._place
        if is_new and (seat := self._speaker()) is not None:
            self._place = self.pointer.place
            self._inputs.append(Move(self.round.ticks, *self._place, seat))

    def click(self, key: str, button: MouseButton) -> None:
        """Where the pointer is."""
        if (seat := self._speaker(key)) is None:
            return
        self._cursor, (x, y) = None, self.pointer.exact_place
        if button != "middle" and (shape := button_at(self.round.frame(), x, y)):
            self._push(key, shape, secondary=button == "right")
        elif self.wants_pointer and all(button != one for one, _seat in self._clicking.values()):
            self._used.add(key)
            self._clicking[key] = button, seat
            self._inputs.append(Pointer(self.round.ticks, x, y, button, seat))

    def _steer(self, key: str) -> bool:
        """Whether the key moves the pointer, or clicks."""
        arrow = POINTER_ARROWS.get(key, menu_key(key))
        if key in ("Space", "Num5", *POINTER_ARROWS) and self.takes_text:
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
