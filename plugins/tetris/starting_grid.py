"""The grid that a round starts from. It travels as text, so that a replay needs no file."""

from pathlib import Path
from random import Random

from launcher import Context, _

from .grille import GRIS, FormatException, Grille

GRIDS = ("stairs", "well", "cheese", "t_spins")
WIDTH, HEIGHT = 10, 20
HIDDEN_ROWS = 20  # above the visible ones
SMALLEST_SIDE = 4  # the length of an I


def chosen_grid(context: Context) -> str | None:
    """Read the grid that the settings name, if they name one."""
    name: str = context.settings.grid
    if not name:
        return None
    if name.lower() in GRIDS:
        context.played["grid"] = name.lower()
        return read_grid(Path(__file__).parent / "grids" / f"{name.lower()}.txt")
    grid = context.played["grid"] = read_grid(name)
    return grid


def read_grid(file: str | Path) -> str:
    """Check a grid's file, and give its text in a tidy form."""
    grille = _playable(Grille.initialise(file), file)
    width, height = grille.getLargeur(), grille.getHauteur()
    rows = [
        "".join("X" if grille.getContenu(x, y) else "." for x in range(width))
        for y in reversed(range(height))
    ]
    return "\n".join([f"{width} {height}", *rows])


def read_setup(setup: object) -> tuple[str | None, list[int]]:
    """Give the grid and the best splits. With no splits to beat, a setup is only the grid."""
    match setup:
        case {"grid": str() | None as grid, "splits": list(splits)}:
            return grid, [split for split in splits if isinstance(split, int)]
    return None if setup is None else str(setup), []


def choose_holes(count: int, width: int, random: Random, hole: int | None = None) -> list[int]:
    """Choose the holes of some grey rows, after one with this `hole`. No two in a row line up."""
    holes = []
    for _row in range(count):
        hole = random.choice([x for x in range(width) if x != hole])
        holes.append(hole)
    return holes


def push_in(field: Grille, holes: list[int]) -> None:
    """Push a grey row in from below, for each of these holes."""
    for hole in holes:
        field.insererLigne([None if x == hole else GRIS for x in range(field.getLargeur())])


def field_from(setup: str | None) -> Grille:
    """Make the grid of a setup, with the hidden rows on top."""
    if setup is None:
        return Grille(WIDTH, HEIGHT + HIDDEN_ROWS)
    given = _playable(Grille.depuisTexte(setup, "setup"), "setup")
    given.verifierLignes()
    field = Grille(given.getLargeur(), given.getHauteur() + HIDDEN_ROWS)
    for x, y, color in given.remplies():
        field.setContenu(x, y, color)
    return field


def _playable(grille: Grille, file: str | Path) -> Grille:
    if min(grille.getLargeur(), grille.getHauteur()) < SMALLEST_SIDE:
        message = _("A grid to play in is at least {side} wide and {side} high.")
        raise FormatException(file, message.format(side=SMALLEST_SIDE))
    return grille
