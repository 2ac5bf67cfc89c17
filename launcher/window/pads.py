"""Turns pyglet's controller events into keys such as "Pad1:a". Pads may come and go."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from launcher.contract.translation import _
from launcher.loading.blame import reason_of
from launcher.ui.events import (
    AT_REST,
    LET_GO,
    PUSHED,
    Aim,
    Event,
    KeyDown,
    KeyUp,
    PadChange,
    Trouble,
)

if TYPE_CHECKING:  # importing them may fail, which must cost only the pads
    from pyglet.input import Controller, ControllerManager
    from pyglet.math import Vec2


class Pads:
    """Follows the gamepads that are plugged in. pyglet calls the `on_` methods."""

    def __init__(self, send: Callable[[Event], None], tell: Callable[[Trouble], None]) -> None:
        """`send` is given each event, and `tell` each trouble with a pad."""
        self._send, self._tell = send, tell
        self._numbers: dict[Controller, int] = {}
        # Pairs of a key and the control that holds it: both cross and stick may hold "Pad1:dpup".
        self._held: set[tuple[str, str]] = set()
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
        """Connect the pads that are there, and any that is plugged in later."""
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
        number = 1
        while number in self._numbers.values():
            number += 1
        self._numbers[controller] = number
        controller.push_handlers(self)
        self._send(PadChange(self._name_of(controller), True))

    def on_disconnect(self, controller: "Controller") -> None:
        if controller in self._numbers:
            pad = self._name_of(controller)
            prefix = f"{pad}:"
            for key, control in sorted(self._held):
                if key.startswith(prefix):
                    self._set_button(controller, key.removeprefix(prefix), control, 0)
            self._send(Aim(0, 0, pad))
            controller.remove_handlers(self)
            del self._numbers[controller]
            self._send(PadChange(pad, False))

    def on_button_press(self, controller: "Controller", button: str) -> None:
        self._set_button(controller, button, "button", 1)

    def on_button_release(self, controller: "Controller", button: str) -> None:
        self._set_button(controller, button, "button", 0)

    def on_trigger_motion(self, controller: "Controller", trigger: str, value: float) -> None:
        self._set_button(controller, trigger, "trigger", value)

    def on_dpad_motion(self, controller: "Controller", vector: "Vec2") -> None:
        self._set_direction(controller, "cross", vector)

    def on_stick_motion(self, controller: "Controller", stick: str, vector: "Vec2") -> None:
        if stick == "leftstick":
            self._set_direction(controller, "stick", vector)
        else:
            x, y = vector if vector.length() > AT_REST else (0, 0)
            self._send(Aim(x, y, self._name_of(controller)))

    def _name_of(self, controller: "Controller") -> str:
        return f"Pad{self._numbers[controller]}"

    def _set_direction(self, controller: "Controller", control: str, vector: "Vec2") -> None:
        """Turn the position of a cross or a stick into the four buttons of the cross."""
        x, y = vector
        for button, value in {"dpleft": -x, "dpright": x, "dpdown": -y, "dpup": y}.items():
            self._set_button(controller, button, control, value)

    def _set_button(
        self, controller: "Controller", button: str, control: str, value: float
    ) -> None:
        """Note how far a control pushes a button, from 0 to 1, and send an event if it changes.

        Between LET_GO and PUSHED the button stays as it is, so that a trembling stick does not make
        it chatter.
        """
        key = f"{self._name_of(controller)}:{button}"
        was_down = self._is_down(key)
        if value >= PUSHED:
            self._held.add((key, control))
        elif value <= LET_GO:
            self._held.discard((key, control))
        if self._is_down(key) != was_down:
            self._send(KeyUp((key,)) if was_down else KeyDown((key,)))

    def _is_down(self, key: str) -> bool:
        return any(key == held for held, _control in self._held)
