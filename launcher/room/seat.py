"""A visitor's seat: it turns their keys, pointer and typing into that seat's inputs."""

from copy import copy

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.geometry import Box, Point
from launcher.contract.keys import same_key
from launcher.host.bindings import default_bindings, pause_keys
from launcher.host.seat_keys import SeatKeys
from launcher.room.frames import Frames, SharedFrame
from launcher.room.messages import Control, Screen
from launcher.rounds.round import Round
from launcher.ui import events
from launcher.ui.screens.round.game_input import GameInput
from launcher.ui.screens.round.game_touch import touch_of
from launcher.ui.screens.round.overlays import draw_pointers
from launcher.ui.screens.round.stage import stands_upright
from launcher.ui.toolkit.focus import menu_key
from launcher.ui.toolkit.layout import Inset, Viewport
from launcher.ui.toolkit.widgets import Ui

MOST_KEYS_DOWN = 32


def is_upright(round: Round, screen: Screen) -> bool:
    return stands_upright(round, Box(0, 0, screen.width, screen.height))


class SeatArea:
    """The canvas that a visitor points at: their seat's frame, as their screen shows it."""

    def __init__(self, round: Round, seat: int, frames: Frames, screen: Screen) -> None:
        self._round, self._seat, self._frames, self.screen = round, seat, frames, screen

    @property
    def size(self) -> tuple[int, int]:
        round = self._round
        return round.upright_size if is_upright(round, self.screen) else round.size

    def frame(self) -> Canvas:
        upright = is_upright(self._round, self.screen)
        return self._frames.get(self._seat, upright, self.screen.touch, None).canvas

    def on_canvas(self, x: float, y: float) -> Point:
        return x, y  # the page has already converted it


class VisitorSeat:
    """The controls of one seat, with the game's default keys.

    A visitor names keys and points, never a seat or an action. So they can only press this seat's
    controls, and the buttons of the frame that is drawn for it.
    """

    def __init__(self, round: Round, number: int, frames: Frames, screen: Screen) -> None:
        self.round, self.number, self.area = round, number, SeatArea(round, number, frames, screen)
        keys = SeatKeys({number: default_bindings(round.spec.parts)}, {number: "arrows"})
        self.input = GameInput(round, keys, self.area)
        self._bound, self._pause_keys = self.input.keys_in_use(), pause_keys(round.game)
        self._keys_down: dict[tuple[str, ...], str] = {}  # each one's names, and the chosen one
        self._key_was_used = False
        self._touch = events.Touch()
        self._touch_facts: object = None  # all that it was made from

    @property
    def mouse(self) -> Point | None:
        return self.input.mouse_pointer.position_for_view if self.round.running else None

    @property
    def is_steering(self) -> bool:
        """Whether keys or a stick are moving the pointer."""
        return self.input.wants_pointer and self.input.mouse_pointer.is_moving

    # Events

    def is_pause_key(self, names: tuple[str, ...]) -> bool:
        return any(same_key(name, key) for name in names for key in self._pause_keys)

    def handle(self, event: Control) -> None:
        """Queue the inputs that an event stands for."""
        input, is_running = self.input, self.round.running
        match event:
            case events.KeyDown(names):
                self._key_down(names)
            case events.KeyUp(names):
                self._key_was_used = False
                input.key_up(self._keys_down.pop(names, names[0]))
            # A key that has done something must not also type its character.
            case events.Typing(text) if is_running and not self._key_was_used:
                input.text(text)
            case events.MouseMove(x, y):
                input.move_mouse(x, y)
            case events.MouseDown(x, y, button):
                input.move_mouse(x, y)
                if is_running and input.mouse_pointer.is_on_canvas:
                    input.click(f"Mouse {button}", button)
            case events.MouseUp(button):
                input.key_up(f"Mouse {button}")
            case events.MouseLeave():
                input.mouse_pointer.is_on_canvas = False
            case events.Scroll(direction) if is_running:
                input.scroll(direction)
            case events.Aim(x, y, pad) if is_running:
                input.aim(x, y, pad)
            case events.FocusLost():
                self._release_all()

    def _key_down(self, names: tuple[str, ...]) -> None:
        if names in self._keys_down or len(self._keys_down) >= MOST_KEYS_DOWN:
            return
        key = self._keys_down[names] = next(
            (name for name in names if name in self._bound), names[0]
        )
        self._key_was_used = self.round.running and self.input.key_down(key)

    def press_held_keys(self) -> None:
        """Press the keys that went down while the round stood still, as in its countdown."""
        for key in self._keys_down.values():
            if menu_key(key) not in ("Enter", "Space"):  # those may have pressed "Resume"
                self.input.hold(key, self.input.actions_of(key))

    def _release_all(self) -> None:
        self.input.release_all()
        self._keys_down.clear()
        self._key_was_used = False

    # What only this visitor sees

    def with_pointer(self, frame: SharedFrame) -> Canvas | None:
        """Give the frame with its selected button or steered pointer. None if there is neither."""
        if not (self.round.running and (frame.buttons or self.input.mouse_pointer.is_steered)):
            return None
        canvas = copy(frame.canvas)
        canvas.shapes = canvas.shapes.copy()
        ui = Ui(Viewport(*self.area.size, "page"), focus="")
        draw_pointers(ui, self.input, _whole(canvas))
        canvas.shapes += ui.canvas.shapes
        return canvas if len(canvas.shapes) > len(frame.canvas.shapes) else None

    def touch(self, frame: SharedFrame) -> events.Touch:
        """Describe the seat's buttons and gestures, in the frame's own units."""
        round, size = self.round, (frame.canvas.width, frame.canvas.height)
        pointer = self.input.mouse_pointer.exact_position if round.game.mouse else None
        pace, hidden = bool(round.model.ticks_per_second), set(round.context.hidden_actions)
        facts = size, frame.buttons, pointer, round.running, pace, hidden
        if facts != self._touch_facts:  # it costs half as much as a frame, and seldom changes
            picture = Canvas(*size)
            picture.shapes.append(_whole(frame.canvas))
            self._touch, self._touch_facts = touch_of(self.input, picture, round.running), facts
        return self._touch


def _whole(frame: Canvas) -> Inset:
    return Inset.of(frame, Box(0, 0, frame.width, frame.height))
