"""Gives keys, pad buttons and the mouse to a round as inputs: a source for its runner."""

from collections import deque

from launcher.contract.drawing.geometry import Point
from launcher.contract.drawing.shapes import Shape
from launcher.contract.keys import WHEEL, any_pad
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
from launcher.host.seat_keys import SeatKeys
from launcher.rounds.round import Round, overrides
from launcher.ui.screens.round.game_buttons import button_at, nearest_button, next_button_center
from launcher.ui.screens.round.game_pointer import Click, GamePointer
from launcher.ui.screens.round.stage import Area
from launcher.ui.toolkit.focus import DIRECTIONS, menu_key

MOUSE = "Mouse left"  # a mouse button has a name, as a key does
# The number pad and the triggers are for a game that has taken the usual keys for itself.
NUMBER_PAD_ARROWS = {"Num4": "Left", "Num6": "Right", "Num8": "Up", "Num2": "Down"}
NUMBER_PAD_ARROWS |= {f"Num{arrow}": arrow for arrow in DIRECTIONS}
CLICK_KEYS: dict[str, MouseButton] = {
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
    """Finds the seat and the meaning of each key, and queues the inputs until the runner asks."""

    def __init__(self, round: Round, keys: SeatKeys, area: Area) -> None:
        self.round, self.keys, self.area = round, keys, area
        game = round.game
        self.wants_pointer_up = game.mouse or overrides(round, "pointer_up")
        self.wants_pointer = self.wants_pointer_up or overrides(round, "pointer")
        self.takes_text = overrides(round, "type")
        self._shared_pointer = GamePointer(area, round.shared.mouse)
        self._seat_pointers = [
            GamePointer(area, seat.mouse if game.mouse else None, seat.number)
            for seat in round.seats
        ]
        self._inputs: deque[AnyInput] = deque()
        self._held: dict[str, list[tuple[str, int]]] = {}  # by key, each action and its seat
        self._selection: Point | None = None  # where the arrows have got to among the buttons
        self._used: set[str] = set()  # the keys and mouse buttons that have done something

    def due(self, tick: int) -> deque[AnyInput]:
        """Give the runner the queue, after dropping what the round does not take now."""
        while self._inputs and not self.round.awaits(self._inputs[0]):
            self._inputs.popleft()
        return self._inputs

    # Whose key it is

    @property
    def turn(self) -> int | None:
        """The seat that may move, or None if all play at once."""
        return self.round.shared.turn

    @property
    def has_seat_pointers(self) -> bool:
        """Whether each seat has a pointer of its own: several people point at the same time."""
        return self.wants_pointer and self.turn is None and len(self.keys.devices) > 1

    @property
    def active_people(self) -> list[int]:
        """The seats of the people who play now: all of them, or one of those who take turns."""
        people = list(self.keys.devices)
        if self.turn is None:
            return people
        return [self.turn] if self.turn in people else people[:1]

    @property
    def is_untouched(self) -> bool:
        """Whether nobody has used a key or a click yet."""
        return not self._used

    def _seat_of(self, key: str) -> int | None:
        """Give the seat that a key speaks for now, or None if nobody may use it."""
        owner = self.keys.owner_of_key_set(key) if self.has_seat_pointers else None
        return self.keys.seat_of(key, self.turn) if owner is None else owner

    def keys_in_use(self) -> set[str]:
        """Give the keys of every seat: for its actions, and for its own pointer."""
        keys = {key for binding in self.keys.all_bindings(self.turn) for key in binding.keys}
        if self.has_seat_pointers:
            for pointer_keys in self.keys.pointer_keys.values():
                keys.update(*pointer_keys.values())
        return keys

    def is_for_game(self, key: str) -> bool:
        is_typed = self.takes_text and (key == "Space" or len(key) == 1)
        is_bound = any(binding.uses(key) for binding in self.keys.all_bindings(self.turn))
        return is_typed or is_bound or key in self._used

    def has_used(self, pad: str) -> bool:
        """Whether a seat has this pad, or someone has played with it."""
        was_pressed = any(key.startswith(f"{pad}:") for key in self._used)
        return was_pressed or pad in self.keys.devices.values()

    # Keys

    def actions_of(self, key: str) -> list[str]:
        seat = self._seat_of(key)
        bindings = [] if seat is None else self.keys.bindings_for(seat, self.turn)
        return [binding.action for binding in bindings if binding.uses(key)]

    def key_down(self, key: str) -> bool:
        """Do the first thing that the key can do in this game. Gives whether there was one."""
        seat = self._seat_of(key)
        if seat is None:
            return False
        actions = self.actions_of(key)
        meaning = "Backspace" if menu_key(key) == "Escape" else menu_key(key)
        # Enter and Backspace yield to the game's own actions, but a pad's A and B do not.
        yields_to_action = bool(actions) and meaning == key
        presses_button = meaning in ("Enter", "Backspace") and not yields_to_action
        button = self.selected_button() if presses_button else None
        if button and actions and meaning == "Backspace" and not button.secondary_action:
            button = None  # B has nothing to do on it, so it is the game's
        awaited = self.round.context.awaited_inputs
        if awaited and meaning == "Enter":
            self._selection = None  # so that a second Enter presses no button
            self.hold(key, [awaited[0]])
        elif button:
            self._press_button(key, button, secondary=meaning == "Backspace")
        elif actions:
            self.hold(key, actions)
        elif pointer_key := self._as_pointer_key(key, seat):
            self._steer_or_click(key, pointer_key, seat)
        elif meaning in (*DIRECTIONS, "Tab"):
            self._selection = next_button_center(self.area.frame(), self._selection, meaning)
        else:
            return False
        self._used.add(key)
        return True

    def hold(self, key: str, actions: list[str]) -> None:
        """Press these actions, and release them when the key goes up."""
        self.key_up(key)
        if (seat := self._seat_of(key)) is None:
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
        """Release what a key or a mouse button holds: its actions, its click or its direction."""
        ticks = self.round.ticks
        for pointer in self._all_pointers():
            pointer.arrows.pop(key, None)
            click = pointer.clicks.pop(key, None)
            if click and self.wants_pointer_up:
                x, y = pointer.exact_position
                self._inputs.append(PointerUp(ticks, x, y, click.button, click.seat))
        for action, seat in self._held.pop(key, []):
            if not self._is_held(action, seat):
                self._inputs.append(Release(ticks, action, seat))

    def scroll(self, direction: int) -> None:
        """Tap the key that stands for this turn of the wheel."""
        key = WHEEL[direction]
        self.hold(key, self.actions_of(key))
        self.key_up(key)

    def release_all(self) -> None:
        """Release all that is held, in a round that goes on. A drag ends where it began."""
        for pointer in self._all_pointers():
            if self.wants_pointer_up:
                for button, seat, start in pointer.clicks.values():
                    self._inputs.append(PointerUp(self.round.ticks, *start, button, seat))
                    pointer.reported_position = start
            pointer.let_go()
        for key in list(self._held):
            self.key_up(key)

    def let_go(self) -> None:
        """Forget all that is held. The round releases it by itself when it pauses."""
        self._held.clear()
        for pointer in self._all_pointers():
            pointer.let_go()

    def text(self, text: str) -> None:
        # A game that takes no text must not find what was typed over it in its record.
        if self.takes_text and (seat := self.keys.seat_of("", self.turn)) is not None:
            for character in filter(str.isprintable, text):
                self._inputs.append(Typed(self.round.ticks, character, seat))

    def _is_held(self, action: str, seat: int) -> bool:
        return any((action, seat) in actions for actions in self._held.values())

    # Pointers

    def _all_pointers(self) -> list[GamePointer]:
        return [self._shared_pointer, *self._seat_pointers]

    def _pointer_of(self, seat: int | None) -> GamePointer:
        if self.has_seat_pointers and seat is not None:
            return self._seat_pointers[seat]
        return self._shared_pointer

    def pointers_in_use(self) -> list[GamePointer]:
        if self.has_seat_pointers:
            return [self._seat_pointers[seat] for seat in self.keys.devices]
        return [self._shared_pointer]

    @property
    def mouse_pointer(self) -> GamePointer:
        """The pointer that the mouse moves."""
        return self._pointer_of(self.keys.mouse_seat)

    def move_mouse(self, x: float, y: float) -> None:
        self.mouse_pointer.move_to(x, y)
        self._report_move(self.mouse_pointer)

    def aim(self, x: float, y: float, pad: str) -> None:
        """Steer a pointer with a pad's right stick."""
        if self.wants_pointer:
            self._pointer_of(self.keys.seat_of(f"{pad}:rightstick", self.turn)).stick = x, y

    def move_pointers(self, now: float) -> None:
        """Move the pointers that keys or sticks are steering."""
        for pointer in self.pointers_in_use():
            pointer.advance(now)
            self._report_move(pointer)

    def _report_move(self, pointer: GamePointer) -> None:
        """Tell the round where a pointer has gone, if its game follows the mouse."""
        has_moved = pointer.position != pointer.reported_position
        if not (has_moved and self.round.game.mouse and self.round.running):
            return
        seat = self._seat_of(MOUSE) if pointer.seat is None else pointer.seat
        if seat is not None:
            pointer.reported_position = pointer.position
            self._inputs.append(Move(self.round.ticks, *pointer.position, seat))

    def click(self, key: str, button: MouseButton) -> None:
        """Click where the pointer of this key's seat is: on a button, or else on the canvas."""
        if (seat := self._seat_of(key)) is None:
            return
        self._selection = None
        pointer = self._pointer_of(seat)
        x, y = pointer.exact_position
        if button != "middle" and (shape := button_at(self.area.frame(), x, y)):
            self._press_button(key, shape, secondary=button == "right")
        elif self.wants_pointer and not pointer.holds(button):
            self._used.add(key)
            pointer.clicks[key] = Click(button, seat, (x, y))
            self._inputs.append(Pointer(self.round.ticks, x, y, button, seat))

    def _as_pointer_key(self, key: str, seat: int) -> str | None:
        """Give the arrow, or the one of CLICK_KEYS, that a key stands for. None if neither."""
        is_typed = len(key) == 1 or key in ("Space", "Num5", *NUMBER_PAD_ARROWS)
        if not self.wants_pointer or (self.takes_text and is_typed):
            return None
        if self.has_seat_pointers:
            for usual_key, own_keys in self.keys.pointer_keys.get(seat, {}).items():
                if key in own_keys:
                    return usual_key
        if (arrow := NUMBER_PAD_ARROWS.get(key, menu_key(key))) in DIRECTIONS:
            return arrow
        return any_pad(key) if any_pad(key) in CLICK_KEYS else None

    def _steer_or_click(self, key: str, pointer_key: str, seat: int) -> None:
        if pointer_key in DIRECTIONS:
            self._selection = None
            self._pointer_of(seat).arrows[key] = pointer_key
        else:
            self.click(key, CLICK_KEYS[pointer_key])

    # The game's own buttons

    def selected_button(self) -> Shape | None:
        """Give the button that the arrows have led to or, if it has gone, the nearest one."""
        return self._selection and nearest_button(self.area.frame(), self._selection)

    def _press_button(self, key: str, button: Shape, secondary: bool) -> None:
        action = button.secondary_action if secondary else button.action
        if action:
            self.hold(key, [action])
