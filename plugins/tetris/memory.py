"""Before and after a live round: a player's best sprint is remembered for its splits."""

from hashlib import sha256

from launcher import Context, Player

from .goals import SPRINT, goal_of
from .model import Tetris
from .settings import Settings
from .starting_grid import chosen_grid, read_setup
from .versus import Versus


def table_of(settings: Settings, grid: str | None) -> str:
    """Give the key under which the best splits are remembered: one for each score table."""
    digest = sha256(str(grid).encode()).hexdigest()[:12]
    length = "" if settings.sprint_lines == SPRINT.lines else f" {settings.sprint_lines} lines"
    return f"splits {settings.rules} {settings.level} {digest}{length}"


def prepare(context: Context, player: Player) -> object:
    """Make the setup: the starting grid and, for a sprint, the splits to beat."""
    grid = chosen_grid(context)
    if context.mode == "versus":
        return {"grid": grid, "splits": [], "breaks_charge": True}
    best = player.memory.get(table_of(context.settings, grid))
    return {"grid": grid, "splits": best} if best and goal_of(context).has_splits else grid


def without_splits(setup: object) -> str | None:
    """Give the setup for a challenge: the grid alone."""
    grid, _splits = read_setup(setup)
    return grid


def finish(game: Tetris | Versus, player: Player) -> None:
    """Remember the splits of a best sprint."""
    if isinstance(game, Tetris) and game.won and game.races_its_best():
        table, splits = table_of(game.settings, game.first_grid), game.tally.splits
        best = player.memory.get(table)
        # A round on a chosen seed was not given the best, and cannot take its place.
        if not best or (game.tally.best_splits and splits[-1] < best[-1]):
            player.memory[table] = splits
