"""Runs Pygame Zero programs as they are. docs/scripts.md says how they behave here.

Start reading at finding.py, which makes a `Game` of a program, then model.py and program.py.
reading/ studies its source, importing/ runs its files, and it calls on drawing/ and built_ins/.
"""

from pathlib import Path

from launcher import Game, hookimpl


@hookimpl
def borne_games_in(path: Path) -> list[Game] | None:
    from .finding import game_for, main_file  # not at every start of the launcher

    main = main_file(path.absolute())
    return [game_for(main, path.absolute())] if main else None


@hookimpl
def borne_templates() -> dict[str, Path]:
    """Offer `new script NAME`."""
    return {"script": Path(__file__).parent / "starter" / "script.py.in"}
