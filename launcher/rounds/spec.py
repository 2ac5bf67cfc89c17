"""The description of how a round starts. Only `resolve`, in loading/resolve.py, builds one."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from launcher.contract.game import Bot, Extension, Game
from launcher.contract.mode import Level, Mode, players_in
from launcher.contract.record import FORMAT, Challenge, Occupant, Record, Result, Rules, is_match
from launcher.contract.seat import Seat
from launcher.contract.settings import field_named, fields_of, values_before
from launcher.contract.translation import _

NOT_PREPARED = msgspec.UNSET  # stands for the setup until the game's `prepare` has run


class SeatSpec(Struct, frozen=True):
    """Who takes one seat, and with which settings."""

    occupant: Occupant
    settings: Any  # the game's settings, with this occupant's own values for the personal ones
    bot: Bot | None = None  # also None in a replay whose bot is no longer installed

    @property
    def is_bot(self) -> bool:
        return self.occupant.kind == "bot"

    @property
    def name(self) -> str:
        return display_name(self.occupant, self.bot)


class RoundSpec(Struct, frozen=True, kw_only=True):
    """All that decides how a round starts.

    A challenge is a spec and a title. A record is a spec, the inputs and the result.
    """

    game: Game
    mode: Mode | None
    level: Level | None
    extensions: tuple[Extension, ...]  # in name order
    settings: Mapping[str, Any]  # by the name of the game or the extension
    seats: tuple[SeatSpec, ...]  # at least one
    player: str  # whose round it is, even if they only watch bots
    seed: int
    setup: object
    chosen_seed: bool = False  # the player could know what was coming
    challenge_title: str | None = None
    left_out: tuple[Extension, ...] = ()  # they were asked for, but cannot serve so many seats
    # What the game's `prepare` has put in `context.played` and `context.report`
    played: Mapping[str, object] = {}
    report: tuple[str, ...] = ()

    @property
    def parts(self) -> list[Game | Extension]:
        return [self.game, *self.extensions]

    @property
    def mode_name(self) -> str:
        return self.mode.name if self.mode else ""

    @property
    def level_name(self) -> str:
        return self.level.name if self.level else ""

    @property
    def fixed(self) -> dict[str, object]:
        """The settings that the mode and the level fix."""
        return fixed_settings(self.game, self.mode, self.level)

    @property
    def players(self) -> tuple[int, int]:
        """The fewest and the most seats that the mode allows."""
        return players_in(self.game, self.mode)

    @property
    def hide(self) -> Callable[[Any, Seat], object] | None:
        """The function that overwrites a model's secrets: the mode's, or else the game's."""
        return (self.mode and self.mode.hide) or self.game.hide

    @property
    def upright_size(self) -> tuple[int, int] | None:
        """The canvas for an upright screen, if every view of the round is made for one."""
        if any(extension.view and not extension.upright for extension in self.extensions):
            return None
        if self.mode and (self.mode.upright_size or self.mode.view):
            return self.mode.upright_size
        return self.game.upright_size

    @property
    def occupants(self) -> tuple[Occupant, ...]:
        return tuple(seat.occupant for seat in self.seats)

    @property
    def people(self) -> list[int]:
        """The numbers of the seats whose occupants are at this screen."""
        return [number for number, seat in enumerate(self.seats) if is_at_the_screen(seat.occupant)]

    @property
    def is_match(self) -> bool:
        return is_match(self.occupants)

    @property
    def challenge(self) -> Challenge | None:
        """The challenge that this round is an attempt at, with its settings written out.

        Those at their value of `before` are left out, so that an older challenge keeps its digest.
        """
        if self.challenge_title is None:
            return None
        record = self.blank_record()
        game, *extensions = map(_without_later, [record.game, *record.extensions], self.parts)
        return Challenge.of(replace(record, game=game, extensions=extensions), self.challenge_title)

    def blank_record(self) -> Record:
        """Write the spec down, as the record of a round in which nothing has happened yet."""
        game, *extensions = [
            Rules(part.name, part.version, _as_data(self.settings[part.name]))
            for part in self.parts
        ]
        return Record(
            format=FORMAT,
            player=self.player,
            game=game,
            extensions=extensions,
            seed=self.seed,
            setup=self.setup,
            inputs=[],
            ticks=0,
            result=Result(score=0, over=False, won=False),
            chosen_seed=self.chosen_seed,
            mode=self.mode_name,
            level=self.level_name,
            seats=self.occupants if self.is_match else (),
            seat_settings=self._differences_by_seat(game.settings),
        )

    def _differences_by_seat(self, usual: dict[str, Any]) -> tuple[dict[str, Any], ...]:
        """Give each seat's settings that differ from the round's, or () if no seat has any."""
        differences = tuple(
            {name: value for name, value in _as_data(seat.settings).items() if value != usual[name]}
            for seat in self.seats
        )
        return differences if any(differences) else ()


def is_at_the_screen(occupant: Occupant) -> bool:
    """Whether someone plays with this machine's keys, pads or mouse."""
    return occupant.kind in ("player", "guest")


def display_name(occupant: Occupant, bot: Bot | None) -> str:
    """Give the name that the screens show: "Zoé", "Guest 2", or a bot's title."""
    if occupant.kind == "guest":
        return f"{_('Guest')} {occupant.name}".strip()
    return bot.translate(bot.title) if bot and occupant.kind == "bot" else occupant.name


def fixed_settings(game: Game, mode: Mode | None, level: Level | None = None) -> dict[str, object]:
    """Give the settings that a mode and a level fix, with keys such as "snake.speed".

    One that the mode has no use for is fixed at its default.
    """
    fixed: dict[str, object] = {}
    for name in mode.unused_settings if mode else ():
        fixed[full_key(game, name)] = field_named(fields_of(game.settings), name).default
    for choice in (mode, level):
        if choice:
            fixed |= {full_key(game, key): value for key, value in choice.settings.items()}
    return fixed


def full_key(game: Game, key: str) -> str:
    """Turn "speed" into "snake.speed". A key that already names its owner stays as it is."""
    return key if "." in key else f"{game.name}.{key}"


def _without_later(rules: Rules, part: Game | Extension) -> Rules:
    """Leave out the later settings that change nothing to the rules as they were."""
    before = values_before(part.settings)
    kept = {name: value for name, value in rules.settings.items() if value != before.get(name)}
    return replace(rules, settings=kept)


def _as_data(settings: Struct) -> dict[str, Any]:
    """Give settings as they come back from JSON, where a tuple is a list."""
    values: dict[str, Any] = msgspec.json.decode(
        msgspec.json.encode(msgspec.structs.asdict(settings))
    )
    return values
