"""What `check` can tell from a plugin's source and from one round that somebody is playing.

It plays nothing by itself, so it is quick enough for an editor to ask at each run.
"""

import ast
import inspect
from collections.abc import Iterator
from types import FunctionType

from msgspec.structs import replace

from launcher.contract.game import Extension
from launcher.kit.check.clock import ClockSearch, clock_is_read
from launcher.kit.check.determinism import another_round
from launcher.kit.check.explanations import explain
from launcher.kit.check.finding import Finding
from launcher.kit.check.named_files import check_named_files
from launcher.kit.check.silent_mistakes import (
    check_model,
    check_settings_type,
    check_sounds,
    check_uncalled_functions,
)
from launcher.kit.check.sources import check_imports, check_translations, forget_syntax
from launcher.loading.catalog import Failure, Plugin
from launcher.loading.guard import PluginFailed
from launcher.rounds.round import Round
from launcher.rounds.runner import METHODS

RULES = ("__init__", "tick", *METHODS.values())  # the methods of a model that make a round


class ChanceSearch(ClockSearch):
    """Looks for draws from the `random` module, which no round's seed decides."""

    def is_a_read(self, node: ast.expr, name: str) -> bool:
        is_draw = name.startswith("random.") and not name.startswith(
            ("random.Random", "random.seed")
        )
        return is_draw and isinstance(node, ast.Call)


def silent_mistakes(plugin: Plugin, round: Round) -> list[Failure]:
    """List the mistakes that raise nothing. If the round has a clock, it must have ticked."""
    forget_syntax()
    findings = [finding for part in plugin.parts for finding in check_sounds(plugin, part)]
    if not plugin.is_script:  # what is right in a script is for the plugin that runs it to say
        findings += [*_in_source(plugin), *_in_rules(plugin, round)]
    return list(dict.fromkeys(_with_advice(found.failure, found.advice) for found in findings))


def explained(plugin: Plugin, error: PluginFailed, round: Round | None) -> Failure:
    """Give an error's report. If it has no line, look for its cause in the source."""
    explanation = None if error.failure.line else explain(plugin, error.original, round)
    if explanation is None:
        return error.failure
    failure = Failure(plugin.name, error.failure.cause, *explanation.location)
    return _with_advice(failure, explanation.advice)


def _in_source(plugin: Plugin) -> Iterator[Finding]:
    yield from check_imports(plugin)
    yield from check_uncalled_functions(plugin)
    for part in plugin.parts:
        yield from check_settings_type(plugin, part)
        yield from check_named_files(plugin, part.folder)
        yield from check_translations(plugin, part)


def _in_rules(plugin: Plugin, round: Round) -> Iterator[Finding]:
    methods = _methods_of(type(round.model))
    functions = [methods[name] for name in RULES if name in methods]
    for part in plugin.parts:
        if isinstance(part, Extension) and inspect.isclass(part.rules):
            drawing = part.view  # it may be one of the class's methods
            functions += [each for each in _methods_of(part.rules).values() if each is not drawing]
    if round.game in plugin.parts:
        yield from check_model(plugin, [round])
    if location := ClockSearch(plugin).first_read_from(functions):
        yield clock_is_read(plugin, location)
    if location := ChanceSearch(plugin).first_read_from(functions):
        yield another_round(plugin, location)


def _methods_of(kind: type) -> dict[str, FunctionType]:
    return dict(inspect.getmembers(kind, inspect.isfunction))


def _with_advice(failure: Failure, advice: str) -> Failure:
    return replace(failure, cause=f"{failure.reason} {advice}")
