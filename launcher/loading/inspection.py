"""Finds the mistakes in a plugin that would otherwise be silent, or fail much later."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from launcher.contract.bot import Bot
from launcher.contract.drawing.colors import rgba
from launcher.contract.errors import UserError, did_you_mean, shortened, unknown
from launcher.contract.game import Extension, Game
from launcher.contract.hooks import PROJECT
from launcher.contract.keys import FULL_SCREEN_KEY, PAUSE_KEYS, any_pad, key_name
from launcher.contract.mode import Mode
from launcher.contract.model import Model
from launcher.contract.origin import own_file
from launcher.contract.player import DEFAULT_NAME, Player
from launcher.contract.seat import MOST_SEATS
from launcher.contract.settings import fields_of
from launcher.contract.translation import Phrase
from launcher.loading.catalog import Catalog
from launcher.loading.modes import extensions_in, levels_of
from launcher.loading.resolve import make_all_settings
from launcher.rounds.bots import function_of
from launcher.rounds.faults import Fault
from launcher.rounds.spec import fixed_settings
from launcher.rounds.wiring import declared_hooks

NAME = re.compile(r"[^\W\d][\w-]*")
MODEL_METHODS = {"__init__": "self, context", "tick": "self", "type": "self, character"}
MODEL_METHODS |= {
    "press": "self, action",
    "release": "self, action",
    "pointer": "self, x, y, button",
    "pointer_up": "self, x, y, button",
}
RESERVED_SETTINGS = ("enabled", "controls")


def check_hooks(holder: object, declared: Mapping[str, Callable[..., object]]) -> None:
    """`holder` is a plugin's module, or the class of an extension's rules."""
    for name, function in inspect.getmembers(holder, inspect.isfunction):
        options = getattr(function, f"{PROJECT}_impl", None)
        if options is None:
            if name in declared:
                message = Phrase("{name} needs @hookimpl on the line above it.")
                raise Fault(message.format(name=name), function)
            continue
        name = options.get("specname") or name
        if name not in declared:
            if options.get("optionalhook"):
                continue
            raise Fault(unknown(Phrase("There is no hook “{name}”."), name, declared), function)
        offered = arguments_of(declared[name])
        for argument in arguments_of(function):
            if argument not in offered:
                message = Phrase("{name} has no argument “{argument}”. It offers: ({offered}).")
                raise Fault(
                    message.format(name=name, argument=argument, offered=", ".join(offered)),
                    function,
                )


def arguments_of(function: Callable[..., object]) -> list[str]:
    parameters = inspect.signature(function).parameters.values()
    return [one.name for one in parameters if one.name != "self" and one.default is one.empty]


def _check_names(part: Game | Extension | Mode | Bot) -> None:
    if not (isinstance(part.name, str) and NAME.fullmatch(part.name)):
        message = Phrase("“{name}” will not do as a name: use letters, digits and _.")
        raise UserError(message.format(name=part.name))
    _expect("title", isinstance(part.title, str), "str")
    _expect("description", isinstance(part.description, str), "str")


def _check_players(players: object) -> None:
    match players:
        case [int(low), int(high)] if 1 <= low <= high <= MOST_SEATS:
            return
    _expect("players", False, f"(1, 1), (2, 2) … ({MOST_SEATS}, {MOST_SEATS})")


def check_part(part: Game | Extension) -> None:
    _check_names(part)
    _check_players(part.players)
    _expect("version", isinstance(part.version, int), "int")
    _expect("labels", all(isinstance(label, str) for label in part.labels.values()), "str")
    _check_settings(part.settings)
    for action, keys in part.controls.items():
        _expect("controls", isinstance(action, str) and not isinstance(keys, str), '{"a": ["A"]}')
        for key in map(key_name, keys):
            if any_pad(key) in (*PAUSE_KEYS, FULL_SCREEN_KEY):
                raise UserError(Phrase("The launcher keeps {key} for itself.").format(key=key))
    for file in part.sounds.values():
        own_file(part.folder, file)
    if isinstance(part, Game):
        _expect("model", callable(part.model), "Model")
        is_swapped = inspect.isclass(part.view) and issubclass(part.view, Model)
        _expect("view", callable(part.view) and not is_swapped, "draw(game, canvas)")
        _expect(
            "size",
            len(part.size) == 2 and all(1 <= side <= 100_000 for side in part.size),
            "(640, 480)",
        )
        _expect("pause_keys", not isinstance(part.pause_keys, str), '["Space"]')
        for key in part.pause_keys:
            key_name(key)
        rgba(part.color or "white")
        declared_hooks(part.hookspecs)
        _check_call(part.view, "model, canvas")
        _check_call(part.prepare, "context, player")
        _check_call(part.finish, "model, player")
        _check_call(part.challenge_setup, "setup")
        _check_call(part.held_in_countdown, "action, seconds")
        _check_call(part.player_renamed, "player, old_name")
        _check_call(part.player_removed, "player")
        for method, arguments in MODEL_METHODS.items():
            _check_call(
                vars(part.model).get(method) if inspect.isclass(part.model) else None, arguments
            )


def check_extension(extension: Extension, catalog: Catalog) -> None:
    game = catalog.parts.get(extension.game)
    if not isinstance(game, Game):
        raise missing_game(extension.game, catalog.games.values())
    rules = extension.rules
    if inspect.isclass(rules):
        check_hooks(rules, declared_hooks(game.hookspecs))
        _check_call(rules.__init__, "self, context")
        _check_call(getattr(rules, "press", None), "self, action")
    if extension.controls and not (inspect.isfunction(rules) or hasattr(rules, "press")):
        raise UserError(Phrase("It has controls=, so its rules need a method press(self, action)."))
    _check_call(extension.view, "rules, model, canvas")
    siblings = [*(catalog.extensions_of(game) if extension.controls else []), extension]
    earlier: list[Game | Extension] = [game, *siblings[: siblings.index(extension)]]
    for other in earlier:
        for action in extension.controls.keys() & other.controls.keys():
            raise name_taken(action, other.name)


def check_mode(mode: Mode, catalog: Catalog) -> None:
    _check_names(mode)
    game = catalog.parts.get(mode.game)
    if not isinstance(game, Game):
        raise missing_game(mode.game, catalog.games.values())
    first = next(other for other in catalog.modes_of(game) if other.name == mode.name)
    if first is not mode:
        raise name_taken(mode.name, catalog.plugin_of(first).name)
    _check_players(mode.players or game.players)
    _expect("extensions", not isinstance(mode.extensions, str), f'["{mode.extensions}"]')
    _check_call(mode.view, "model, canvas")
    _check_call(mode.levels, "player")
    _check_call(mode.add_level, "player, name, data")
    extensions = extensions_in(catalog, mode)
    make_all_settings(game, extensions, fixed_settings(game, mode))
    if not callable(mode.levels):
        for level in levels_of(mode, Player(DEFAULT_NAME)):
            make_all_settings(game, extensions, fixed_settings(game, mode, level))


def check_bot(bot: Bot, catalog: Catalog) -> None:
    _check_names(bot)
    game = catalog.parts.get(bot.game)
    if not isinstance(game, Game):
        raise missing_game(bot.game, catalog.games.values())
    first = next(one for one in catalog.bots if (one.game, one.name) == (bot.game, bot.name))
    if first is not bot:
        raise name_taken(bot.name, catalog.plugin_of(first).name)
    _expect("modes", not isinstance(bot.modes, str), f'["{bot.modes}"]')
    for name in bot.modes:
        catalog.mode(game, name)
    _expect("play", callable(function_of(bot)), "play(round, seat)")
    if inspect.isclass(bot.play):
        _check_call(bot.play.__init__, "self, context")
    _check_call(
        function_of(bot), "self, round, seat" if inspect.isclass(bot.play) else "round, seat"
    )


def _check_call(function: object, arguments: str) -> None:
    """Else the error would come from inside the launcher, with no line of the plugin's."""
    if inspect.isfunction(function):
        try:
            inspect.signature(function).bind(*arguments.split(", "))
        except TypeError:
            message = Phrase("{name} must take ({arguments}).")
            raise Fault(
                message.format(name=function.__name__, arguments=arguments), function
            ) from None


def name_taken(name: str, other: object) -> UserError:
    return UserError(
        Phrase("The name “{name}” is already used by {other}.").format(name=name, other=other)
    )


def missing_game(name: str, games: Iterable[Game] = ()) -> UserError:
    message = Phrase("It needs the game “{name}”, which is missing.")
    meant = [game.name for game in games if str(name).lower() in (game.name, game.title.lower())]
    denial, question = message.format(name=shortened(name)), did_you_mean("".join(meant[:1]))
    return UserError(Phrase("{denial} {question}", denial=denial, question=question))


def _check_settings(settings: type[Struct]) -> None:
    is_struct = isinstance(settings, type) and issubclass(settings, Struct)
    _expect("settings", is_struct, "msgspec.Struct")
    for field in fields_of(settings).values():
        if field.name in RESERVED_SETTINGS:
            raise UserError(Phrase("The launcher keeps {key} for itself.").format(key=field.name))
        try:
            field.check(field.default)
        except UserError as error:
            raise UserError(Phrase("A default is wrong: {reason}").format(reason=error)) from None
    settings()


def _expect(argument: str, holds: bool, expected: str) -> None:
    if not holds:
        message = Phrase("Its {argument}= is wrong. Expected: {expected}.")
        raise UserError(message.format(argument=argument, expected=expected))
