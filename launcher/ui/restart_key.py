"""The key that starts a round again: at once early on, but only if it is held in a long round."""

from launcher.host.bindings import Binding
from launcher.rounds.round import Round, overrides
from launcher.ui.key_labels import keys_label

LONG_ROUND_SECONDS, HOLD_SECONDS = 15, 0.8


class RestartKey:
    def __init__(self, binding: Binding, round: Round) -> None:
        # A letter may be for the game, or lie among the keys of those who share the keyboard.
        no_letter = overrides(round, "type") or len(round.spec.people) > 1
        keys = tuple(key for key in binding.keys if len(key) > 1 or not no_letter)
        self.binding = Binding(binding.part, binding.action, keys, binding.table)
        self.label = keys_label(keys, most=1)
        self.share: float | None = None  # of the time that it must be held, while it is
        self._since: float | None = None

    def hold(self) -> None:
        self.share, self._since = 0, None

    def let_go(self) -> None:
        self.share = None

    def has_been_held(self, now: float) -> bool:
        if self.share is not None:
            self._since = now if self._since is None else self._since
            self.share = min(1, (now - self._since) / HOLD_SECONDS)
        return self.share == 1
