"""Connects a round's extensions to the hooks that its game declares."""

import inspect
from collections.abc import Callable, Collection, Mapping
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
        return partial(self._call, getattr(self._relay, name))

    def skip_unanswered(self, questions: Collection[str]) -> None:
        """Have the hooks that nobody answers go round pluggy: a tick may call them many times."""
        for name, hook in vars(self._relay).items():
            if not hook.get_hookimpls():
                setattr(self, name, _no_answer if name in questions else _no_answers)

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
    return {name: getattr(hookspecs, name) for name in vars(unanswered_hooks(hookspecs))}


@cache
def questions_in(hookspecs: Any) -> frozenset[str]:
    """Name a module's hooks that give their first answer, and not a list of all."""
    options_of = partial(PluginManager(PROJECT).parse_hookspec_opts, hookspecs)
    options = {name: options_of(name) for name in declared_hooks(hookspecs)}
    return frozenset(name for name, given in options.items() if given and given["firstresult"])


def new_rules(rules: Any, context: Context) -> object:
    """Make an extension's rules. A class without an __init__ does not get the context."""
    return rules() if rules.__init__ is object.__init__ else rules(context)


def connect(
    manager: PluginManager, rules: Mapping[str, object], questions: Collection[str]
) -> None:
    """Register the rules so that they are called in name order: pluggy calls the last first."""
    for name in sorted(rules, reverse=True):
        manager.register(_answers_of(name, rules[name], questions), name)
    manager.check_pending()
    # pluggy has now read the signatures. A bot's copy shares the manager, which must not lead back
    # to the real round's rules.
    for _name, answers in manager.list_name_plugin():
        for answer in vars(answers).values():
            del answer.__wrapped__


def _answers_of(owner: str, rules: object, questions: Collection[str]) -> SimpleNamespace:
    """Give pluggy a stand-in for each of the rules' methods that answers a hook."""
    answers = {}
    for name, method in inspect.getmembers_static(rules):
        options = getattr(getattr(method, "__func__", method), f"{PROJECT}_impl", None)
        if isinstance(options, dict):
            is_question = (options["specname"] or name) in questions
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
