"""Connects a round's extensions to the hooks that its game declares."""

import inspect
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from functools import cache, partial, wraps
from types import SimpleNamespace
from typing import Any

from pluggy import HookCaller, HookRelay, PluginManager

from launcher.contract.hooks import PROJECT
from launcher.contract.model import Context

_current_rules: ContextVar[Mapping[str, object]] = ContextVar("the rules that a hook is called on")


class Hooks:
    """`context.hook`: it calls the rules of the round's extensions.

    Registering with pluggy is slow, so the copies of a round share its PluginManager. Each has its
    own Hooks, which says whose rules are to answer.
    """

    def __init__(self, relay: HookRelay, rules: Mapping[str, object]) -> None:
        self._relay, self._rules = relay, rules

    def __getattr__(self, name: str) -> Callable[..., object]:
        if name.startswith("_"):
            raise AttributeError(name)
        hook = getattr(self._relay, name)
        if hook.get_hookimpls():
            return partial(self._call, hook)
        # Most hooks have no answer, and are called many times a tick: they go round pluggy.
        unanswered = _no_answer if hook.spec.opts["firstresult"] else _no_answers
        setattr(self, name, unanswered)
        return unanswered

    def _call(self, hook: HookCaller, /, *unnamed: object, **arguments: object) -> object:
        token = _current_rules.set(self._rules)
        try:
            return hook(*unnamed, **arguments)
        finally:
            _current_rules.reset(token)


def _no_answer(**_arguments: object) -> object:
    return None


def _no_answers(**_arguments: object) -> object:
    return []


def new_manager(hookspecs: object) -> PluginManager:
    """Make a pluggy manager that knows the hooks which a module declares."""
    manager = PluginManager(PROJECT)
    if hookspecs is not None:
        manager.add_hookspecs(hookspecs)  # type: ignore[arg-type]
    return manager


@cache  # making a manager takes longer than all the rest of a round's start
def unanswered_hooks(hookspecs: object) -> HookRelay:
    """Give the hooks of a round in which no extension has rules. Such rounds share them."""
    return new_manager(hookspecs).hook


def declared_hooks(hookspecs: object) -> dict[str, Callable[..., object]]:
    """Give the functions that declare a module's hooks, by name."""
    callers = vars(unanswered_hooks(hookspecs))
    return {name: caller.spec.function for name, caller in callers.items()}


def new_rules(rules: Any, context: Context) -> object:
    """Make an extension's rules. A class without an __init__ does not get the context."""
    return rules() if rules.__init__ is object.__init__ else rules(context)


def connect(manager: PluginManager, rules: Mapping[str, object]) -> None:
    """Register the rules so that they are called in name order: pluggy calls the last first."""
    for name in sorted(rules, reverse=True):
        manager.register(_answers_of(name, rules[name], manager), name)
    manager.check_pending()
    # pluggy has now read the signatures. A bot's copy shares the manager, which must not lead back
    # to the real round's rules.
    for _name, answers in manager.list_name_plugin():
        for answer in vars(answers).values():
            del answer.__wrapped__


def _answers_of(owner: str, rules: object, manager: PluginManager) -> SimpleNamespace:
    """Give pluggy a stand-in for each of the rules' methods that answers a hook."""
    answers = {}
    for name, method in inspect.getmembers_static(rules):
        options = getattr(getattr(method, "__func__", method), f"{PROJECT}_impl", None)
        if isinstance(options, dict):
            hook = getattr(manager.hook, options["specname"] or name, None)
            is_question = bool(hook and hook.spec and hook.spec.opts["firstresult"])
            method = getattr(rules, name)
            answers[name] = wraps(method)(_stand_in(owner, name, method, is_question))
    return SimpleNamespace(**answers)


def _stand_in(owner: str, name: str, method: object, is_question: bool) -> Callable[..., object]:
    """Pass a call on to the round's own rules. pluggy gives by name the arguments with defaults."""

    def answer(*arguments: object, **named: object) -> Any:
        result = getattr(_current_rules.get()[owner], name)(*arguments, **named)
        # pluggy stops at any answer but None; one extension's "no" must not silence the next.
        return None if is_question and result is False else result

    def wrapper(*arguments: object, **named: object) -> Any:
        return (yield from answer(*arguments, **named))

    return wrapper if inspect.isgeneratorfunction(method) else answer
