"""The calls into a plugin that need no round: making a context, preparing, and drawing."""

from collections.abc import Callable
from operator import attrgetter
from random import Random
from typing import Any

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.moment import Moment
from launcher.contract.game import Extension, Game
from launcher.contract.mode import Mode
from launcher.contract.model import Context, Mouse, Table
from launcher.contract.player import Player
from launcher.rounds.lineup import Lineup


def new_context(lineup: Lineup, part: str, random: Random, **more: Any) -> Context:
    settings = lineup.settings[part]
    extensions = tuple(one.name for one in lineup.extensions)
    more |= {"mode": lineup.mode_name, "level": lineup.level_name, "extensions": extensions}
    return Context(random, settings, **more)


def new_table(lineup: Lineup, player: str) -> Table:
    width, height = lineup.game.size
    mouse = Mouse(width // 2, height // 2) if lineup.game.mouse else None
    return Table(lineup.seating.new_seats(player), mouse)


def run_prepare(
    lineup: Lineup,
    seed: int,
    player: Player,
    played: dict[str, object] | None = None,
    report: list[str] | None = None,
) -> object:
    """Gives the setup. `played` and `report` get what the game has put in its context's."""
    game = lineup.game
    if lineup.challenge:
        return lineup.challenge.setup
    if lineup.level and lineup.level.setup is not None:
        return lineup.level.setup
    if game.prepare is None:
        return None
    table = new_table(lineup, player.name)
    context = new_context(lineup, game.name, Random(f"{seed}:prepare"), _table=table)
    setup = game.prepare(context, player)
    if played is not None:
        played |= context.played
    if report is not None:
        report += context.report
    return setup


def drawn_by(
    part: Game | Extension | Mode,
    size: tuple[int, int],
    *subjects: object,
    moment: Moment | None = None,
) -> Canvas:
    """What a view draws of its subjects, lowest layer first."""
    canvas = Canvas(*size, part.folder, moment)
    view: Callable[..., None] | None = part.view
    if view:
        view(*subjects, canvas)
    canvas.shapes.sort(key=attrgetter("layer"))
    return canvas


def viewer_of(lineup: Lineup) -> Game | Mode:
    return lineup.mode if lineup.mode and lineup.mode.view else lineup.game
