"""`borne challenge`: writes a file that gives everyone the same round."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from launcher.cli.output import command_line, refuse_to_overwrite, say, this_program
from launcher.cli.round_options import opened_request, round_options
from launcher.contract.files import write_file
from launcher.contract.settings import fields_of
from launcher.contract.translation import _, labelled
from launcher.host.challenges import (
    ImpersonalProfile,
    encoded,
    new_challenge,
    prepare_for_anyone,
    usual_title,
    without_personal,
)
from launcher.host.profile import UserProfile
from launcher.host.session import Session
from launcher.host.terminal import exit_on_failure
from launcher.loading.guard import guard
from launcher.loading.resolve import resolve
from launcher.rounds.spec import RoundSpec


@click.command()
@click.argument("game", metavar="GAME|PATH")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@round_options
@click.option("--title", default="", metavar="TEXT", help="What the players see.")
@click.pass_obj
def challenge(
    session: Session, /, game: str, file: Path, seed: int | None, title: str, **options: Any
) -> None:
    """Write a file that gives everyone the same round."""
    refuse_to_overwrite(file)  # the results of the one that is there could no longer be marked
    request = opened_request(session, game, seed, **options)
    profile = UserProfile(session)  # a level from a file lasts as long as it does
    usual = resolve(request, profile)
    spec = resolve(replace(request, level=usual.level), ImpersonalProfile(session))
    with exit_on_failure(), guard(session.catalog.plugins_of(spec)):
        spec = prepare_for_anyone(session.catalog, spec)
        made = new_challenge(session.catalog, spec, title or usual_title(spec))
    made = without_personal(made, session.catalog)
    write_file(file, encoded(made))
    for line in [*_description(spec), *spec.report, *_settings_left_out(usual, spec)]:
        say(line)
    say(_("Written: {file}").format(file=file))
    say(_("Next, try it, make it a web page, and mark what is handed in:"))
    for words in [
        ("play", file),
        ("publish", file, "-o", file.with_suffix(".html")),
        ("results", file, _("FOLDER")),
    ]:
        say(f"  {this_program(session.plugin_folders, session.paths)} {command_line(*words)}")


def _description(spec: RoundSpec) -> Iterator[str]:
    """Describe the game, the level, the extensions, and the settings that were changed."""
    yield usual_title(spec)
    if spec.mode and spec.level and spec.level.setup is not None:  # else `prepare` reports
        yield from spec.mode.translate(spec.level.description).splitlines()
    if titles := [extension.translate(extension.title) for extension in spec.extensions]:
        yield labelled(_("Extensions"), ", ".join(titles))
    yield from _changed_settings(spec).values()


def _settings_left_out(usual: RoundSpec, spec: RoundSpec) -> Iterator[str]:
    """Name the settings of the author's usual round that the challenge does not take."""
    taken = _changed_settings(spec)
    for key, shown in _changed_settings(usual).items():
        if key not in taken:
            yield _("Left out, as it is your own: {setting}").format(setting=shown)


def _changed_settings(spec: RoundSpec) -> dict[str, str]:
    """Give the settings that the user has changed, by key, each as in "Speed: 12"."""
    changed = {}
    for part in spec.parts:
        for name, field in fields_of(part.settings).items():
            key, value = f"{part.name}.{name}", getattr(spec.settings[part.name], name)
            if value != field.default and key not in spec.fixed:
                shown = field.shown(value, part.translate)
                changed[key] = labelled(part.translate(field.label), shown)
    return changed
