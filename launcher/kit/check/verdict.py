"""What there is to say about a hand-in, once it is in a catalog."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from launcher.kit.check.conformance import check_part, parts_of
from launcher.kit.check.finding import Finding
from launcher.kit.tournament.entry import place_of
from launcher.kit.tournament.matches import Entrant, HandedBot
from launcher.loading.blame import PLUGIN_ERRORS, Stuck, blame, reason_of
from launcher.loading.catalog import Catalog
from launcher.loading.importing import HAND_IN


class Verdict(Struct):
    reasons: list[str] = []  # none if it passes
    details: list[str] = []  # the same, with calls and advice
    bots: list[HandedBot] = []


def bots_in(catalog: Catalog) -> list[HandedBot]:
    return [
        HandedBot(
            Entrant(bot.name, plugin.path, bot.name, place_of(bot, plugin)), bot.game, [*bot.modes]
        )
        for plugin in catalog.plugins.values()
        if plugin.source == HAND_IN
        for bot in plugin.bots
    ]


def findings_in(catalog: Catalog, only_load: bool) -> Iterator[Finding]:
    own = {plugin.name: plugin for plugin in catalog.found if plugin.source == HAND_IN}
    for failure in catalog.failures:
        if failure.plugin in own:
            if failure.reason == reason_of(Stuck([], remembered=True)):  # not of a hand-in
                failure = replace(failure, cause=reason_of(Stuck([])))
            yield Finding(failure, "")
    for plugin in own.values():
        if not only_load and catalog.plugins.get(plugin.name) is plugin:
            for part in parts_of(catalog, plugin):
                try:
                    yield from check_part(catalog, part)
                except PLUGIN_ERRORS as error:  # such as a helper module that cannot be parsed
                    yield Finding(blame(error, [plugin]), "")
