"""From this class come the settings file, the settings screen and --set."""

from typing import Annotated

from msgspec import Struct

from launcher import setting


class Settings(Struct, frozen=True):
    start: Annotated[int, setting("Where the count starts", 0, 99)] = 0
