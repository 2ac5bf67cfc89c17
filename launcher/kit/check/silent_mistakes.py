"""Finds the mistakes that raise nothing: the game runs, but a part of it is never used."""

import ast
from collections.abc import Iterator

from launcher.contract.errors import nearest_name
from launcher.contract.files import own_file
from launcher.contract.game import Extension, Game
from launcher.contract.model import Model
from launcher.contract.record import Press
from launcher.contract.settings import fields_of
from launcher.contract.sounds import LONGEST_SECONDS
from launcher.contract.translation import _
from launcher.kit.check.finding import Finding
from launcher.kit.check.media import sound_problem
from launcher.kit.check.sources import line_holding, nodes_with_neighbours
from launcher.loading.catalog import Failure, Plugin
from launcher.rounds.round import Round

# What to write in the model, for the names of Pygame Zero, Arcade, pyglet and Pyxel.
OTHER_ENGINES_NAMES = {
    "def tick(self), ticks_per_second = 60": ("update", "on_update"),
    "def press(self, action), Game(..., controls={...})": ("on_key_down", "on_key_press"),
    "def release(self, action), self.context.held": ("on_key_up", "on_key_release"),
    "def pointer(self, x, y, button)": ("on_mouse_down", "on_mouse_press"),
    "def pointer_up(self, x, y, button)": ("on_mouse_up", "on_mouse_release"),
    "self.context.mouse.x, Game(..., mouse=True)": (
        "on_mouse_move",
        "on_mouse_motion",
        "on_mouse_drag",
    ),
    "def type(self, character)": ("on_text",),
    "def draw(game, canvas), Game(..., view=draw)": ("on_draw",),
}


def check_uncalled_functions(plugin: Plugin) -> Iterator[Finding]:
    """Find an `end` with no brackets, and functions that only another engine would call."""
    nodes = nodes_with_neighbours(plugin)
    mentions = {_name_in(node) for _file, node in nodes}
    for file, node in nodes:
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Attribute):
            code = ast.unparse(node)
            if node.value.attr == "end":
                reason = _("Without brackets, {code} does nothing.").format(code=code)
                failure = Failure(plugin.name, reason, file, node.lineno)
                yield Finding(failure, _("Write: {code}").format(code=code + "()"))
        if isinstance(node, ast.FunctionDef) and not node.decorator_list:
            for code, names in OTHER_ENGINES_NAMES.items():
                if node.name in names and node.name not in mentions:
                    reason = _("Nothing calls {name}: it is another engine's name.")
                    failure = Failure(plugin.name, reason.format(name=node.name), file, node.lineno)
                    yield Finding(failure, _("Write: {code}").format(code=code))


def _name_in(node: ast.AST) -> object:
    """Give the name that a node mentions. A text counts, since `getattr` may be given it."""
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name) | ast.Constant(value=str(name)):
            return name
    return None


def check_settings_type(plugin: Plugin, part: Game | Extension) -> Iterator[Finding]:
    """Find what was meant to be a setting, but has no type."""
    for name, value in vars(part.settings).items():
        is_value = isinstance(value, bool | int | float | str | tuple)
        is_named_like_a_setting = name.islower() and not name.startswith("_")
        if is_value and is_named_like_a_setting and name not in fields_of(part.settings):
            reason = _("{name} is not a setting, since it has no type.").format(name=name)
            advice = _("Write: {code}").format(code=f"{name}: {type(value).__name__} = {value!r}")
            yield Finding(Failure(plugin.name, reason, *line_holding(plugin, name)), advice)


def check_model(plugin: Plugin, played: list[Round]) -> Iterator[Finding]:
    """Judge from the rounds that were played whether the model misses inputs, turns or ticks."""
    with_a_fraction = [round for round in played if not isinstance(round.model.score, int)]
    round = (with_a_fraction or played)[0]
    model = type(round.model)
    inputs = [entry for played_round in played for entry in played_round.inputs]

    is_deaf = model.press is Model.press and model.release is Model.release
    if is_deaf and not _reads_held(plugin):
        if round.game.controls:
            reason = _("The game has controls, but its model never hears of them.")
            yield _missing_from_model(plugin, round, "press", reason)
        elif not round.extensions and any(type(entry) is Press for entry in inputs):
            reason = _("The game has buttons, but its model never hears of them.")
            yield _missing_from_model(plugin, round, "press", reason)

    takes_turns = round.game.players[1] > 1 and round.shared.turn is not None
    seats_that_moved = {entry.seat for entry in inputs}
    if takes_turns and len(seats_that_moved) < 2 and _sets_turn_once(plugin):
        reason = _("The turn is never passed on, so only one seat plays.")
        advice = _("Write: {code}").format(code="self.context.turn = 1 - self.context.seat.number")
        yield Finding(Failure(plugin.name, reason, *line_holding(plugin, "turn")), advice)

    has_tick = model.tick is not Model.tick
    ever_ticked = any(played_round.ticks for played_round in played)
    sets_its_own_rate = "ticks_per_second" in vars(round.model)  # it may start the time later
    if round.ticks and not has_tick:
        reason = _("Time passes, but the model never hears of it.")
        yield _missing_from_model(plugin, round, "tick", reason)
    if has_tick and not ever_ticked and not sets_its_own_rate:
        yield _missing_from_model(plugin, round, "ticks_per_second", _("tick is never called."))

    if with_a_fraction:
        reason = _("The score is {value}, and only its whole part is kept.")
        reason = reason.format(value=repr(round.model.score))
        failure = Failure(plugin.name, reason, *line_holding(plugin, "score"))
        yield Finding(failure, _("Count the score in whole numbers."), round.record())


def _missing_from_model(plugin: Plugin, round: Round, missing: str, reason: str) -> Finding:
    """Point at what was probably meant to be the missing name, or else at the model's class."""
    model = type(round.model)
    own_names = [name for name in (*vars(model), *vars(round.model)) if not hasattr(Model, name)]
    misspelt = nearest_name(missing, own_names)
    location = line_holding(plugin, misspelt or model.__name__)
    advice = _("Rename {wrong} to {name}.") if misspelt else _("Add {name} to the model.")
    advice = advice.format(wrong=misspelt, name=missing)
    return Finding(Failure(plugin.name, reason, *location), advice)


def _sets_turn_once(plugin: Plugin) -> bool:
    """Whether the source sets `turn` in one place only, and to a plain number.

    Random play alone could not tell that the turn is stuck: it may never find a legal move.
    """
    nodes = [node for _file, node in nodes_with_neighbours(plugin)]
    turns = [node for node in nodes if isinstance(node, ast.Attribute) and node.attr == "turn"]
    written = [turn for turn in turns if isinstance(turn.ctx, ast.Store)]
    assignments = [node for node in nodes if isinstance(node, ast.Assign)]
    values = [assignment.value for assignment in assignments if assignment.targets == written]
    return len(written) == 1 and any(isinstance(value, ast.Constant) for value in values)


def _reads_held(plugin: Plugin) -> bool:
    nodes = (node for _file, node in nodes_with_neighbours(plugin))
    return any(isinstance(node, ast.Attribute) and node.attr == "held" for node in nodes)


def check_sounds(plugin: Plugin, part: Game | Extension) -> Iterator[Finding]:
    """Find those of a part's sound files that cannot be played."""
    for name in dict.fromkeys(part.sounds.values()):
        if problem := sound_problem(own_file(part.folder, name)):
            advice = _("Export it from a sound editor as WAV, OGG or MP3, {seconds} s at most.")
            failure = Failure(plugin.name, problem, *line_holding(plugin, name))
            yield Finding(failure, advice.format(seconds=LONGEST_SECONDS))
