"""The list of puzzles: ours, then those in the players' folder."""

import re
from itertools import count
from pathlib import Path

from launcher import Level, Player, UserError, _, decode, read_text

from .grille import FormatException
from .puzzle_file import LARGEST_KB, check_size, read_plan

OURS = Path(__file__).parent / "levels"


def levels(player: Player) -> list[Level]:
    ours = [level_in(file, file.stem) for file in sorted(OURS.glob("*.txt"))]
    theirs = sorted((player.folder / "levels").glob("[!.]*.[tT][xX][tT]"))
    return ours + [level_in(file, file.name) for file in theirs]


def level_in(file: Path, name: str) -> Level:
    own_file = None if file.parent == OURS else file
    try:
        text = read_text(file, LARGEST_KB * 1024)
        plan = read_plan(text, file.name)
    except UserError as error:
        return Level(name, file.stem, problem=str(error), file=own_file)
    return Level(
        name,
        plan.title or file.stem,
        setup=text,
        description=plan.goal_in_words(),
        file=own_file,
        content=[plan.goal, plan.lines, plan.pieces, plan.rows],
    )


def add_level(player: Player, name: str, data: bytes) -> str:
    """Keeps it beside the others, and never in the place of one."""
    check_size(len(data), name)
    read_plan(decode(data).text, name)
    stem = re.sub(r"[^\w -]", "", Path(name).stem)[:40].strip() or "puzzle"
    folder = player.folder / "levels"
    files = (folder / (f"{stem} {n}.txt" if n > 1 else f"{stem}.txt") for n in count(1))
    try:
        file = next(one for one in files if not one.exists() or one.read_bytes() == data)
        folder.mkdir(exist_ok=True)
        file.write_bytes(data)
    except OSError as error:
        raise FormatException(name, _("it cannot be kept: {why}").format(why=error)) from None
    return file.name
