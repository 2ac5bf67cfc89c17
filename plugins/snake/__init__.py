"""Snake. Extensions import the names in `__all__` from `plugins.snake`."""

from pathlib import Path

from launcher import Game, Mode, hookimpl

from . import hookspecs
from .ground import OPPOSITE, STEPS, Cell, Item
from .layout import UPRIGHT_SIZE, Layout, glide, progress
from .looks import GRASS_SNAKE, SKINS
from .model import Playfield, Snake
from .settings import Settings
from .view import draw, draw_field, draw_score, draw_snake, portrait, preview, tip

__all__ = ["OPPOSITE", "STEPS", "UPRIGHT_SIZE", "Cell", "Item", "Layout", "Playfield", "Snake"]
__all__ += ["draw_field", "draw_score", "draw_snake", "glide", "progress"]


@hookimpl
def borne_games() -> list[Game]:
    game = Game(
        "snake",
        "Snake",
        description="Eat, grow, and do not bite yourself.",
        model=Snake,
        view=draw,
        upright_size=UPRIGHT_SIZE,
        preview=preview,
        settings=Settings,
        hookspecs=hookspecs,
        controls={
            "up": ["Up", "W", "Z"],
            "down": ["Down", "S"],
            "left": ["Left", "A", "Q"],
            "right": ["Right", "D"],
        },
        color=GRASS_SNAKE.body[0],
        looks=list(SKINS),
        portrait=portrait,
        sounds={"garden": "garden.ogg"},
        pause_keys=["Space"],
        starts_paused=True,
    )
    return [game]


@hookimpl
def borne_modes() -> list[Mode]:
    about = "Every second counts, and golden discs make you grow."
    return [Mode("classic", "Classic", "snake", description=about, after_a_loss=tip)]


@hookimpl
def borne_templates() -> dict[str, Path]:
    """Offer `new snake-extension NAME`."""
    return {"snake-extension": Path(__file__).parent / "starter" / "extension.py.in"}
