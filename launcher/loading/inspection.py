"""Finds the mistakes in a plugin that would otherwise be silent, or fail much later."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from launcher.contract.drawing.colors import rgba
from launcher.contract.errors import UserError, did_you_mean, shortened, unknown_name
from launcher.contract.files import own_file
from launcher.contract.game import Bot, Extension, Game, Look
from launcher.contract.hooks import PROJECT
from launcher.contract.keys import FULL_SCREEN_KEY, GESTURES, PAUSE_KEYS, any_pad, key_name
from launcher.contract.mode import Mode
from launcher.contract.model import Model
from launcher.contract.player import DEFAULT_NAME, Player
from launcher.contract.seat import MOST_SEATS
from launcher.contract.settings import field_named, fields_of
from launcher.contract.translation import Phrase
from launcher.loading.catalog import Catalog
from launcher.loading.modes import extensions_in, levels_of
from launcher.loading.round_settings import make_all_settings
from launcher.rounds.bots import function_of
from launcher.rounds.plugin_mistakes import PluginMistake
from launcher.rounds.round import takes_pointer
from launcher.rounds.spec import fixed_settings
from launcher.rounds.wiring import declared_hooks

NAME = re.compile(r"[^\W\d][\w-]*")
# The methods that a model may have, and the arguments that each must take.
MODEL_METHODS = {
    "__init__": "self, context",
    "tick": "self",
    "type": "self, character",
    "press": "self, action",
    "release": "self, action",
    "pointer": "self, x, y, button",
    "pointer_up": "self, x, y, button",
}
RESERVED_SETTINGS = ("enabled", "controls")


def check_hooks(holder: object, declared: Mapping[str, Callable[..., object]]) -> None:
    """Check that each hook in a plugin's module, or in a class of rules, has been declared."""
    for name, function in inspect.getmembers(holder, inspect.isfunction):
        options = getattr(function, f"{PROJECT}_impl", None)
        if options is None:
            if name in declared:
                message = Phrase("{name} needs @hookimpl on the line above it.")
                raise PluginMistake(message.format(name=name), function)
            continue
        name = options.get("specname") or name
        if name not in declared:
            if options.get("optionalhook"):
                continue
            raise PluginMistake(
                unknown_name(Phrase("There is no hook “{name}”."), name, declared), function
            )
        offered = arguments_of(declared[name])
        for argument in arguments_of(function):
            if argument not in offered:
                message = Phrase("{name} has no argument “{argument}”. It offers: ({offered}).")
                raise PluginMistake(
                    message.format(name=name, argument=argument, offered=", ".join(offered)),
                    function,
                )


def arguments_of(function: Callable[..., object]) -> list[str]:
    """List the arguments that pluggy passes to a hook: those with no default, but for `self`."""
    parameters = inspect.signature(function).parameters.values()
    return [
        parameter.name
        for parameter in parameters
        if parameter.name != "self" and parameter.default is parameter.empty
    ]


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
    """Check what can be checked of a game or an extension before the other plugins are loaded."""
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
        own_file(part.folder, file)  # it raises if the file will not do
    if isinstance(part, Game):
        _check_game(part)


def _check_game(game: Game) -> None:
    _expect("model", callable(game.model), "Model")
    view_is_a_model = inspect.isclass(game.view) and issubclass(game.view, Model)
    _expect("view", callable(game.view) and not view_is_a_model, "draw(game, canvas)")
    _expect("size", _is_a_size(game.size), "(640, 480)")
    _check_upright_size(game.upright_size, game, game.model)
    _expect("files", not isinstance(game.files, str), '["images/*"]')
    _expect("pause_keys", not isinstance(game.pause_keys, str), '["Space"]')
    # Each of these three functions raises if it cannot read what it is given.
    for key in game.pause_keys:
        key_name(key)
    rgba(game.color or "white")
    declared_hooks(game.hookspecs)
    _check_gestures(game)
    are_looks = all(isinstance(look, Look) and isinstance(look.stars, int) for look in game.looks)
    _expect("looks", are_looks, '[Look("blue", "Blue", stars=3)]')
    _check_arguments(game.portrait, "context")

    _check_arguments(game.view, "model, canvas")
    _check_arguments(game.prepare, "context, player")
    _check_arguments(game.finish, "model, player")
    _check_arguments(game.remember, "model, player")
    _check_hide(game.hide)
    _check_arguments(game.challenge_setup, "setup")
    _check_arguments(game.held_in_countdown, "action, seconds")
    _check_arguments(game.player_renamed, "player, old_name")
    _check_arguments(game.player_removed, "player")
    if inspect.isclass(game.model):
        for method, arguments in MODEL_METHODS.items():
            _check_arguments(vars(game.model).get(method), arguments)


def _is_a_size(size: object) -> bool:
    match size:
        case [int() | float() as width, int() | float() as height]:
            return 1 <= width <= 100_000 and 1 <= height <= 100_000
    return False


def _check_upright_size(size: tuple[int, int] | None, game: Game, model: object) -> None:
    if size is None:
        return
    _expect("upright_size", _is_a_size(size), "(360, 540)")
    if takes_pointer(game, model if inspect.isclass(model) and issubclass(model, Model) else Model):
        message = Phrase(
            "It has upright_size=, but its model takes a pointer, so its canvas must keep one size."
            " Remove upright_size=, or draw buttons with action= instead."
        )
        raise UserError(message)


def _check_gestures(game: Game) -> None:
    gestures = {} if game.gestures is None else game.gestures
    _expect("gestures", isinstance(gestures, Mapping), '{"tap": "jump"}')
    for gesture, action in gestures.items():
        _expect("gestures", isinstance(gesture, str) and isinstance(action, str), '{"tap": "jump"}')
        if gesture not in GESTURES:
            message = Phrase("There is no gesture “{name}”.")
            raise UserError(unknown_name(message, gesture, GESTURES))
        if action not in game.controls:
            message = Phrase("A gesture presses “{name}”, which is not in controls=.")
            raise UserError(unknown_name(message, action, game.controls))


def _check_hide(hide: object) -> None:
    _expect("hide", hide is None or callable(hide), "hide(model, seat)")
    _check_arguments(hide, "model, seat")


def check_extension(extension: Extension, catalog: Catalog) -> None:
    """Check that an extension fits its game's hooks, and takes no action of another part."""
    game = _game_of(extension, catalog)
    rules = extension.rules
    if inspect.isclass(rules):
        check_hooks(rules, declared_hooks(game.hookspecs))
        _check_arguments(rules.__init__, "self, context")
        _check_arguments(getattr(rules, "press", None), "self, action")
    if extension.controls and not (inspect.isfunction(rules) or hasattr(rules, "press")):
        raise UserError(Phrase("It has controls=, so its rules need a method press(self, action)."))
    _check_arguments(extension.view, "rules, model, canvas")
    _expect("icon", extension.icon is None or callable(extension.icon), "draw_icon(canvas)")
    _check_arguments(extension.icon, "canvas")
    # Of two parts that name the same action, the one that was loaded later is at fault.
    siblings = [*(catalog.extensions_of(game) if extension.controls else []), extension]
    earlier: list[Game | Extension] = [game, *siblings[: siblings.index(extension)]]
    for other in earlier:
        for action in extension.controls.keys() & other.controls.keys():
            raise name_taken(action, other.name)


def check_mode(mode: Mode, catalog: Catalog) -> None:
    """Check a mode's name and functions, and the settings that it and its levels fix."""
    _check_names(mode)
    game = _game_of(mode, catalog)
    first = next(other for other in catalog.modes_of(game) if other.name == mode.name)
    if first is not mode:
        raise name_taken(mode.name, catalog.plugin_of(first).name)
    _check_players(mode.players or game.players)
    _expect("extensions", not isinstance(mode.extensions, str), f'["{mode.extensions}"]')
    _check_arguments(mode.view, "model, canvas")
    _check_hide(mode.hide)
    _check_upright_size(mode.upright_size, game, mode.model or game.model)
    _check_arguments(mode.levels, "player")
    _check_arguments(mode.add_level, "player, name, data")
    _check_arguments(mode.after_a_loss, "model")
    _expect("skips", isinstance(mode.skips, int) and mode.skips >= 0, "2")
    for name in mode.first_settings:
        field_named(fields_of(game.settings), name)
    extensions = extensions_in(catalog, mode)
    make_all_settings(game, extensions, fixed_settings(game, mode))
    if not callable(mode.levels):
        for level in levels_of(mode, Player(DEFAULT_NAME)):
            make_all_settings(game, extensions, fixed_settings(game, mode, level))


def check_bot(bot: Bot, catalog: Catalog) -> None:
    """Check a bot's name and function, and that its game and its modes exist."""
    _check_names(bot)
    game = _game_of(bot, catalog)
    first = next(
        other for other in catalog.bots if (other.game, other.name) == (bot.game, bot.name)
    )
    if first is not bot:
        raise name_taken(bot.name, catalog.plugin_of(first).name)
    _expect("modes", not isinstance(bot.modes, str), f'["{bot.modes}"]')
    for name in bot.modes:
        catalog.mode(game, name)
    _expect("play", callable(function_of(bot)), "play(round, seat)")
    if inspect.isclass(bot.play):
        _check_arguments(bot.play.__init__, "self, context")
        _check_arguments(function_of(bot), "self, round, seat")
    else:
        _check_arguments(bot.play, "round, seat")


def _game_of(addition: Extension | Mode | Bot, catalog: Catalog) -> Game:
    game = catalog.parts.get(addition.game)
    if not isinstance(game, Game):
        raise missing_game(addition.game, catalog.games.values())
    return game


def _check_arguments(function: object, arguments: str) -> None:
    """Check that a function takes these arguments.

    Calling it wrongly would raise inside the launcher, with no line of the plugin's to show.
    """
    if inspect.isfunction(function):
        try:
            inspect.signature(function).bind(*arguments.split(", "))
        except TypeError:
            message = Phrase("{name} must take ({arguments}).")
            raise PluginMistake(
                message.format(name=function.__name__, arguments=arguments), function
            ) from None


def name_taken(name: str, other: object) -> UserError:
    return UserError(
        Phrase("The name “{name}” is already used by {other}.").format(name=name, other=other)
    )


def missing_game(name: str, games: Iterable[Game] = ()) -> UserError:
    """Make the error for a game that is missing. It suggests one whose title was given instead."""
    message = Phrase("It needs the game “{name}”, which is missing.")
    meant = [game.name for game in games if str(name).lower() in (game.name, game.title.lower())]
    denial, question = message.format(name=shortened(name)), did_you_mean(meant[0] if meant else "")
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
    settings()  # its __post_init__ may refuse the defaults as a whole


def _expect(argument: str, holds: bool, expected: str) -> None:
    """Unless the condition holds, say that an argument is wrong, and what was expected."""
    if not holds:
        message = Phrase("Its {argument}= is wrong. Expected: {expected}.")
        raise UserError(message.format(argument=argument, expected=expected))
