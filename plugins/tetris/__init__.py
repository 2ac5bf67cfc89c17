"""Tetris. Extensions and bots import the names in `__all__` from `plugins.tetris`."""

from msgspec.structs import replace

from launcher import Context, Game, Mode, hookimpl

from . import hookspecs
from .bloc import Bloc
from .classic import Classic
from .falling import charge_action
from .goals import PUZZLES, goal_of, named_by_setting
from .grille import GRIS, FormatException, Grille
from .hiding import hide
from .memory import finish, prepare, without_splits
from .model import Tetris
from .modern import Modern
from .placements import Placement, placements
from .preview import arrange, arrange_versus
from .puzzle import Puzzle
from .puzzle_files import add_level, levels
from .settings import Settings
from .vecteur import Vecteur
from .versus import Versus
from .versus_view import draw_versus
from .view import UPRIGHT_SIZE, draw

__all__ = [
    "GRIS",
    "Bloc",
    "FormatException",
    "Grille",
    "Placement",
    "Tetris",
    "Vecteur",
    "Versus",
    "placements",
]
HANDLING = ("das", "arr", "soft_drop", "ghost")  # the settings that matter most in a race
OWN_SETTINGS = {  # of the modes that have some: the other modes have no use for them
    "sprint": ("sprint_lines", "speeds_up"),
    "dig": ("dig_rows", "speeds_up"),
    "versus": ("garbage_delay", "garbage_cap", "level_seconds"),
}


def new_game(context: Context) -> Tetris:
    """Make the model of a one-player round."""
    if goal_of(context) == PUZZLES:
        return Puzzle(context)
    return Classic(context) if context.settings.rules == "classic" else Modern(context)


@hookimpl
def borne_games() -> list[Game]:
    game = Game(
        "tetris",
        "Tetris",
        description="Stack the falling pieces, clear lines, and keep your head as it speeds up.",
        color="#b070f0",
        model=new_game,
        view=draw,
        preview=lambda context: arrange(new_game(context)),
        size=(800, 500),
        upright_size=UPRIGHT_SIZE,
        settings=Settings,
        hookspecs=hookspecs,
        prepare=prepare,
        finish=finish,
        hide=hide,
        challenge_setup=without_splits,
        held_in_countdown=charge_action,
        sounds={"tune": "sounds/tune.ogg", "slam": "sounds/slam.ogg"},
        controls={
            "left": ["Left", "Pad:dpleft"],
            "right": ["Right", "Pad:dpright"],
            "soft_drop": ["Down", "Pad:dpdown"],
            "hard_drop": ["Space", "Pad:dpup", "Pad:y"],
            "rotate_cw": ["Up", "X", "Pad:a"],
            "rotate_ccw": ["Z", "W", "Pad:b"],  # beside X on QWERTY and on AZERTY
            "rotate_half": ["A", "Q", "Pad:x"],
            "hold": ["C", "Pad:leftshoulder", "Pad:rightshoulder"],
        },
        gestures={
            "tap": "rotate_cw",
            "drag left": "left",
            "drag right": "right",
            "drag down": "soft_drop",
            "flick down": "hard_drop",
            "flick up": "hold",
        },
        labels={"rotate_cw": "Turn right", "rotate_ccw": "Turn left", "rotate_half": "Half turn"},
    )
    return [game]


@hookimpl
def borne_modes() -> list[Mode]:
    modes = [
        Mode("marathon", "Marathon", "tetris", "Clear 150 lines, faster and faster."),
        Mode(
            "sprint",
            "Sprint",
            "tetris",
            "Clear 20, 40 or 100 lines against the clock. Choose in Settings.",
            countdown=True,
            first_settings=("sprint_lines", *HANDLING),
        ),
        Mode(
            "ultra",
            "Ultra",
            "tetris",
            "Score all that you can in two minutes.",
            countdown=True,
            first_settings=HANDLING,
        ),
        Mode("endless", "Endless", "tetris", "No last line: how long can you last?"),
        Mode(
            "dig",
            "Dig",
            "tetris",
            "Dig through 10, 18 or 100 grey rows, fast. Choose in Settings.",
            settings={"grid": ""},
            countdown=True,
            first_settings=("dig_rows", *HANDLING),
        ),
        Mode(
            "puzzles",
            "Puzzles",
            "tetris",
            "A few pieces, one goal, and time to think.",
            settings={"rules": "modern", "level": 1},
            unused_settings=["grid"],
            levels=levels,
            add_level=add_level,
        ),
        Mode(
            "versus",
            "Versus",
            "tetris",
            "Clear lines to bury a friend or a bot.",
            settings={"rules": "modern", "grid": ""},
            players=(2, 2),
            model=Versus,
            view=draw_versus,
            upright_size=UPRIGHT_SIZE,
            preview=arrange_versus,
            countdown=True,
            first_settings=HANDLING,
        ),
    ]
    return [without_other_settings(named_by_setting(mode)) for mode in modes]


def without_other_settings(mode: Mode) -> Mode:
    """Hide from a mode the settings that only other modes use."""
    others = set().union(*OWN_SETTINGS.values()) - set(OWN_SETTINGS.get(mode.name, ()))
    return replace(mode, unused_settings=[*mode.unused_settings, *sorted(others)])
