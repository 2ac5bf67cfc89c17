"""Tells the launcher about the extension."""

from launcher import Extension, hookimpl

from .model import Rules
from .settings import Settings
from .view import draw

EXTENSION = Extension(
    "wind_snake",
    "Wind snake",
    game="snake",
    description="Counts, and shows its count.",
    rules=Rules,
    view=draw,
    settings=Settings,
    controls={"wind_snake_reset": ["F9"]},
    labels={"wind_snake_reset": "Count again"},
)


@hookimpl
def borne_extensions() -> list[Extension]:
    return [EXTENSION]
