"""Turns what was asked for into a RoundSpec. Nothing else builds one.

A `Request` says what is wanted, and a `Profile` fills in the rest. A challenge or a record leaves
nothing to fill in: recorded.py only looks its names up.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import SystemRandom
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from launcher.contract.errors import UserError
from launcher.contract.game import Bot, Extension, Game
from launcher.contract.mode import Level, Mode, players_in
from launcher.contract.player import DEFAULT_NAME, GUEST_NAMES, Player, name_key
from launcher.contract.record import GUEST, Challenge, Occupant, Record
from launcher.contract.settings import fields_of
from launcher.contract.translation import _
from launcher.loading.catalog import Catalog
from launcher.loading.modes import (
    check_seat_count,
    default_mode,
    extensions_in,
    in_name_order,
    level_named,
    levels_of,
    mode_with_seats,
    unfit_extensions,
)
from launcher.loading.recorded import spec_of_record
from launcher.loading.round_settings import find_setting, make_all_settings, with_values
from launcher.rounds.playback import Playback
from launcher.rounds.spec import NOT_PREPARED, RoundSpec, SeatSpec, fixed_settings, full_key


class Request(Struct, frozen=True):
    """What someone asks for. Settings have keys such as "speed" and "wind.force"."""

    game: Game | str  # an extension's name asks for its game, with that extension
    mode: Mode | str | None = None
    level: Level | str | int | Path | None = None  # a name, a number from 1, or a file to read
    extensions: Sequence[Extension | str] = ()  # besides those that are switched on
    settings: Mapping[str, object] = {}
    typed_settings: Mapping[str, str] = {}  # as texts, from the command line
    seats: Sequence[Occupant | Bot] = ()  # by default the player, and guests if more are needed
    seed: int | None = None  # by default a new one
    chosen_seed: bool = False  # whether the seed is the player's own choice
    setup: object = None  # in place of the game's `prepare`


class Profile:
    """What a request is completed with. This one has the defaults, and reads no user's file."""

    def __init__(self, catalog: Catalog, player: str = DEFAULT_NAME) -> None:
        self.catalog, self.player = catalog, player

    def enabled_extensions(self, game: Game) -> list[Extension]:
        return []

    def settings(self, part: Game | Extension, player: str) -> Mapping[str, object]:
        """Give a player's values for a game or an extension. The others are the defaults."""
        return {}

    def level(self, game: Game, mode: Mode | None, wanted: str | int | Path | None) -> Level | None:
        """Find the level that is wanted, or else the first."""
        name = str(wanted) if isinstance(wanted, Path) else wanted
        return level_named(levels_of(mode, Player(DEFAULT_NAME)), name)


def resolve(request: Request | Challenge | Record, profile: Profile) -> RoundSpec:
    """Build the spec of a round. Raises UserError if there can be no such round."""
    if isinstance(request, Record):
        return spec_of_record(request, profile.catalog)
    if isinstance(request, Challenge):
        start = replace(request.blank_record(), player=profile.player)
        return replace(spec_of_record(start, profile.catalog), challenge_title=request.title)
    return _resolve_request(request, profile)


def playback_of(record: Record, catalog: Catalog) -> Playback:
    """Get ready to play a record again."""
    return Playback(record, resolve(record, Profile(catalog)))


def new_seed() -> int:
    return SystemRandom().randrange(10**9)


def _resolve_request(request: Request, profile: Profile) -> RoundSpec:
    game, named_extension = _choose_game(request, profile.catalog)
    mode = _choose_mode(request, profile, game, named_extension)
    level = _choose_level(request, profile, game, mode)
    extensions = _choose_extensions(request, profile, game, mode, named_extension)
    imposed = _imposed_settings(request, game, mode, level, extensions)
    parts: list[Game | Extension] = [game, *extensions]
    usual = {
        f"{part.name}.{name}": value
        for part in parts
        for name, value in profile.settings(part, profile.player).items()
    }
    settings = make_all_settings(game, extensions, usual | imposed)
    chosen = _choose_seats(request, profile, game, mode)
    owners = settings_owners([occupant for occupant, _bot in chosen])
    seats = tuple(
        SeatSpec(occupant, _seat_settings(profile, game, owner, settings, imposed), bot)
        for (occupant, bot), owner in zip(chosen, owners, strict=True)
    )
    left_out = unfit_extensions(extensions, mode, len(seats))
    setups = [request.setup, level.setup if level else None]
    return RoundSpec(
        game=game,
        mode=mode,
        level=level,
        extensions=tuple(extension for extension in extensions if extension not in left_out),
        settings=settings,
        seats=seats,
        player=profile.player,
        seed=new_seed() if request.seed is None else request.seed,
        setup=next((setup for setup in setups if setup is not None), NOT_PREPARED),
        chosen_seed=request.chosen_seed,
        left_out=left_out,
    )


def _choose_game(request: Request, catalog: Catalog) -> tuple[Game, Extension | None]:
    """Give the game, and the extension that the request has named in its place, if any."""
    if not isinstance(request.game, str):
        return request.game, None
    extension = catalog.extensions.get(request.game)
    return catalog.game(extension.game if extension else request.game), extension


def _choose_mode(
    request: Request, profile: Profile, game: Game, named_extension: Extension | None
) -> Mode | None:
    """Give the mode that is asked for, or else the one that suits the settings and the seats."""
    catalog = profile.catalog
    if request.mode is not None:
        return catalog.mode(game, request.mode) if isinstance(request.mode, str) else request.mode
    if catalog.parts.get(game.name) is not game:  # a test's own game, which has no known mode
        return None
    if named_extension and (owner := catalog.owner_of(named_extension)):
        return owner
    usual = profile.settings(game, profile.player)
    mode = default_mode(catalog, game, {**usual, **request.settings, **request.typed_settings})
    return mode_with_seats(catalog, game, len(request.seats), mode) if request.seats else mode


def _choose_level(
    request: Request, profile: Profile, game: Game, mode: Mode | None
) -> Level | None:
    wanted = request.level
    level = wanted if isinstance(wanted, Level) else profile.level(game, mode, wanted)
    if level and level.problem:
        raise UserError(level.problem)
    if mode and mode.levels and not level:
        raise UserError(_("{name} has no level yet.").format(name=mode.translate(mode.title)))
    return level


def _choose_extensions(
    request: Request,
    profile: Profile,
    game: Game,
    mode: Mode | None,
    named_extension: Extension | None,
) -> list[Extension]:
    """Give the extensions that are switched on, asked for or brought by the mode, sorted."""
    extensions = profile.enabled_extensions(game)
    if named_extension:
        extensions.append(named_extension)
    for wanted in request.extensions:
        extensions.append(profile.catalog.extension(wanted) if isinstance(wanted, str) else wanted)
    return in_name_order([*extensions, *extensions_in(profile.catalog, mode)])


def _imposed_settings(
    request: Request,
    game: Game,
    mode: Mode | None,
    level: Level | None,
    extensions: Sequence[Extension],
) -> dict[str, object]:
    """Give the settings that overrule a player's own: those asked for, and those that are fixed."""
    asked = {full_key(game, key): value for key, value in request.settings.items()}
    for key, text in request.typed_settings.items():
        owner, field = find_setting(game, extensions, key)
        asked[full_key(game, key)] = field.parse(text, field.label_and_name(owner.translate))
    fixed = fixed_settings(game, mode, level)
    for key in sorted(asked.keys() & fixed.keys()):
        _owner, field = find_setting(game, extensions, key)
        if field.check(asked[key]) != field.check(fixed[key]):
            raise UserError(_("{name} cannot be changed in this mode.").format(name=field.name))
    return asked | fixed


def _choose_seats(
    request: Request, profile: Profile, game: Game, mode: Mode | None
) -> list[tuple[Occupant, Bot | None]]:
    """Give the occupant of each seat, with their bot if they are one."""
    fewest, _most = players_in(game, mode)
    wanted = request.seats or [Occupant("player", profile.player), *[GUEST] * (fewest - 1)]
    check_seat_count(game, mode, len(wanted))
    occupants = [Occupant("bot", who.name) if isinstance(who, Bot) else who for who in wanted]
    names = [name_key(occupant.name) for occupant in occupants if occupant.kind == "player"]
    if len(set(names)) < len(names):
        raise UserError(_("A player can take only one seat."))
    given_bots = {who.name: who for who in wanted if isinstance(who, Bot)}
    seats = []
    for occupant in _with_guests_numbered(occupants):
        bot = None
        if occupant.kind == "bot":
            bot = given_bots.get(occupant.name) or profile.catalog.bot(game, occupant.name)
            _check_bot_plays(bot, game, mode)
        seats.append((occupant, bot))
    return seats


def _check_bot_plays(bot: Bot, game: Game, mode: Mode | None) -> None:
    if bot.game != game.name or not bot.plays(mode.name if mode else ""):
        modes = ", ".join(bot.modes) or bot.game
        raise UserError(_("{name} only plays: {modes}.").format(name=bot.name, modes=modes))


def _with_guests_numbered(occupants: list[Occupant]) -> list[Occupant]:
    """Number the guests, if there are several and they have no numbers yet."""
    guests = [occupant for occupant in occupants if occupant.kind == "guest"]
    if len(guests) < 2 or any(guest.name for guest in guests):
        return occupants
    numbered = (Occupant("guest", str(number)) for number in range(1, len(guests) + 1))
    return [next(numbered) if occupant.kind == "guest" else occupant for occupant in occupants]


def settings_owners(occupants: Sequence[Occupant]) -> list[str]:
    """Name whose personal settings and controls each seat has. "" is the current player.

    Among several seats, a guest or a visitor has those that are kept for the guests of that seat.
    """
    owners = [occupant.name if occupant.kind == "player" else "" for occupant in occupants]
    for number, occupant in enumerate(occupants):
        if occupant.kind in ("guest", "visitor") and len(occupants) > 1:
            owners[number] = GUEST_NAMES[number]
    return owners


def _seat_settings(
    profile: Profile,
    game: Game,
    owner: str,
    settings: Mapping[str, Any],
    imposed: Mapping[str, object],
) -> Any:
    """Give the round's settings, with this owner's values for the personal ones."""
    if owner in ("", profile.player):
        return settings[game.name]
    own = profile.settings(game, owner)
    personal = {
        name: own.get(name, field.default)
        for name, field in fields_of(game.settings).items()
        if field.personal and full_key(game, name) not in imposed
    }
    return with_values(settings[game.name], personal)
