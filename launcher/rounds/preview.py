"""The model that the menu pictures: one that the plugin has arranged, or else a new round's."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from launcher.contract.drawing.canvas import Canvas, Moment
from launcher.contract.model import Context, Model
from launcher.rounds.plugin_calls import (
    new_context,
    new_shared_state,
    prepare,
    run_view,
    view_owner,
)
from launcher.rounds.round import Round
from launcher.rounds.spec import RoundSpec
from launcher.rounds.wiring import unanswered_hooks

Arrangement = Callable[[Context], Model]  # makes a model for a picture


def preview(
    spec: RoundSpec, moment: Moment | None = None, arrange: Arrangement | None = None
) -> tuple[Canvas, Model, int | None]:
    """Give the picture, the model that it shows, and the seat whose turn it is.

    It is drawn for the first seat, unless its round could be the very one that will be played.
    """
    arrange = arrange or _preview_function(spec)
    if arrange is None:
        round = Round(prepare(spec))
        is_a_sample = spec.challenge_title is None and not spec.chosen_seed
        return round.frame(moment, seat=0 if is_a_sample else None), round.model, round.shared.turn
    game, shared = spec.game, new_shared_state(spec)
    hook, setup = unanswered_hooks(game.hookspecs), spec.level and spec.level.setup
    model = arrange(new_context(spec, game, Random(0), shared, setup=setup, hook=hook))
    moment = replace(moment or Moment(), seat=shared.seats[0])
    picture = run_view(view_owner(spec), shared.size, model, moment=moment)
    return picture, model, shared.turn


def _preview_function(spec: RoundSpec) -> Arrangement | None:
    """Give the function that arranges the menu's model, or None to show the round's start.

    It is the mode's, or the game's if the mode looks like the game. A challenge has none.
    """
    mode = spec.mode
    if spec.challenge_title is not None:
        return None
    if mode and (mode.preview or mode.model or mode.levels or mode.extensions):
        return mode.preview
    return spec.game.preview
