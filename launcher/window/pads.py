"""Turns pyglet's controller events into keys such as "Pad1:a". Pads may come and go."""

import itertools
from collections.abc import Callable
from typing import TYPE_CHECKING

from launcher.contract.translation import _
from launcher.loading.blame import reason_of
from launcher.ui.events import Aim, Event, KeyDown, KeyUp, PadChange, Trouble
from launcher.ui.sticks import AT_REST, LET_GO, PUSHED

if TYPE_CHECKING:  # importing them may fail, which must cost only the pads
    from pyglet.input import Controller, ControllerManager
    from pyglet.math import Vec2


class Pads:
    def __init__(self, send: Callable[[Event], None], tell: Callable[[Trouble], None]) -> None:
        self._send, self._tell = send, tell
        self._numbers: dict[Controller, int] = {}
        self._held: set[tuple[str, str]] = set()  # (key, the control that holds it)
        self._manager: ControllerManager | None = None

    def look_for_pads(self) -> None:
        try:
            import pyglet.input  # on Windows, even this goes through the devices

            self._manager = pyglet.input.ControllerManager()
            self.follow(self._manager)
        except FileNotFoundError:  # no /dev/input, and so no pad
            pass
        except Exception as error:  # each system's library fails in its own way
            message = _("Gamepads cannot be used: {reason}").format(reason=reason_of(error))
            self._tell(Trouble("pads", message))

    def follow(self, manager: "ControllerManager") -> None:
        manager.push_handlers(on_connect=self.on_connect, on_disconnect=self.on_disconnect)
        for controller in manager.get_controllers():
            self.on_connect(controller)

    def on_connect(self, controller: "Controller") -> None:
        if controller in self._numbers:
            return
        try:
            controller.open()
        except Exception as error:  # gone again, or not ours to open
            message = _("A gamepad cannot be used: {reason}").format(reason=reason_of(error))
            self._tell(Trouble("pad", message))
            return
        taken = self._numbers.values()
        self._numbers[controller] = next(n for n in itertools.count(1) if n not in taken)
        controller.push_handlers(self)
        self._send(PadChange(f"Pad{self._numbers[controller]}", True))

    def on_disconnect(self, controller: "Controller") -> None:
        if controller in self._numbers:
            prefix = f"Pad{self._numbers[controller]}:"
            for key, control in sorted(self._held):
                if key.startswith(prefix):
                    self._set(controller, key.removeprefix(prefix), control, 0)
            self._send(Aim(0, 0))
            controller.remove_handlers(self)
            self._send(PadChange(f"Pad{self._numbers.pop(controller)}", False))

    def on_button_press(self, controller: "Controller", button: str) -> None:
        self._set(controller, button, "button", 1)

    def on_button_release(self, controller: "Controller", button: str) -> None:
        self._set(controller, button, "button", 0)

    def on_trigger_motion(self, controller: "Controller", trigger: str, value: float) -> None:
        self._set(controller, trigger, "trigger", value)

    def on_dpad_motion(self, controller: "Controller", vector: "Vec2") -> None:
        self._point(controller, "cross", vector)

    def on_stick_motion(self, controller: "Controller", stick: str, vector: "Vec2") -> None:
        if stick == "leftstick":
            self._point(controller, "stick", vector)
        else:
            x, y = vector if vector.length() > AT_REST else (0, 0)
            self._send(Aim(x, y))

    def _point(self, controller: "Controller", control: str, vector: "Vec2") -> None:
        x, y = vector
        for button, value in {"dpleft": -x, "dpright": x, "dpdown": -y, "dpup": y}.items():
            self._set(controller, button, control, value)

    def _set(self, controller: "Controller", button: str, control: str, value: float) -> None:
        key = f"Pad{self._numbers[controller]}:{button}"
        was_down = self._is_down(key)
        if value >= PUSHED:
            self._held.add((key, control))
        elif value <= LET_GO:
            self._held.discard((key, control))
        if self._is_down(key) != was_down:
            self._send(KeyUp((key,)) if was_down else KeyDown((key,)))

    def _is_down(self, key: str) -> bool:
        return any(key == held for held, _control in self._held)
