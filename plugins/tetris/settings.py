from typing import Annotated, Literal

from msgspec import Struct

from launcher import setting

from .starting_grid import PUZZLES, read_grid


class Settings(Struct, frozen=True):
    # These two choose the score table themselves.
    mode: Annotated[
        Literal["marathon", "sprint", "ultra"],
        setting(
            "Marathon: 150 lines. Sprint: 40 lines, fast. Ultra: two minutes", splits_scores=False
        ),
    ] = "marathon"
    rules: Annotated[
        Literal["modern", "classic"],
        setting("Classic: the exam's pieces, right turns only, no hold", splits_scores=False),
    ] = "modern"
    level: Annotated[int, setting("It rises every 10 lines", 1, 20, label="Starting level")] = 1
    grid: Annotated[
        str,
        setting(
            "A puzzle, or the path of a grid file to start from",
            suggestions=("", *PUZZLES),
            reads=read_grid,
        ),
    ] = ""
    das: Annotated[
        int,
        setting("Milliseconds before a held key repeats", 0, 500, label="DAS", splits_scores=False),
    ] = 167
    arr: Annotated[
        int,
        setting(
            "Milliseconds between repeats; 0 goes to the wall",
            0,
            200,
            label="ARR",
            splits_scores=False,
        ),
    ] = 33
    soft_drop: Annotated[
        int, setting("Times the speed of gravity; 0 is instant", 0, 40, splits_scores=False)
    ] = 20
    ghost: Annotated[
        bool, setting("Show where the piece will land, under modern rules", splits_scores=False)
    ] = True
