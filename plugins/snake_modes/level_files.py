"""The list of worlds: ours, then those in the players' folder."""

import math
from collections import deque
from pathlib import Path

from launcher import Level, Player, UserError, keep_file, printable, read_text
from plugins.snake import STEPS, Cell

from .plan import APPLE, KEYS, LARGEST_FILE, Plan, read_plan
from .worlds import MOVES_A_SECOND

OURS = Path(__file__).parent / "levels"
# The moves of a short way through each of our levels: those of tests/solutions.txt.
PARS = [27, 36, 48, 78, 101, 46, 44, 57, 42, 58, 51, 67, 70, 55, 106, 35, 57, 70, 52, 72]
DETOURS = 1.25  # allows for the snake's own body, for doors and for hazards


def levels(player: Player) -> list[Level]:
    files = zip(text_files(OURS), PARS, strict=True)
    ours = [level_in(file, file.stem, par) for file, par in files]
    return ours + [level_in(file, own_name(file)) for file in text_files(player.folder / "worlds")]


def star_times(par: int) -> list[int]:
    """Give the times of the second and the third star, which the slowest snake can just earn."""
    seconds = par / MOVES_A_SECOND["slow"]
    third = math.floor(seconds) + 1
    return [1000 * max(math.ceil(1.4 * seconds), third + 1), 1000 * third]


def estimated_par(plan: Plan) -> int:
    """Estimate the moves that a level needs: always on to the nearest apple or key."""
    here, goals, moves = plan.start()[0][0], set(plan.cells(APPLE + KEYS)), 0
    while goals:
        here, steps = nearest(plan, here, goals)
        goals.remove(here)
        moves += steps
    return math.ceil(DETOURS * moves)


def nearest(plan: Plan, start: Cell, goals: set[Cell]) -> tuple[Cell, int]:
    """Find the goal that is the fewest moves away, round the walls and through the tunnels."""
    queue, seen = deque([(start, 0)]), {start}
    while queue:
        (x, y), moves = queue.popleft()
        if (x, y) in goals:
            return (x, y), moves
        for dx, dy in STEPS.values():
            cell = plan.tunnels.get((x + dx, y + dy), (x + dx, y + dy))
            if cell not in seen and plan.is_open(cell):
                seen.add(cell)
                queue.append((cell, moves + 1))
    return min(goals), plan.width + plan.height  # only an extension can lead there


def text_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*.[tT][xX][tT]"))


def own_name(file: Path) -> str:
    """Name a player's level, in a way that none of ours is named."""
    return f"my-{printable(file.stem)}"


def read_level(file: Path) -> tuple[str, Plan]:
    text = read_text(file, LARGEST_FILE)
    return text, read_plan(text, file.name)


def level_in(file: Path, name: str, par: int | None = None) -> Level:
    own_file = None if file.parent == OURS else file
    try:
        text, plan = read_level(file)
    except UserError as error:
        return Level(name, printable(file.stem), problem=str(error), file=own_file)
    return Level(
        name,
        plan.title or printable(file.stem),
        setup=text,
        description=plan.hint,
        always_open=own_file is not None,
        file=own_file,
        content=[plan.width, plan.height, list(plan.signs.items())],
        stars=star_times(par or estimated_par(plan)),
    )


def add_level(player: Player, name: str, data: bytes) -> str:
    """Keep a level that can be played. It never replaces another of the same name."""
    return own_name(keep_file(player.folder / "worlds", name, data, read_level))
