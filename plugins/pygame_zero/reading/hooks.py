"""The functions that a program may define for Pygame Zero to call, and their arguments."""

import ast
import inspect
from collections.abc import Callable, Mapping
from typing import Any, NoReturn

from launcher import _

from ..errors import nearest, raise_at, raise_at_function, with_suggestion
from .source import Source, name_of

HOOKS = {
    "draw": (),
    "update": ("dt",),
    "on_key_down": ("key", "mod", "unicode"),
    "on_key_up": ("key", "mod"),
    "on_mouse_down": ("pos", "button"),
    "on_mouse_up": ("pos", "button"),
    "on_mouse_move": ("pos", "rel", "buttons"),
    "on_music_end": (),
}


class Hook:
    """One of a program's functions. It is given only the arguments that it asks for."""

    def __init__(self, name: str, function: Callable[..., object]) -> None:
        self.function = function
        offered = HOOKS[name]
        parameters = [
            parameter
            for parameter in inspect.signature(function).parameters.values()
            if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        ]
        if name == "update":  # its one argument may have any name
            offered = tuple(parameter.name for parameter in parameters[:1]) or offered
        self.arguments = [parameter.name for parameter in parameters if parameter.name in offered]
        for parameter in parameters:
            if parameter.name not in offered and parameter.default is parameter.empty:
                self._refuse(name, parameter.name)

    def __call__(self, **offered: object) -> None:
        self.function(**{name: offered[name] for name in self.arguments})

    def _refuse(self, name: str, argument: str) -> NoReturn:
        message = _("{name} has no argument “{argument}”. It offers: ({offered}).").format(
            name=name, argument=argument, offered=", ".join(HOOKS[name])
        )
        raise_at_function(self.function, with_suggestion(message, argument, HOOKS[name]))


def hooks_in(variables: Mapping[str, Any]) -> dict[str, Hook]:
    """Find the hooks among the globals of a program that has been run."""
    return {name: Hook(name, variables[name]) for name in HOOKS if callable(variables.get(name))}


def check_for_lost_hooks(main: Source, hooks: Mapping[str, Hook]) -> None:
    """Refuse a function that nothing calls, if it is a missing hook, misspelt or indented."""
    used = {name_of(node) for node in main.nodes if not isinstance(node, ast.FunctionDef)}
    for function in _functions_in(main.tree):
        meant = "" if function.name in used else nearest(function.name, HOOKS)
        if meant and meant not in (*hooks, function.name) and len(function.name) <= len(meant) + 2:
            message = _("Nothing calls the function “{name}”.").format(name=function.name)
            raise_at(main.file, function.lineno, with_suggestion(message, function.name, HOOKS))
        for inner in _functions_in(function):
            if inner.name in HOOKS.keys() - hooks.keys() - used and not inner.decorator_list:
                message = _("{name}() is inside {other}(). Put no space before its def.")
                message = message.format(name=inner.name, other=function.name)
                raise_at(main.file, inner.lineno, message)


def _functions_in(block: ast.Module | ast.FunctionDef) -> list[ast.FunctionDef]:
    return [statement for statement in block.body if isinstance(statement, ast.FunctionDef)]
