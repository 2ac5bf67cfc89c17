"""The picture of a game in the menu, drawn by the game's own view."""

from random import Random

from launcher.contract.canvas import Canvas
from launcher.contract.game import Game
from launcher.contract.model import Context
from launcher.contract.settings import make_settings
from launcher.host.round import drawn_by
from launcher.host.start import start
from launcher.host.wiring import empty_manager


def preview(game: Game) -> Canvas:
    if game.preview is None:
        return start(game, seed=0).frame()
    hook = empty_manager(game.hookspecs).hook
    context = Context(Random(0), make_settings(game.settings, {}), hook=hook)
    return drawn_by(game, game.size, game.preview(context))
