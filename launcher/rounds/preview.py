"""The picture of a game in the menu, drawn by the game's own view."""

from random import Random

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.game import Game
from launcher.contract.model import Context, Devices, Mouse
from launcher.contract.player import DEFAULT_NAME, Player
from launcher.rounds.lineup import Lineup
from launcher.rounds.round import Round, drawn_by, run_prepare
from launcher.rounds.wiring import new_manager


def preview(game: Game) -> Canvas:
    lineup = Lineup.of(game)
    if game.preview is None:
        setup = run_prepare(lineup, 0, Player(DEFAULT_NAME))
        return Round(lineup, 0, setup, DEFAULT_NAME).frame()
    devices = Devices(mouse=Mouse(game.size[0] // 2, game.size[1] // 2) if game.mouse else None)
    hook = new_manager(game.hookspecs).hook
    context = Context(Random(0), lineup.settings[game.name], hook=hook, _devices=devices)
    return drawn_by(game, game.size, game.preview(context))
