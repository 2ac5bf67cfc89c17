"""Explains an error that the launcher met while none of a plugin's lines was running.

That happens when it calls a function that takes other arguments, or reads a model's attribute
that holds the wrong thing.
"""

import ast
import math
import re
from collections.abc import Iterable, Iterator
from numbers import Real
from typing import NamedTuple

from launcher.contract.model import Model
from launcher.contract.translation import _
from launcher.kit.check.sources import nodes_with_neighbours
from launcher.kit.tracing import Location
from launcher.loading.catalog import Plugin
from launcher.rounds.round import Round
from launcher.rounds.runner import METHODS

# As in Python's "Duel.press() takes 1 positional argument but 2 were given".
WRONG_CALL = re.compile(r"(?:(?P<owner>\w+)\.)?(?P<name>\w+)\(\) (takes|missing|got) ")


class Explanation(NamedTuple):
    """Where the cause of an error is, and what to do about it."""

    location: Location
    advice: str


def explain(plugin: Plugin, error: BaseException, round: Round | None) -> Explanation | None:
    """Look for the cause of an error. `round` is None if the error came before there was one."""
    if isinstance(error, TypeError) and (call := WRONG_CALL.search(str(error))):
        return _wrong_arguments(plugin, call["owner"], call["name"])
    if round is None:
        return None
    if not isinstance(round.model, Model):
        maker = (round.spec.mode and round.spec.mode.model) or round.game.model
        definitions = _definitions(plugin, getattr(maker, "__name__", ""))
        advice = _("model= takes a class that extends Model, or a function that returns a Model.")
        return Explanation(_only_location(plugin, definitions), advice)
    return _wrong_attribute(plugin, round.model)


def _wrong_arguments(plugin: Plugin, owner: str | None, name: str) -> Explanation | None:
    definitions = list(_definitions(plugin, name))
    if owner:  # several classes may have a method of this name
        classes = [node for _file, node in _definitions(plugin, owner)]
        members = {member for node in classes for member in ast.walk(node)}
        definitions = [(file, node) for file, node in definitions if node in members]
    if not definitions:
        return None
    advice = _("Give {name} the arguments that the reference lists for it.").format(name=name)
    if any(isinstance(node, ast.ClassDef) for _file, node in definitions):
        advice = _("Begin the class with: {code}").format(code=f"class {name}(Model):")
    return Explanation(_only_location(plugin, definitions), advice)


def _wrong_attribute(plugin: Plugin, model: Model) -> Explanation | None:
    for name in ("tick", *METHODS.values()):
        if not callable(getattr(model, name)):
            advice = _("{name} is a method of every model: give your variable another name.")
            location = _only_location(plugin, _assignments(plugin, name))
            return Explanation(location, advice.format(name=name))
    for name in ("score", "ticks_per_second"):
        value = getattr(model, name) or 0
        if not (isinstance(value, Real) and math.isfinite(value)):
            find = _definitions if callable(value) else _assignments_of_no_number
            advice = _("The model's {name} must be a number.").format(name=name)
            return Explanation(_only_location(plugin, find(plugin, name)), advice)
    return None


def _only_location(plugin: Plugin, found: Iterable[tuple[str, ast.stmt]]) -> Location:
    """Give the line if only one was found. Among several, a guess could blame one that is right."""
    locations = [(file, node.lineno) for file, node in found]
    return locations[0] if len(locations) == 1 else (str(plugin.path), None)


def _definitions(plugin: Plugin, name: str) -> Iterator[tuple[str, ast.stmt]]:
    for file, node in nodes_with_neighbours(plugin):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == name:
            yield file, node


def _assignments(plugin: Plugin, name: str) -> Iterator[tuple[str, ast.Assign | ast.AnnAssign]]:
    """Give the statements that set a variable or an attribute of this name."""
    for file, node in nodes_with_neighbours(plugin):
        if not isinstance(node, ast.Assign | ast.AnnAssign):
            continue
        if name in map(_name_stored_by, ast.walk(node)):
            yield file, node


def _name_stored_by(node: ast.AST) -> str | None:
    match node:
        case ast.Name(id=name, ctx=ast.Store()) | ast.Attribute(attr=name, ctx=ast.Store()):
            return name
    return None


def _assignments_of_no_number(plugin: Plugin, name: str) -> Iterator[tuple[str, ast.stmt]]:
    """Give the statements that set this name to anything but a plain number."""
    for file, node in _assignments(plugin, name):
        if not (isinstance(node.value, ast.Constant) and isinstance(node.value.value, Real)):
            yield file, node
