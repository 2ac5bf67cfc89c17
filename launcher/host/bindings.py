"""Which keys and pad buttons do what in a round."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from launcher.contract.game import Extension, Game
from launcher.contract.keys import ACTION_BUTTONS, DPAD, PAUSE_KEYS, is_pad, key_name, same_key
from launcher.contract.translation import _
from launcher.host.preferences import LAUNCHER_KEYS, RESTART, PluginPreferences


class Binding(Struct, frozen=True):
    part: Game | Extension
    action: str
    keys: tuple[str, ...]
    table: str = "controls"  # of the settings file

    @property
    def label(self) -> str:
        if self.table == LAUNCHER_KEYS:
            return _("Start again")
        return self.part.translate(self.part.label(self.action))

    def uses(self, key: str) -> bool:
        return any(same_key(key, own) for own in self.keys)


def pause_keys(game: Game) -> list[str]:
    return [*map(key_name, game.pause_keys), *PAUSE_KEYS]


def bindings_of(parts: Sequence[Game | Extension], preferences: PluginPreferences) -> list[Binding]:
    """The user's keys for each action, and a pad button where the plugin names none."""
    chosen = [
        Binding(part, action, keys)
        for part in parts
        for action, keys in preferences.controls(part).items()
    ]
    layout = pad_layout({action: keys for part in parts for action, keys in part.controls.items()})
    completed = []
    for binding in chosen:
        offered = [] if any(map(is_pad, binding.keys)) else layout.get(binding.action, [])
        free = [key for key in offered if not any(other.uses(key) for other in chosen)]
        # A game's spare keys yield to an extension that has the same.
        rivals = [
            one for one in chosen if isinstance(one.part, Extension) and binding.part is parts[0]
        ]
        spare = [key for key in binding.keys[1:] if not any(one.uses(key) for one in rivals)]
        completed.append(Binding(binding.part, binding.action, (*binding.keys[:1], *spare, *free)))
    return completed


def restart_binding(
    game: Game, others: Sequence[Binding], preferences: PluginPreferences
) -> Binding:
    keys = preferences.section(game, LAUNCHER_KEYS).values()[RESTART]
    taken = [*pause_keys(game), *(key for other in others for key in other.keys)]
    free = [key for key in keys if not any(same_key(key, other) for other in taken)]
    return Binding(game, RESTART, tuple(free), LAUNCHER_KEYS)


def arrows_of(bindings: Sequence[Binding]) -> dict[str, str]:
    """The actions that the game has on an arrow, or names after one, each with that arrow."""
    arrows: dict[str, str] = {}
    for one in bindings:
        declared = [*map(key_name, one.part.controls[one.action]), one.action.title()]
        if free := [key for key in declared if key in DPAD and key not in arrows.values()]:
            arrows[one.action] = free[0]
    return arrows


def pad_layout(controls: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """Directions go on the cross, and the other actions on the buttons, in order."""
    declared = {action: [key_name(key) for key in keys] for action, keys in controls.items()}
    named = {key.partition(":")[2] for keys in declared.values() for key in keys}
    cross = {arrow: button for arrow, button in DPAD.items() if button not in named}
    spare = [button for button in ACTION_BUTTONS if button not in named]
    layout: dict[str, list[str]] = {}
    wanting = [action for action, keys in declared.items() if not any(map(is_pad, keys))]
    for action in wanting:
        if arrows := [key for key in (*declared[action], action.title()) if key in cross]:
            layout[action] = [cross.pop(arrows[0])]
    others = [action for action in wanting if action not in layout]
    layout |= {action: [button] for action, button in zip(others, spare, strict=False)}
    # A and B may be busy clicking the game's own buttons: double them with what is left.
    for action, button in zip(others[:2], spare[max(2, len(others)) :], strict=False):
        layout[action].append(button)
    return {action: [f"Pad:{button}" for button in buttons] for action, buttons in layout.items()}
