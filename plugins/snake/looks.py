"""How the snake can look. A player earns the looks with stars."""

from typing import NamedTuple

from launcher import Look


class Skin(NamedTuple):
    """The colours of a snake, and what it wears."""

    body: tuple[str, ...]  # one for each square, over and over
    head: str
    spots: str = "#00000024"
    horns: str = ""  # their colour, if it has any


GRASS_SNAKE = Skin(("#7ddc4f",), "#a3f06b")
WINNER, DEAD = Skin(("#ffcf4d",), "#ffe48f"), Skin(("#93a89a",), "#c3d2c6")
RAINBOW = ("#f6f06a", "#8cf06e", "#4fe8d0", "#5cb8ff", "#b394ff", "#ff9cf0")
SKINS = {
    Look("grass", "Grass"): GRASS_SNAKE,
    Look("ocean", "Ocean", stars=3): Skin(("#45b4ff",), "#8fd6ff", "#ffffffb0"),
    Look("bee", "Bee", stars=8): Skin(("#ffe11f", "#6e6284"), "#ffee70", "#00000000"),
    Look("candy", "Candy", stars=16): Skin(("#ff8fe0", "#ffffff"), "#ffb8ec", "#00000000"),
    Look("rainbow", "Rainbow", stars=30): Skin(RAINBOW, "#ffffff", "#ffffff70"),
    Look("dragon", "Dragon", stars=45): Skin(("#a070ff",), "#c3a3ff", "#ffe066", "#ffe066"),
}
SKIN_OF_LOOK = {look.name: skin for look, skin in SKINS.items()}
