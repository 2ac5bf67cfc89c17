"""What a bot is given in a game that has `hide`: a copy of the round, without its secrets.

This stops ordinary peeking. The bot's process still holds the true round.
"""

from collections.abc import Callable
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from launcher.contract.model import Context
from launcher.contract.seat import Seat
from launcher.contract.translation import Phrase
from launcher.rounds.copying import copied, reseed
from launcher.rounds.plugin_mistakes import PluginMistake
from launcher.rounds.round import Round, forget_sounds
from launcher.rounds.spec import RoundSpec


class HiddenRound(Round):
    """The round as one bot sees it. It is the same object at each decision, with new contents.

    A copy costs as much as many ticks, so it is only made when the bot reads more than `ticks`.
    """

    def __init__(self) -> None:
        """Make an empty one. `renew` comes before each decision."""

    def renew(self, ticks: int, make_copy: Callable[[], Round]) -> None:
        """Forget the last decision's copy, and note how to make the next one."""
        vars(self).clear()
        self.ticks, self._make_copy = ticks, make_copy

    def __getattr__(self, name: str) -> Any:
        """Take the attributes of a new copy. Python calls this for an attribute that is missing."""
        if make_copy := vars(self).pop("_make_copy", None):
            vars(self).update(vars(make_copy()), read_only=True)
        return object.__getattribute__(self, name)


def shown_seed(spec: RoundSpec) -> int:
    """Give the seed that bots may know. From the true one, they could start the same round."""
    return Random(f"{spec.seed}:shown").getrandbits(31) if spec.hide else spec.seed


def hidden_copy(round: Round, seat: Seat) -> Round:
    """Copy a round, and overwrite what a seat cannot know. `seat` becomes the copy's own."""
    hide = round.spec.hide
    copies = round._stand_ins() | {id(round.inputs): [], id(round.seats[seat]): seat}
    try:
        twin: Round = copied(round, copies)
    except TypeError as error:
        message = Phrase("hide needs a round that can be copied ({reason}).")
        raise PluginMistake(message.format(reason=error), hide) from None
    reseed(copies)  # before `hide`, which may draw from them
    _hide_other_seats_inputs(twin, seat)
    forget_sounds(twin)
    if hide and (answer := hide(twin.model, seat)) is not None and answer is not twin.model:
        message = Phrase("hide must overwrite the model that it is given, and return nothing.")
        raise PluginMistake(message, hide)
    _hide_start(twin, [value for value in copies.values() if type(value) is Context])
    return twin


def _hide_other_seats_inputs(twin: Round, seat: Seat) -> None:
    """Forget what the other seats hold down, and put every pointer where this seat's is."""
    for other in twin.seats:
        if other != seat:
            other.held.clear()
            other._mouse = copied(seat._mouse, {})
    twin._drags = {key: start for key, start in twin._drags.items() if start.seat == seat}
    if mouse := twin.shared.mouse:
        mouse.x, mouse.y, mouse.down = seat.mouse.x, seat.mouse.y, copied(seat.mouse.down, {})


def _hide_start(twin: Round, contexts: list[Context]) -> None:
    """Replace the seed, and remove the setup wherever `hide` has left it as it was."""
    spec, true_setup = twin.spec, msgspec.json.decode(twin._setup)
    shown_setup = None if twin.context.setup == true_setup else twin.context.setup
    for context in contexts:
        if context.setup == true_setup:
            context.setup = shown_setup
    twin.seed, twin._setup = shown_seed(spec), b"null"
    level = spec.level and replace(spec.level, setup=None, content=None)
    twin.spec = replace(spec, seed=twin.seed, setup=None, level=level, played={}, report=())
