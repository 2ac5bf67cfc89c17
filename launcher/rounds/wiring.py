"""Connects a round's extensions to the hooks that its game declares."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from types import SimpleNamespace
from typing import Any

from pluggy import PluginManager

from launcher.contract.hooks import PROJECT
from launcher.contract.model import Context


def new_manager(hookspecs: object) -> PluginManager:
    manager = PluginManager(PROJECT)
    if hookspecs is not None:
        manager.add_hookspecs(hookspecs)  # type: ignore[arg-type]
    return manager


def declared_hooks(hookspecs: object) -> dict[str, Callable[..., object]]:
    callers = vars(new_manager(hookspecs).hook)
    return {name: caller.spec.function for name, caller in callers.items()}


def new_rules(rules: Any, context: Context) -> object:
    """A class without an __init__ has no use for the context."""
    return rules() if rules.__init__ is object.__init__ else rules(context)


def connect(manager: PluginManager, rules: Mapping[str, object]) -> None:
    """Register the rules so that they are called in name order: pluggy calls the last first."""
    for name in sorted(rules, reverse=True):
        manager.register(_answers_of(rules[name], manager), name)
    manager.check_pending()


def _answers_of(rules: object, manager: PluginManager) -> SimpleNamespace:
    """The methods that answer hooks. Those that answer a question may decline with False."""
    answers = {}
    for name, method in inspect.getmembers_static(rules):
        options = getattr(getattr(method, "__func__", method), f"{PROJECT}_impl", None)
        if isinstance(options, dict):
            hook = getattr(manager.hook, options["specname"] or name, None)
            asks = hook is not None and hook.spec is not None and hook.spec.opts["firstresult"]
            bound = getattr(rules, name)
            answers[name] = _false_declines(bound) if asks else bound
    return SimpleNamespace(**answers)


def _false_declines(method: Callable[..., object]) -> Callable[..., object]:
    """pluggy stops at any answer but None; one extension's "no" must not silence the next."""

    @wraps(method)
    def ask(*arguments: object) -> object:
        answer = method(*arguments)
        return None if answer is False else answer

    return ask
