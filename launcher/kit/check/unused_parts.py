"""Mistakes that raise nothing: the game runs, but a part of it is never used."""

import ast
from collections.abc import Iterator

from launcher.contract.errors import nearest_name
from launcher.contract.game import Extension, Game
from launcher.contract.model import Model
from launcher.contract.record import Press
from launcher.contract.settings import fields_of
from launcher.contract.translation import _
from launcher.kit.check.finding import Finding
from launcher.kit.check.sources import line_holding, nodes_in
from launcher.loading.catalog import Failure, Plugin
from launcher.rounds.round import Round


def check_settings_type(plugin: Plugin, part: Game | Extension) -> Iterator[Finding]:
    for name, value in vars(part.settings).items():
        is_value = isinstance(value, bool | int | float | str | tuple)
        if (
            is_value
            and not name.startswith("_")
            and name.islower()
            and name not in fields_of(part.settings)
        ):
            reason = _("{name} is not a setting, since it has no type.").format(name=name)
            advice = _("Write: {code}").format(code=f"{name}: {type(value).__name__} = {value!r}")
            yield Finding(Failure(plugin.name, reason, *line_holding(plugin, name)), advice)


def check_model(plugin: Plugin, played: list[Round]) -> Iterator[Finding]:
    round = next((one for one in played if not isinstance(one.model.score, int)), played[0])
    ever_ticked = any(one.ticks for one in played)
    model = type(round.model)

    def finding(reason: str, missing: str) -> Finding:
        """Points at what was probably meant to be the missing name, or else at the class."""
        own = [name for name in (*vars(model), *vars(round.model)) if not hasattr(Model, name)]
        meant = nearest_name(missing, own)
        place = line_holding(plugin, meant or model.__name__)
        advice = _("Rename {wrong} to {name}.") if meant else _("Add {name} to the model.")
        advice = advice.format(wrong=meant, name=missing)
        return Finding(Failure(plugin.name, reason, *place), advice)

    is_deaf = model.press is Model.press and model.release is Model.release
    if is_deaf and not _reads_held(plugin):
        if round.game.controls:
            yield finding(_("The game has controls, but its model never hears of them."), "press")
        elif not round.extensions and any(
            type(entry) is Press for one in played for entry in one.inputs
        ):
            yield finding(_("The game has buttons, but its model never hears of them."), "press")
    takes_turns = round.game.players[1] > 1 and round.shared.turn is not None
    movers = {entry.seat for one in played for entry in one.inputs}
    if takes_turns and len(movers) < 2 and _sets_turn_once(plugin):
        reason = _("The turn is never passed on, so only one seat plays.")
        advice = _("Write: {code}").format(code="self.context.turn = 1 - self.context.seat.number")
        yield Finding(Failure(plugin.name, reason, *line_holding(plugin, "turn")), advice)
    if round.ticks and model.tick is Model.tick:
        yield finding(_("Time passes, but the model never hears of it."), "tick")
    if (
        not ever_ticked
        and model.tick is not Model.tick
        and "ticks_per_second" not in vars(round.model)
    ):
        yield finding(_("tick is never called."), "ticks_per_second")
    if not isinstance(round.model.score, int):
        reason = _("The score is {value}, and only its whole part is kept.").format(
            value=repr(round.model.score)
        )
        advice = _("Count the score in whole numbers.")
        yield Finding(
            Failure(plugin.name, reason, *line_holding(plugin, "score")), advice, round.record()
        )


def _sets_turn_once(plugin: Plugin) -> bool:
    """To a plain number. Random play alone would not tell: it may never find a legal move."""
    nodes = [node for _file, node in nodes_in(plugin.path)]
    turns = [one for one in nodes if isinstance(one, ast.Attribute) and one.attr == "turn"]
    written = [one for one in turns if isinstance(one.ctx, ast.Store)]
    return len(written) == 1 and any(
        isinstance(one, ast.Assign) and one.targets == written and type(one.value) is ast.Constant
        for one in nodes
    )


def _reads_held(plugin: Plugin) -> bool:
    nodes = (node for _file, node in nodes_in(plugin.path))
    return any(isinstance(node, ast.Attribute) and node.attr == "held" for node in nodes)
