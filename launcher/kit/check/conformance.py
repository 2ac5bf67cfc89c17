"""The conformance check: what every game and extension must hold to, with no test written."""

from launcher.contract.game import Extension, Game
from launcher.contract.translation import _
from launcher.kit.check.determinism import check_determinism
from launcher.kit.check.finding import Finding
from launcher.kit.check.habits import check_habits
from launcher.kit.check.sounds import check_sounds
from launcher.kit.check.sources import check_imports, check_translations
from launcher.kit.check.trials import Trials
from launcher.kit.check.unused_parts import check_model, check_settings_type
from launcher.loading.blame import PLUGIN_ERRORS, blame
from launcher.loading.catalog import Catalog
from launcher.loading.watchdog import watchdog


def check_part(catalog: Catalog, part: Game | Extension) -> list[Finding]:
    plugin = catalog.plugin_of(part)
    findings = [*check_imports(plugin), *check_translations(plugin, part)]
    findings += check_habits(plugin)
    findings += check_settings_type(plugin, part)
    findings += check_sounds(plugin, part)
    trials = Trials(catalog, part)
    try:
        with watchdog(trials.suspects):
            finding = trials.run() or check_determinism(catalog, plugin, trials.played)
    except PLUGIN_ERRORS as error:
        advice = _("A round that was played well fails when it is played again.")
        finding = Finding(blame(error, [plugin]), advice)
    if finding:
        findings.append(finding)
    elif isinstance(part, Game):
        findings += check_model(plugin, trials.rounds)
    for one in findings:
        one.keep_record(part.name)
    return findings
