"""Turns pyglet's controller events into keys such as "Pad1:a". Pads may come and go."""

import itertools
from collections.abc import Callable
from typing import Any

from launcher.contract.translation import _
from launcher.host.blame import reason_of

PUSHED, LET_GO = 0.6, 0.4  # apart, so that a stick at the threshold does not chatter
Tell = Callable[[str], object]


class Pads:
    def __init__(self, key_down: Tell, key_up: Tell, warn: Tell) -> None:
        self._key_down, self._key_up, self._warn = key_down, key_up, warn
        self._numbers: dict[Any, int] = {}
        self._held: set[tuple[str, str]] = set()  # (key, the control that holds it)
        self._manager: Any = None

    def look_for_pads(self) -> None:
        try:
            import pyglet.input  # on Windows, even this goes through the devices

            self._manager = pyglet.input.ControllerManager()
            self.follow(self._manager)
        except FileNotFoundError:  # no /dev/input, and so no pad
            pass
        except Exception as error:  # each system's library fails in its own way
            self._warn(_("Gamepads cannot be used: {reason}").format(reason=reason_of(error)))

    def follow(self, manager: Any) -> None:
        manager.push_handlers(on_connect=self.on_connect, on_disconnect=self.on_disconnect)
        for controller in manager.get_controllers():
            self.on_connect(controller)

    def on_connect(self, controller: Any) -> None:
        if controller in self._numbers:
            return
        try:
            controller.open()
        except Exception as error:  # gone again, or not ours to open
            self._warn(_("A gamepad cannot be used: {reason}").format(reason=reason_of(error)))
            return
        taken = self._numbers.values()
        self._numbers[controller] = next(n for n in itertools.count(1) if n not in taken)
        controller.push_handlers(self)

    def on_disconnect(self, controller: Any) -> None:
        if controller in self._numbers:
            prefix = f"Pad{self._numbers[controller]}:"
            for key, control in sorted(self._held):
                if key.startswith(prefix):
                    self._set(controller, key.removeprefix(prefix), control, 0)
            controller.remove_handlers(self)
            del self._numbers[controller]

    def on_button_press(self, controller: Any, button: str) -> None:
        self._set(controller, button, "button", 1)

    def on_button_release(self, controller: Any, button: str) -> None:
        self._set(controller, button, "button", 0)

    def on_trigger_motion(self, controller: Any, trigger: str, value: float) -> None:
        self._set(controller, trigger, "trigger", value)

    def on_dpad_motion(self, controller: Any, vector: Any) -> None:
        self._point(controller, "cross", vector)

    def on_stick_motion(self, controller: Any, stick: str, vector: Any) -> None:
        if stick == "leftstick":
            self._point(controller, "stick", vector)

    def _point(self, controller: Any, control: str, vector: Any) -> None:
        x, y = vector
        for button, value in {"dpleft": -x, "dpright": x, "dpdown": -y, "dpup": y}.items():
            self._set(controller, button, control, value)

    def _set(self, controller: Any, button: str, control: str, value: float) -> None:
        key = f"Pad{self._numbers[controller]}:{button}"
        was_down = self._is_down(key)
        if value >= PUSHED:
            self._held.add((key, control))
        elif value <= LET_GO:
            self._held.discard((key, control))
        if self._is_down(key) != was_down:
            (self._key_up if was_down else self._key_down)(key)

    def _is_down(self, key: str) -> bool:
        return any(key == held for held, _control in self._held)
