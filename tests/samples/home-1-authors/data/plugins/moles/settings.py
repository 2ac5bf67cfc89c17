"""From this class come the settings file, the settings screen and --set."""

from typing import Annotated

from msgspec import Struct

from launcher import setting


class Settings(Struct, frozen=True):
    seconds: Annotated[int, setting("How long a round lasts", 5, 120)] = 20
