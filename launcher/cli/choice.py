"""The options that choose a round, which `play` and `challenge` share."""

import os
from collections.abc import Callable
from typing import Any, TypeVar

import click

from launcher.contract.game import Extension
from launcher.contract.mode import Level
from launcher.contract.record import Occupant
from launcher.contract.translation import _
from launcher.host.own_levels import OwnLevels
from launcher.host.progress import Progress
from launcher.host.session import Session
from launcher.loading.choosing import level_named
from launcher.loading.seating import mode_for, occupant_named, seated
from launcher.rounds.lineup import Lineup

F = TypeVar("F", bound=Callable[..., Any])
SEEDS = click.IntRange(0, 2**63 - 1)
OPTIONS = [
    click.option("--seed", type=SEEDS, metavar="N", help="The same seed gives the same round."),
    click.option(
        "--set", "changes", multiple=True, metavar="KEY=VALUE", help="A setting, this once."
    ),
    click.option(
        "--with", "extensions", multiple=True, metavar="EXTENSION", help="Add it, this once."
    ),
    click.option("--mode", metavar="NAME", help="One of the game's modes."),
    click.option("--level", metavar="NAME", help="Or its number, from 1, or a file."),
    click.option(
        "--seat", "seats", multiple=True, metavar="WHO", help="A name, guest or bot:NAME."
    ),
]


def round_options(command: F) -> F:
    for option in reversed(OPTIONS):
        command = option(command)
    return command


class Choice:
    def __init__(
        self,
        session: Session,
        game: str,
        changes: tuple[str, ...],
        extensions: tuple[str, ...],
        mode: str | None,
        level: str | None,
        seats: tuple[str, ...],
    ) -> None:
        """`game` may also name an extension, which is then added to its game."""
        if not all("=" in change for change in changes):
            raise click.UsageError(_("--set takes KEY=VALUE, as in --set speed=12."))
        pairs = (change.split("=", 1) for change in changes)
        self.typed = {key.strip(): value for key, value in pairs}
        self._session, self._game, self._extensions = session, game, extensions
        self._mode, self._level = mode, level
        self.occupants = [occupant_named(one) for one in seats]
        for index, one in reversed(list(enumerate(self.occupants))):
            if one.kind == "player":  # the first of them is the current one
                session.players.chosen = session.players.spelling(one.name)
                self.occupants[index] = Occupant("player", session.players.chosen)
        session.try_again(game)

    def lineup(self) -> Lineup:
        """From the plugins and the settings as they are now."""
        catalog, preferences = self._session.catalog, self._session.preferences
        part = catalog.parts.get(self._game)
        game = catalog.game(part.game if isinstance(part, Extension) else self._game)
        also = [self._game, *self._extensions] if isinstance(part, Extension) else self._extensions
        mode = catalog.mode(game, self._mode) if self._mode else part and catalog.owner_of(part)
        usual = preferences.default_mode(game, self.typed)
        mode = mode or (
            mode_for(catalog, game, len(self.occupants), usual) if self.occupants else usual
        )
        level = self._chosen_level(Progress(self._session, game, mode))
        lineup = preferences.lineup(game, also, self.typed, mode, level)
        return seated(catalog, lineup, self.occupants) if self.occupants else lineup

    def _chosen_level(self, progress: Progress) -> Level | None:
        """A file is read afresh each time, even if a level has its name."""
        takes_files = progress.mode and progress.mode.add_level
        if self._level and takes_files and os.path.isfile(self._level):
            self._own_levels = OwnLevels(self._session, progress)  # the round may need its files
            return self._own_levels.from_command_line(self._level)
        level = level_named(progress.levels, self._level) if self._level else progress.to_play()
        self._level = level.name if level else None  # Play again stays on it
        return level
