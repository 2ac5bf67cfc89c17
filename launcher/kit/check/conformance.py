"""The conformance check: what every game, extension and bot must hold to, with no test written."""

from collections.abc import Callable, Sequence

from launcher.contract.bot import Bot
from launcher.contract.game import Extension, Game
from launcher.contract.mode import Mode
from launcher.contract.translation import _
from launcher.kit.check.bot_trials import try_bot
from launcher.kit.check.clock import check_clock
from launcher.kit.check.determinism import Played, all_agree_elsewhere, check_elsewhere, check_here
from launcher.kit.check.finding import Finding
from launcher.kit.check.habits import check_habits
from launcher.kit.check.sounds import check_sounds
from launcher.kit.check.sources import check_imports, check_translations
from launcher.kit.check.trials import Trials
from launcher.kit.check.unused_parts import check_model, check_settings_type
from launcher.loading.blame import PLUGIN_ERRORS, blame
from launcher.loading.catalog import Catalog, Plugin
from launcher.loading.watchdog import watchdog

Part = Game | Extension | Mode | Bot


def parts_of(catalog: Catalog, plugin: Plugin) -> list[Part]:
    parts = [one for one in plugin.parts if not catalog.owner_of(one)]
    return [*parts, *plugin.modes, *plugin.bots]


def parts_named(catalog: Catalog, name: str) -> list[Part]:
    """An extension, a bot, a game with its own modes and bots, or all that a plugin has."""
    if name in catalog.plugins and name not in catalog.parts:
        return parts_of(catalog, catalog.plugins[name])
    if name not in catalog.parts and any(bot.name == name for bot in catalog.bots):
        return [bot for bot in catalog.bots if bot.name == name]  # several games may have one
    part = catalog.part(name)
    plugin = catalog.plugin_of(part)
    added: list[Mode | Bot] = [*plugin.modes, *plugin.bots]
    return [part, *(one for one in added if name in (one.game, plugin.name))]


def check_parts(
    catalog: Catalog, parts: Sequence[Part], show: Callable[[int], None] = lambda _done: None
) -> list[list[Finding]]:
    """The findings of each. Only if their rounds differ elsewhere is each taken by itself."""
    if parts[1:]:
        later: list[list[Played]] = []
        findings = []
        for done, part in enumerate(parts):
            show(done)
            findings.append(check_part(catalog, part, later))
        if not later or all_agree_elsewhere(catalog, later):
            return findings
    return [check_part(catalog, part) for part in parts]


def check_part(
    catalog: Catalog, part: Part, later: list[list[Played]] | None = None
) -> list[Finding]:
    """With `later`, its rounds are put there, and not yet played again in other processes."""
    plugin = catalog.plugin_of(part)
    findings = [*check_imports(plugin), *check_translations(plugin, part)]
    if not isinstance(part, Bot):
        findings += _check_rules(catalog, part, later)
    elif finding := try_bot(catalog, part):
        findings.append(finding)
    for one in findings:
        one.keep_record(part.name)
    return findings


def _check_rules(
    catalog: Catalog, part: Game | Extension | Mode, later: list[list[Played]] | None
) -> list[Finding]:
    plugin = catalog.plugin_of(part)
    findings = [*check_habits(plugin)]
    for own in part.own_extensions if isinstance(part, Mode) else [part]:
        findings += check_settings_type(plugin, own)
        findings += check_sounds(plugin, own)
    trials = Trials(catalog, part)
    try:
        with watchdog(trials.suspects):
            finding = (
                trials.run()
                or check_clock(catalog, plugin, trials.played)
                or check_here(catalog, plugin, trials.played)
            )
            if not finding and later is not None:
                later.append(trials.played)
            elif not finding:
                finding = check_elsewhere(catalog, plugin, trials.played)
    except PLUGIN_ERRORS as error:
        advice = _("A round that was played well fails when it is played again.")
        finding = Finding(blame(error, [plugin]), advice)
    if finding:
        findings.append(finding)
    elif isinstance(part, Game):
        findings += check_model(plugin, trials.rounds)
    return findings
