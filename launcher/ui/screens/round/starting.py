"""The countdown before a timed round, and the key that starts a round again."""

from msgspec.structs import replace

from launcher.host.bindings import Binding
from launcher.rounds.round import Round, overrides
from launcher.ui.toolkit.key_labels import keys_label
from launcher.ui.toolkit.screen import Navigator

FIRST_NUMBER, SECONDS_EACH = 3, 0.5
LONG_ROUND_SECONDS = 15  # from then on, the restart key must be held
HOLD_SECONDS = 0.8


class Countdown:
    """Counts three, two, one, and notes for how long each key is held meanwhile."""

    def __init__(self, navigator: Navigator) -> None:
        self._navigator = navigator
        self.number = FIRST_NUMBER
        self.next_time: float | None = None
        self.seconds_held: dict[str, float] = {}  # for each key that was down at its end
        self._down_since: dict[str, float] = {}

    def advance(self, now: float) -> bool:
        """Count on if it is time to. Gives whether the countdown has come to its end."""
        keys = self._navigator.keys_down()
        self._down_since = {key: self._down_since.get(key, now) for key in keys}
        if self.next_time is not None:
            if now < self.next_time:
                return False
            self.number -= 1
        if self.number > 0:
            self.next_time = now + SECONDS_EACH
            self._navigator.sound("click")
            return False
        self._navigator.sound("bonus")
        self.seconds_held = {key: now - since for key, since in self._down_since.items()}
        return True


class RestartKey:
    """The keys that start a round again, and for how long one has been held."""

    def __init__(self, binding: Binding, round: Round) -> None:
        # A letter may be for the game, or lie among the keys of those who share the keyboard.
        letters_are_taken = overrides(round, "type") or len(round.spec.people) > 1
        keys = tuple(key for key in binding.keys if len(key) > 1 or not letters_are_taken)
        self.binding = replace(binding, keys=keys)
        self.label = keys_label(keys, most=1)
        self.share_held: float | None = None  # from 0 to 1 of HOLD_SECONDS, while it is held
        self._held_since: float | None = None

    def hold(self) -> None:
        self.share_held, self._held_since = 0, None

    def let_go(self) -> None:
        self.share_held = None

    def has_been_held(self, now: float) -> bool:
        """Bring `share_held` up to this time. Gives whether the key has been held long enough."""
        if self.share_held is None:
            return False
        if self._held_since is None:
            self._held_since = now
        self.share_held = min(1, (now - self._held_since) / HOLD_SECONDS)
        return self.share_held == 1
