"""Connects a round's extensions to the hooks that its game declares."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from pluggy import PluginManager

from launcher.contract.hooks import PROJECT
from launcher.contract.model import Context


def new_manager(hookspecs: object) -> PluginManager:
    manager = PluginManager(PROJECT)
    if hookspecs is not None:
        manager.add_hookspecs(hookspecs)  # type: ignore[arg-type]
    return manager


# With nothing registered a manager has no state, so rounds without extensions share one.
empty_manager = cache(new_manager)


def declared_hooks(hookspecs: object) -> dict[str, Callable[..., object]]:
    callers = vars(empty_manager(hookspecs).hook)
    return {name: caller.spec.function for name, caller in callers.items()}


def new_rules(rules: Any, context: Context) -> object:
    """A class without an __init__ has no use for the context."""
    return rules() if rules.__init__ is object.__init__ else rules(context)


def connect(manager: PluginManager, rules: Mapping[str, object]) -> None:
    """Register the rules so that they are called in name order: pluggy calls the last first."""
    for name in sorted(rules, reverse=True):
        manager.register(rules[name], name)
    manager.check_pending()
    for caller in vars(manager.hook).values():
        if caller.spec and caller.spec.opts["firstresult"]:
            for implementation in caller.get_hookimpls():
                implementation.function = _false_declines(implementation.function)


def _false_declines(function: Callable[..., Any]) -> Callable[..., Any]:
    """pluggy stops at any answer but None; one extension's "no" must not silence the next."""

    def ask(*arguments: object) -> object:
        answer = function(*arguments)
        return None if answer is False else answer

    return ask
