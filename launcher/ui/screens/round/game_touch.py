"""What fingers do in a round: its buttons, its gestures, and where they work the pointer."""

from collections.abc import Sequence

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.geometry import Box
from launcher.contract.drawing.shapes import Shape
from launcher.contract.keys import DIRECTIONS, is_pad
from launcher.contract.seat import COLORS
from launcher.contract.translation import _
from launcher.host.bindings import Binding, arrows_of
from launcher.ui.events import Touch, TouchKey, TouchSeat, Trackpad
from launcher.ui.screens.round.game_buttons import buttons_of
from launcher.ui.screens.round.game_input import GameInput
from launcher.ui.toolkit.key_labels import action_label, gesture_label
from launcher.ui.toolkit.layout import Inset


def touch_of(input: GameInput, picture: Canvas, running: bool) -> Touch:
    """Describe a round for a touch screen. `picture` is the whole screen's."""
    people = input.active_people
    inset = next((shape for shape in picture.shapes if isinstance(shape, Inset)), None)
    buttons = buttons_of(inset.frame) if inset else []
    drawn = {button.action for button in buttons}
    seats = [
        TouchSeat(_keys_beside(input, seat, drawn), COLORS[seat] if len(people) > 1 else "")
        for seat in people
    ]
    touch = Touch(seats, TouchKey(_("Pause"), "Escape", ""), running, input.takes_text)
    if inset and input.round.running:
        touch.gestures = _gestures(input, people[0]) if len(people) == 1 else {}
        _add_pointing(touch, input, inset, buttons)
    return touch


def _keys(input: GameInput, bindings: Sequence[Binding]) -> dict[str, str]:
    """Give the key that a finger presses for each action, unless the game hides it for now."""
    hidden = input.round.context.hidden_actions
    return {
        binding.action: keys[0]
        for binding in bindings
        if binding.action not in hidden and (keys := [k for k in binding.keys if not is_pad(k)])
    }


def _keys_beside(input: GameInput, seat: int, drawn: set[str | None]) -> list[TouchKey]:
    """Give a button for each action, except those for which the game has drawn its own."""
    bindings = input.keys.bindings_for(seat, input.turn)
    keys, arrows = _keys(input, bindings), arrows_of(bindings)
    return [
        TouchKey(action_label(binding), keys[binding.action], _arrow(binding, arrows))
        for binding in bindings
        if binding.action in keys and binding.action not in drawn
    ]


def _arrow(binding: Binding, arrows: dict[str, str]) -> str:
    """Give the arrow on an action's button, or "" for its label: "Turn right" is no way up."""
    arrow = arrows.get(binding.action, "")
    has_own_label = binding.action in binding.part.labels
    return "" if has_own_label and arrow.lower() not in binding.action.lower() else arrow


def _gestures(input: GameInput, seat: int) -> dict[str, str]:
    """Give the key of each gesture: the game's own, or else swipes for its four directions."""
    bindings = input.keys.bindings_for(seat, input.turn)
    actions = input.round.game.gestures
    if actions is None:
        arrows = arrows_of(bindings)
        if input.wants_pointer or len(arrows) < len(DIRECTIONS):
            return {}
        actions = {f"swipe {arrow.lower()}": action for action, arrow in arrows.items()}
    keys = _keys(input, bindings)
    return {gesture: keys[action] for gesture, action in actions.items() if action in keys}


def gesture_lines(input: GameInput) -> list[tuple[str, str]]:
    """Name each of a game's own gestures that works now, with the action that it presses."""
    if len(input.active_people) != 1:
        return []
    [seat] = input.active_people
    bindings = input.keys.bindings_for(seat, input.turn)
    labels = {binding.action: action_label(binding) for binding in bindings}
    working = _gestures(input, seat)
    return [
        (gesture_label(gesture), labels[action])
        for gesture, action in (input.round.game.gestures or {}).items()
        if gesture in working
    ]


def _add_pointing(touch: Touch, input: GameInput, inset: Inset, buttons: list[Shape]) -> None:
    """Say where a finger is the mouse at once, and where it waits to be a tap or a long press."""
    on_screen = inset.camera.outer
    stage = on_screen(inset.box)
    is_real_time = bool(input.round.model.ticks_per_second)
    for button in buttons:
        if button.secondary_action:
            touch.long_presses.append(on_screen(button.box_on_canvas))
        elif is_real_time or touch.gestures:
            touch.held.append(on_screen(button.box_on_canvas))
    if not input.wants_pointer or touch.gestures:
        return
    if is_real_time or input.wants_pointer_up:
        touch.held.append(stage)
    else:
        touch.long_presses.append(stage)
    if input.round.game.mouse:
        pointer = on_screen(Box(*input.mouse_pointer.exact_position, 0, 0)).center
        touch.trackpad = Trackpad(stage, pointer)
