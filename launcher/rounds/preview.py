"""The model that the menu pictures: one that the plugin has arranged, or else a new round's."""

from random import Random

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.model import Model
from launcher.contract.player import DEFAULT_NAME, Player
from launcher.rounds.calls import drawn_by, new_context, new_table, run_prepare, viewer_of
from launcher.rounds.lineup import Lineup
from launcher.rounds.round import Round
from launcher.rounds.wiring import new_manager


def preview(lineup: Lineup) -> tuple[Canvas, Model, int | None]:
    """Its picture, itself, and whose turn it is."""
    game, mode = lineup.game, lineup.mode
    is_unlike_game = mode and (mode.model or mode.levels or mode.extensions)
    arrange = (mode and mode.preview) or (None if is_unlike_game else game.preview)
    if arrange is None or lineup.challenge:
        seed = lineup.challenge.seed if lineup.challenge else 0
        round = Round(lineup, seed, run_prepare(lineup, seed, Player(DEFAULT_NAME)), DEFAULT_NAME)
        return round.frame(), round.model, round.table.turn
    table = new_table(lineup, DEFAULT_NAME)
    hook, setup = new_manager(game.hookspecs).hook, lineup.level and lineup.level.setup
    model = arrange(new_context(lineup, game.name, Random(0), setup=setup, hook=hook, _table=table))
    return drawn_by(viewer_of(lineup), game.size, model), model, table.turn
