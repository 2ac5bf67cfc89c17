"""Snake: each disc makes it faster."""

from typing import Annotated

from msgspec import Struct

from launcher import Context, Extension, hookimpl, setting
from plugins.snake import Item, Snake

FASTEST = 60


class Settings(Struct, frozen=True):
    step: Annotated[int, setting("Moves a second gained with each disc", 1, 10)] = 1


class SpeedUp:
    def __init__(self, context: Context) -> None:
        self.step = context.settings.step

    @hookimpl
    def snake_item_eaten(self, game: Snake, item: Item) -> None:
        if item.kind == "disc":
            game.ticks_per_second = min(FASTEST, game.ticks_per_second + self.step)


@hookimpl
def borne_extensions() -> list[Extension]:
    about = "Each disc makes the snake faster."
    return [
        Extension("speed_up", "Speed-up", "snake", SpeedUp, description=about, settings=Settings)
    ]
