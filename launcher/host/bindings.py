"""Which keys and pad buttons do what in a round."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from launcher.contract.game import Extension, Game
from launcher.contract.keys import ACTION_BUTTONS, DPAD, PAUSE_KEYS, is_pad, key_name, same_key
from launcher.contract.translation import _
from launcher.host.preferences import LAUNCHER_KEYS, RESTART, PluginPreferences


class Binding(Struct, frozen=True):
    """An action of a game or an extension, and the keys and pad buttons that press it."""

    part: Game | Extension
    action: str
    keys: tuple[str, ...]
    table: str = "controls"  # the table of the settings file that holds the keys

    @property
    def label(self) -> str:
        if self.table == LAUNCHER_KEYS:
            return _("Start again")
        return self.part.translate(self.part.label(self.action))

    def uses(self, key: str) -> bool:
        return any(same_key(key, own_key) for own_key in self.keys)


def pause_keys(game: Game) -> list[str]:
    return [*map(key_name, game.pause_keys), *PAUSE_KEYS]


def bindings_of(
    parts: Sequence[Game | Extension], preferences: PluginPreferences, player: str = ""
) -> list[Binding]:
    """Give a player's keys for each action, and a pad button where they have none.

    `parts` is a game, then its extensions. The player is by default the current one.
    """
    chosen = [
        Binding(part, action, keys)
        for part in parts
        for action, keys in preferences.controls(part, player).items()
    ]
    return _completed(chosen, parts)


def default_bindings(parts: Sequence[Game | Extension]) -> list[Binding]:
    """Give the keys that a game and its extensions come with, for someone who has no settings."""
    declared = [
        Binding(part, action, tuple(map(key_name, keys)))
        for part in parts
        for action, keys in part.controls.items()
    ]
    return _completed(declared, parts)


def _completed(chosen: list[Binding], parts: Sequence[Game | Extension]) -> list[Binding]:
    """Add the pad buttons, and settle the keys that a game and an extension both have."""
    of_extensions = [binding for binding in chosen if isinstance(binding.part, Extension)]
    layout = pad_layout({action: keys for part in parts for action, keys in part.controls.items()})
    completed = []
    for binding in chosen:
        offered = [] if any(map(is_pad, binding.keys)) else layout.get(binding.action, [])
        buttons = _unused(offered, chosen)
        first_key, spare_keys = binding.keys[:1], binding.keys[1:]
        if isinstance(binding.part, Game):  # its spare keys yield to an extension that has them
            spare_keys = _unused(spare_keys, of_extensions)
        completed.append(Binding(binding.part, binding.action, first_key + spare_keys + buttons))
    return completed


def _unused(keys: Sequence[str], bindings: Sequence[Binding]) -> tuple[str, ...]:
    return tuple(key for key in keys if not any(binding.uses(key) for binding in bindings))


def restart_binding(
    game: Game, others: Sequence[Binding], preferences: PluginPreferences, player: str = ""
) -> Binding:
    """Give a player's keys for starting again, without those that pause or that `others` use."""
    keys = preferences.section(game, LAUNCHER_KEYS, player=player).values()[RESTART]
    pausing = pause_keys(game)
    free = [key for key in keys if not any(same_key(key, other) for other in pausing)]
    return Binding(game, RESTART, _unused(free, others), LAUNCHER_KEYS)


def arrows_of(bindings: Sequence[Binding]) -> dict[str, str]:
    """Give the arrow of each action that the game has on an arrow, or names after one."""
    arrows: dict[str, str] = {}
    for binding in bindings:
        action = binding.action
        declared = [*map(key_name, binding.part.controls[action]), action.title()]
        if free := [key for key in declared if key in DPAD and key not in arrows.values()]:
            arrows[action] = free[0]
    return arrows


def pad_layout(controls: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """Choose pad buttons for the actions that have none: directions on the cross, then in order."""
    declared = {action: [key_name(key) for key in keys] for action, keys in controls.items()}
    named = {key.partition(":")[2] for keys in declared.values() for key in keys}
    cross = {arrow: button for arrow, button in DPAD.items() if button not in named}
    spare = [button for button in ACTION_BUTTONS if button not in named]
    layout: dict[str, list[str]] = {}
    without_button = [action for action, keys in declared.items() if not any(map(is_pad, keys))]
    for action in without_button:
        if arrows := [key for key in (*declared[action], action.title()) if key in cross]:
            layout[action] = [cross.pop(arrows[0])]
    others = [action for action in without_button if action not in layout]
    layout |= {action: [button] for action, button in zip(others, spare, strict=False)}
    # A and B may be busy clicking the game's own buttons, so their actions get a second button.
    for action, button in zip(others[:2], spare[max(2, len(others)) :], strict=False):
        layout[action].append(button)
    return {action: [f"Pad:{button}" for button in buttons] for action, buttons in layout.items()}
