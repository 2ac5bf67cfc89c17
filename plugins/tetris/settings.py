"""Tetris's settings. The last four are personal: in versus, each seat has its own."""

from typing import Annotated, Literal

from msgspec import Struct

from launcher import setting

from .starting_grid import GRIDS, read_grid


class Settings(Struct, frozen=True):
    # `mode` and `rules` split no score table here, because the round's Ranking does it.
    mode: Annotated[  # another way to name a mode: see goals.py
        Literal["marathon", "sprint", "ultra", "endless", "dig", "puzzles", "versus"],
        setting("What to play", splits_scores=False),
    ] = "marathon"
    rules: Annotated[
        Literal["modern", "classic"],
        setting("Classic: the exam's pieces, right turns only, no hold", splits_scores=False),
    ] = "modern"
    level: Annotated[
        int, setting("The higher, the faster pieces fall", 1, 20, label="Starting level")
    ] = 1
    grid: Annotated[
        str,
        setting(
            "Blocks to start on: one of ours, or a file of yours",
            empty="Clear field",
            suggestions=("", *GRIDS),
            reads=read_grid,
        ),
    ] = ""
    sprint_lines: Annotated[
        Literal[20, 40, 100],
        setting("Each length has its own best time", label="Lines to clear", before=40),
    ] = 40
    dig_rows: Annotated[
        Literal[10, 18, 100],
        setting("Each depth has its own best time", label="Rows to dig", before=10),
    ] = 10
    speeds_up: Annotated[  # it hardly changes a time, so the earlier bests stay in the same table
        bool,
        setting("Whether the level rises in sprint and dig", splits_scores=False, before=True),
    ] = False
    garbage_delay: Annotated[
        int,
        setting(
            "Milliseconds before the rows of an attack can rise",
            0,
            3000,
            splits_scores=False,
            before=0,
        ),
    ] = 1000
    garbage_cap: Annotated[
        int,
        setting(
            "The most rows that rise at one lock; 0 is no limit",
            0,
            20,
            splits_scores=False,
            before=0,
        ),
    ] = 8
    level_seconds: Annotated[
        int,
        setting(
            "How long each level lasts in versus",
            5,
            100,
            label="Seconds a level",
            splits_scores=False,
            before=15,
        ),
    ] = 30
    bot_pace: Annotated[
        Literal[25, 50, 75, 100, 125, 150],
        setting(
            "How fast a bot presses its keys; 100 is its usual pace",
            label="Bots' pace (%)",
            splits_scores=False,
            for_bots=True,
            before=100,
        ),
    ] = 100
    das: Annotated[
        int,
        setting(
            "Milliseconds before a held move repeats",
            0,
            500,
            label="Repeat delay (DAS)",
            splits_scores=False,
            personal=True,
        ),
    ] = 167
    arr: Annotated[
        int,
        setting(
            "Milliseconds between repeats; 0 goes to the wall",
            0,
            200,
            label="Repeat pace (ARR)",
            personal=True,
            splits_scores=False,
        ),
    ] = 33
    soft_drop: Annotated[
        int,
        setting(
            "How many times faster the piece falls; 0 is at once",
            0,
            40,
            splits_scores=False,
            personal=True,
        ),
    ] = 20
    ghost: Annotated[
        bool,
        setting(
            "Show where the piece will land, under modern rules", splits_scores=False, personal=True
        ),
    ] = True
