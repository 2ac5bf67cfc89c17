"""The only boundary around a plugin's code: this is where a plugin's failure is caught.

Whoever runs a plugin's code does so inside a guard, and decides what to do about a failure:

    try:
        with guard(catalog.plugins_of(spec)):
            runner.advance(now)
    except PluginFailed as error:
        report(error.failure)

The guard has two helpers: watchdog.py stops a call that hangs, and blame.py finds the line.
"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from launcher.contract.errors import UserError
from launcher.loading.blame import Stuck, blame, comes_from, is_under_a_script
from launcher.loading.catalog import Failure, Plugin
from launcher.loading.watchdog import OPENER_DEPTH, Watchdog, watchdog
from launcher.rounds.plugin_mistakes import PluginMistake

# What a plugin may raise without ending the launcher. Ctrl-C still does.
PLUGIN_ERRORS = (Exception, SystemExit, Stuck)


class PluginFailed(UserError):
    """What a guard raises. `failure` is the report, and `original` is what the guard caught."""

    def __init__(self, failure: Failure, original: BaseException) -> None:
        super().__init__(failure)
        self.failure, self.original = failure, original

    @property
    def is_refusal(self) -> bool:
        """Whether the original is a message for the user. Only `blame_all` catches those."""
        return _is_refusal(self.original)


@contextmanager
def guard(
    plugins: Sequence[Plugin], seconds: float | None = None, blame_all: bool = False
) -> Iterator[Watchdog]:
    """Run a block that calls plugins. If one raises, exits or hangs, raise `PluginFailed`.

    The failure names the first of `plugins` that is in the call stack, or else the last one.

    The block may take any time, but each call into a plugin may only take `seconds`. Without
    them, a call has the limit that its caller states: see rounds/time_limits.py.

    Three things pass through unchanged: Ctrl-C, the launcher's own faults, and a refusal, which
    is a `UserError` meant for the user. With `blame_all`, only Ctrl-C does. That is for a block
    that does nothing but call a plugin and read its answer, so that any error is the plugin's.
    A `UserError` under a script's call is no refusal: it is that script's mistake.
    """
    try:
        with watchdog(plugins, seconds, sys._getframe(OPENER_DEPTH)) as running_watchdog:
            yield running_watchdog
    except PluginFailed:  # from a guard inside this one
        raise
    except PLUGIN_ERRORS as error:
        is_failure = blame_all or (comes_from(plugins, error) and not _is_refusal(error))
        if not (plugins and (is_failure or is_under_a_script(plugins, error))):
            raise
        raise PluginFailed(blame(error, plugins), error) from None


def _is_refusal(error: BaseException) -> bool:
    return isinstance(error, UserError) and not isinstance(error, PluginMistake)
