"""The conformance check: what every game, extension and bot must hold to, with no test written."""

from collections.abc import Callable, Sequence
from contextlib import closing, nullcontext

from launcher.contract.game import Bot, Extension, Game
from launcher.contract.mode import Mode, players_in
from launcher.contract.player import DEFAULT_NAME, Player
from launcher.contract.translation import _
from launcher.kit.check.cases import seats_to_try
from launcher.kit.check.clock import check_clock
from launcher.kit.check.determinism import (
    PlayedRound,
    ReplayWorkers,
    all_replay_alike,
    check_replays_here,
    check_replays_in_workers,
)
from launcher.kit.check.finding import Finding
from launcher.kit.check.line_counter import SLOWS_CODE
from launcher.kit.check.named_files import check_named_files
from launcher.kit.check.random_play import RandomPlay
from launcher.kit.check.reach import Reach
from launcher.kit.check.silent_mistakes import (
    check_model,
    check_settings_type,
    check_sounds,
    check_uncalled_functions,
)
from launcher.kit.check.sources import check_imports, check_translations
from launcher.kit.tournament.matches import Entrant, Match, full_name
from launcher.kit.tournament.pool import play_all
from launcher.kit.tournament.trial import play_here
from launcher.loading.catalog import Catalog, Failure, Plugin
from launcher.loading.guard import PluginFailed, guard
from launcher.loading.importing import HAND_IN
from launcher.loading.modes import levels_of

Checkable = Game | Extension | Mode | Bot
BOT_TRIAL_STEPS, CROWD_TRIAL_STEPS = 400, 20


def parts_of(catalog: Catalog, plugin: Plugin) -> list[Checkable]:
    """List all that a plugin has. An extension that belongs to a mode is checked with that mode."""
    parts = [part for part in plugin.parts if not catalog.owner_of(part)]
    return [*parts, *plugin.modes, *plugin.bots]


def parts_named(catalog: Catalog, name: str) -> list[Checkable]:
    """List what a name means: an extension, a bot, a game with its modes and bots, or a plugin."""
    if name not in catalog.parts:
        if name in catalog.plugins:
            return parts_of(catalog, catalog.plugins[name])
        if any(bot.name == name for bot in catalog.bots):
            return [bot for bot in catalog.bots if bot.name == name]  # several games may have one
    part = catalog.part(name)
    plugin = catalog.plugin_of(part)
    additions: list[Mode | Bot] = [*plugin.modes, *plugin.bots]
    return [part, *(addition for addition in additions if name in (addition.game, plugin.name))]


def check_parts(
    catalog: Catalog,
    parts: Sequence[Checkable],
    show: Callable[[int], None] = lambda _done: None,
    workers: ReplayWorkers | None = None,
    reach: Reach | None = None,
) -> list[list[Finding]]:
    """Give the findings of each part. `show` is told how many are done, and `reach` what ran.

    To save time, the rounds of all the parts are replayed in workers together. Only if one differs
    there is each part checked again by itself.
    """
    workers = workers or ReplayWorkers(catalog)
    if len(parts) > 1:
        later: list[list[PlayedRound]] = []
        findings = []
        for done, part in enumerate(parts):
            show(done)
            findings.append(check_part(catalog, part, later, reach=reach))
        if not later or all_replay_alike(workers, later):
            return findings
    return [check_part(catalog, part, workers=workers, reach=reach) for part in parts]


def check_part(
    catalog: Catalog,
    part: Checkable,
    later: list[list[PlayedRound]] | None = None,
    workers: ReplayWorkers | None = None,
    reach: Reach | None = None,
) -> list[Finding]:
    """Give a part's findings. With `later`, its rounds go there instead of to `workers`."""
    plugin = catalog.plugin_of(part)
    try:
        with guard([plugin], blame_all=True):
            findings = []
            if not plugin.is_script:  # a script is only played: a plugin's rules are not its own
                findings += [*check_imports(plugin), *check_translations(plugin, part)]
            if not isinstance(part, Bot):
                workers = workers or ReplayWorkers(catalog)
                findings += _check_rules(catalog, part, later, workers, reach)
            elif finding := _check_and_count_bot(catalog, part, reach):
                findings.append(finding)
    except PluginFailed as error:  # such as a helper module that cannot be parsed
        findings = [Finding(error.failure, "")]
    for finding in findings:
        finding.keep_record(part.name)
    return findings


def _check_rules(
    catalog: Catalog,
    part: Game | Extension | Mode,
    later: list[list[PlayedRound]] | None,
    workers: ReplayWorkers,
    reach: Reach | None,
) -> list[Finding]:
    plugin = catalog.plugin_of(part)
    findings = [] if plugin.is_script else list(check_uncalled_functions(plugin))
    for own_part in part.own_extensions if isinstance(part, Mode) else [part]:
        findings += check_settings_type(plugin, own_part)
        findings += check_sounds(plugin, own_part)
    play, finding = _play_at_random(catalog, part, reach)
    if finding := finding or _check_replays(catalog, plugin, play.played, later, workers):
        return [*findings, finding]
    if plugin.is_script:
        return findings
    if isinstance(part, Game):
        findings += check_model(plugin, play.rounds)
    return [*findings, *check_named_files(plugin, part.folder)]


def _play_at_random(
    catalog: Catalog, part: Game | Extension | Mode, reach: Reach | None
) -> tuple[RandomPlay, Finding | None]:
    """Play a part. If counting its lines may have made it too slow, play again without."""
    play = RandomPlay(catalog, part, reach or Reach(catalog, catalog.plugin_of(part)))
    with reach.counter.counting() if reach else nullcontext():
        finding = play.run()
    if reach and SLOWS_CODE and finding and (finding.is_slow_tick or finding.failure.hangs):
        reach.is_too_slow = True
        play = RandomPlay(catalog, part, reach)
        finding = play.run()
    return play, finding


def _check_replays(
    catalog: Catalog,
    plugin: Plugin,
    played: list[PlayedRound],
    later: list[list[PlayedRound]] | None,
    workers: ReplayWorkers,
) -> Finding | None:
    """Find the first reason why these rounds may not come out the same when played again."""
    try:
        with guard([plugin], blame_all=True):
            if not plugin.is_script and (finding := check_clock(catalog, plugin, played)):
                return finding
            if finding := check_replays_here(catalog, plugin, played):
                return finding
            if later is None:
                return check_replays_in_workers(workers, plugin, played)
    except PluginFailed as error:
        advice = _("A round that was played well fails when it is played again.")
        return Finding(error.failure, advice)
    later.append(played)
    return None


def _check_and_count_bot(catalog: Catalog, bot: Bot, reach: Reach | None) -> Finding | None:
    """Check a bot. Its lines can only be counted in this process, where only a hand-in plays."""
    if reach is None:
        return _check_bot(catalog, bot)
    if catalog.plugin_of(bot).source == HAND_IN:
        with reach.counter.counting():
            finding = _check_bot(catalog, bot)
        if not (SLOWS_CODE and finding and finding.failure.hangs):
            return finding
        reach.is_too_slow = True  # only shown if it now passes, which leaves no other cause
        return _check_bot(catalog, bot)
    if finding := _check_bot(catalog, bot):
        return finding
    with reach.counter.counting(), closing(play_here(catalog, _trials_of(catalog, bot))) as played:
        reach.is_too_slow |= any(outcome.faults for _match, outcome in played)
    return None


def _check_bot(catalog: Catalog, bot: Bot) -> Finding | None:
    """Let a bot play briefly in each of its modes. Give the first thing that goes wrong."""
    sound_modes: set[str] = set()  # those in which it has played without a fault
    # A hand-in is already in a worker of its own, which may not be able to start another.
    play = play_here if catalog.plugin_of(bot).source == HAND_IN else play_all
    with closing(play(catalog, _trials_of(catalog, bot))) as played:
        for match, outcome in played:
            if not outcome.faults:
                sound_modes.add(match.mode)
                continue
            [(culprit, failure)] = outcome.faults.items()
            advice = _("Mend it: in a tournament, it would forfeit the round.")
            if culprit is None:
                advice = _("This is a fault of {game}, not of the bot.")
            elif _may_depend_on_the_mode(failure):
                sound_modes.update(other.mode for other, result in played if not result.faults)
                if sound_modes - {match.mode}:
                    advice = _("It happens in {game}. Mend it, or leave that mode out of modes=.")
            name = full_name(match.game, match.mode)
            return Finding(failure, advice.format(game=name), outcome.record)
    return None


def _trials_of(catalog: Catalog, bot: Bot) -> list[Match]:
    """List a match for each mode, with its fewest and its most seats. The bot takes them all."""
    game, entrant = catalog.game(bot.game), Entrant.of(catalog, bot)
    modes: list[Mode | None] = [*catalog.modes_of(game)] or [None]
    matches = []
    for mode in modes:
        if mode is None or (bot.plays(mode.name) and _has_something_to_play(mode)):
            fewest, most = players_in(game, mode)
            for count, is_crowd in seats_to_try(range(fewest, most + 1)):
                name, seats = mode.name if mode else "", (entrant,) * count
                steps = CROWD_TRIAL_STEPS if is_crowd else BOT_TRIAL_STEPS
                matches.append(Match(game.name, name, seats, count, steps, recorded=True))
    return matches


def _may_depend_on_the_mode(failure: Failure) -> bool:
    """Whether to try the other modes. A misspelt name is wrong in all, and a hang is slow."""
    return not (failure.hangs or NameError.__name__ in failure.reason)


def _has_something_to_play(mode: Mode) -> bool:
    """Whether a mode can be played. One whose levels the player brings may have none."""
    levels = levels_of(mode, Player(DEFAULT_NAME))
    return not mode.levels or bool(levels and not levels[0].problem)
