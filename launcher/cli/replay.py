"""The `replay` command."""

from pathlib import Path

import click

from launcher.cli.isolation import new_verifier, runtime_option
from launcher.cli.output import say
from launcher.cli.progress import progress
from launcher.cli.window import new_app
from launcher.contract.errors import UserError
from launcher.contract.record import Record
from launcher.contract.settings import as_typed, fields_of
from launcher.contract.translation import _
from launcher.host.plugin_paths import typed_path
from launcher.host.session import Session
from launcher.host.terminal import exit_on_failure
from launcher.kit.replays import Claim, Ending
from launcher.loading.catalog import Catalog
from launcher.loading.guard import guard
from launcher.loading.resolve import Profile, resolve
from launcher.rounds.playback import Playback
from launcher.rounds.spec import RoundSpec
from launcher.storage.history.record_file import read_record
from launcher.ui.destinations import ToReplay
from launcher.window.running import run_in_window


@click.command()
@click.argument("source", metavar="ID|FILE")
@click.option("--verify", is_flag=True, help="Only check the score, without a window.")
@runtime_option
@click.pass_obj
def replay(session: Session, source: str, verify: bool, runtime_folder: Path | None) -> None:
    """Watch a stored round or a record file."""
    is_number = source.isdecimal() and len(source) < 19  # a longer one overflows SQLite
    record = session.history.record(int(source)) if is_number else read_record(typed_path(source))
    try:
        spec = resolve(record, Profile(session.catalog))
    except UserError as error:
        if record.game.name in session.catalog.games:
            raise
        advice = _("If it is in a file, put --plugin PATH before replay.")
        raise UserError(f"{error} {advice}") from None
    message = _("This record cannot be played: {reason}")
    with exit_on_failure(message):
        if verify:
            say(_verdict(record, spec, _verify(session.catalog, record, runtime_folder)))
            return
        with guard(session.catalog.plugins_of(spec)):
            playback = Playback(record, spec)
    app = new_app(session)
    app.router.go(ToReplay(playback))
    run_in_window(app)


def _verify(catalog: Catalog, record: Record, runtime_folder: Path | None) -> Ending:
    """Play a record to its end. Raises UserError unless it holds here or on the page's Python."""
    with (
        new_verifier(catalog, runtime_folder) as verifier,
        progress(_("Verifying"), record.ticks + len(record.inputs)) as show,
    ):
        return verifier.verify(Claim(record), show)


def _rules_of(record: Record, spec: RoundSpec) -> str:
    """Name the game, mode and level, then what was changed beyond what those two bring."""
    brought = spec.mode.extensions if spec.mode else ()
    given = {*spec.fixed, *(part if isinstance(part, str) else part.name for part in brought)}
    changes = {key: value for key, value in _changes(spec).items() if key not in given}
    changes |= {"--seed": record.seed} if record.chosen_seed else {}
    names = [record.game.name, record.mode, record.level, as_typed(changes) if changes else ""]
    return " ".join(filter(None, names))


def _changes(spec: RoundSpec) -> dict[str, object]:
    """Give the extensions, with the version of their rules, and the changed settings that count."""
    changes: dict[str, object] = {part.name: part.version for part in spec.extensions}
    for part in spec.parts:
        for name, field in fields_of(part.settings).items():
            value = getattr(spec.settings[part.name], name)
            if field.splits_scores and value != field.default:
                changes[f"{part.name}.{name}"] = value
    return dict(sorted(changes.items()))


def _verdict(record: Record, spec: RoundSpec, ending: Ending) -> str:
    """Say the result of a record that holds."""
    ranking, rules = ending.ranking, _rules_of(record, spec)
    if len(ending.scores) > 1:
        scores = " – ".join(f"{name} {score}" for name, score in ending.scores)
        winners = ", ".join(ending.winners) or "–"
        verdict = _("Verified: {scores} at {game}. Winner: {names}")
        return verdict.format(scores=scores, game=rules, names=winners)
    player, _score = ending.scores[0]
    if ranking.wins_only and record.result.over and not record.result.won:
        return _("Verified: {player} loses at {game}.").format(player=player, game=rules)
    verdict = _("Verified: {player} scores {score} at {game}.")
    return verdict.format(player=player, score=ranking.format(record.result.score), game=rules)
