"""The grid that a round starts from. It travels as text, so that a replay needs no file."""

from pathlib import Path

from launcher import Context, Player, _

from .grille import FormatException, Grille

PUZZLES = ("stairs", "well", "cheese", "t_spins")
WIDTH, HEIGHT = 10, 20
HIDDEN_ROWS = 20  # above the visible ones
SMALLEST_SIDE = 4  # the length of an I


def prepare(context: Context, player: Player) -> str | None:
    name: str = context.settings.grid
    if not name:
        return None
    if name.lower() in PUZZLES:
        context.played["grid"] = name.lower()
        return read_grid(Path(__file__).parent / "puzzles" / f"{name.lower()}.txt")
    grid = context.played["grid"] = read_grid(name)
    return grid


def read_grid(file: str | Path) -> str:
    grille = _playable(Grille.initialise(file), file)
    width, height = grille.getLargeur(), grille.getHauteur()
    rows = [
        "".join("X" if grille.getContenu(x, y) else "." for x in range(width))
        for y in reversed(range(height))
    ]
    return "\n".join([f"{width} {height}", *rows])


def field_from(setup: str | None) -> Grille:
    """The grid of a setup, with the hidden rows on top."""
    if setup is None:
        return Grille(WIDTH, HEIGHT + HIDDEN_ROWS)
    given = _playable(Grille.depuisTexte(str(setup), "setup"), "setup")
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
