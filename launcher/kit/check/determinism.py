"""Checks that a round comes out the same when played again, and finds the line if it does not."""

from launcher.contract.errors import UserError
from launcher.contract.record import Record
from launcher.contract.translation import _
from launcher.kit.check.finding import Finding
from launcher.kit.check.probe import DistantProbe, Probe, plugin_paths
from launcher.kit.fingerprint import state_of, trace
from launcher.loading.catalog import Catalog, Failure, Plugin

HASH_SEEDS = (1, 2, 3)
Played = tuple[Record, tuple[int, int]]  # with its last state and picture


def check_here(catalog: Catalog, plugin: Plugin, played: list[Played]) -> Finding | None:
    here = Probe(catalog)
    for record, end in played:
        if here.ends([record]) != [end]:  # this time, nothing was drawn on the way
            return _view_writes(here, plugin, record) or _parting(here, here, plugin, record)
    return None


def check_elsewhere(catalog: Catalog, plugin: Plugin, played: list[Played]) -> Finding | None:
    for hash_seed in HASH_SEEDS:
        there = DistantProbe(catalog, hash_seed)
        ends = there.ask("ends", [record for record, _end in played])
        for (record, end), other_end in zip(played, ends, strict=True):
            if end != other_end:
                return _parting(Probe(catalog), there, plugin, record)
    return None


def all_agree_elsewhere(catalog: Catalog, parts: list[list[Played]]) -> bool:
    """The rounds of several parts at once, since a process is slow to start.

    The second one takes the parts backwards: one may depend on what another leaves behind.
    """
    for hash_seed, direction in zip(HASH_SEEDS, (1, -1, 1), strict=True):
        played = [one for part in parts[::direction] for one in part]
        try:
            ends = DistantProbe(catalog, hash_seed).ask("ends", [record for record, _end in played])
        except UserError:  # `check_elsewhere` meets it again, and says whose it is
            return False
        if ends != [end for _record, end in played]:
            return False
    return True


def _view_writes(probe: Probe, plugin: Plugin, record: Record) -> Finding | None:
    playback = probe.playback(record)
    while True:
        before = state_of(playback.round)
        playback.round.frame()
        if state_of(playback.round) != before:
            break
        if playback.done:
            return None
        playback.advance(1)
    again = probe.playback(record)  # the same moment, not drawn yet
    again.advance(playback.position)
    lines = trace(
        again.round.frame, plugin_paths(probe.catalog), lambda _frame: state_of(again.round)
    )
    place = next(
        ((file, line) for file, line, state in lines if state != before), (str(plugin.path), None)
    )
    advice = _("A view only draws. Move this change into the model, to tick or press.")
    return Finding(Failure(plugin.name, _("The view changes the model."), *place), advice, record)


def _parting(one: Probe, other: Probe, plugin: Plugin, record: Record) -> Finding:
    states = list(zip(one.ask("steps", record), other.ask("steps", record), strict=True))
    step = next((index for index, (a, b) in enumerate(states) if a != b), len(states))
    lines = list(
        zip(one.ask("lines", record, step), other.ask("lines", record, step), strict=False)
    )
    differing = [a for a, b in lines if a != b] or [a for a, _b in lines]
    place = differing[0][:2] if differing else (str(plugin.path), None)
    reason = _("The same moves give another round when played again.")
    advice = _(
        "Take chance from context.random, count ticks instead of reading a clock, "
        "keep state in self, and go through sets with sorted()."
    )
    return Finding(Failure(plugin.name, reason, *place), advice, record)
