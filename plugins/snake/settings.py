"""Snake's settings. Their defaults are the assignment's numbers."""

from typing import Annotated

from msgspec import Struct

from launcher import setting


class Settings(Struct, frozen=True):
    speed: Annotated[int, setting("Moves a second", 1, 60)] = 10
    width: Annotated[int, setting("Width of the field, in squares", 8, 96)] = 32
    height: Annotated[int, setting("Height of the field, in squares", 8, 72)] = 24
    disc_interval: Annotated[float, setting("Seconds between two discs", 0.5, 60)] = 5
    disc_radius: Annotated[int, setting("Size of a disc: 20 is two squares across", 5, 100)] = 40
    disc_points: Annotated[int, setting("Points for eating a disc", 0, 99)] = 5
    disc_growth: Annotated[int, setting("Squares gained by eating a disc", 0, 50)] = 5
