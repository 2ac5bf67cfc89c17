from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from launcher.cli.choice import Choice, round_options
from launcher.cli.guarding import guarded
from launcher.cli.output import command_line, refuse_to_overwrite, say, this_program
from launcher.contract.files import write_file
from launcher.contract.settings import fields_of
from launcher.contract.translation import _, labelled
from launcher.host.challenges import encoded, new_challenge, usual_title, with_default_handling
from launcher.host.session import Session
from launcher.rounds.lineup import Lineup


@click.command()
@click.argument("game")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@round_options
@click.option("--title", default="", metavar="TEXT", help="What the players see.")
@click.pass_obj
def challenge(
    session: Session, /, game: str, file: Path, seed: int | None, title: str, **options: Any
) -> None:
    """Write a file that gives everyone the same round."""
    refuse_to_overwrite(file)  # the results of the one that is there could no longer be marked
    choice, report = Choice(session, game, **options), list[str]()
    usual = choice.lineup()
    lineup = with_default_handling(usual, kept=choice.typed)
    with guarded(session.catalog, lineup):
        made = new_challenge(session.catalog, lineup, seed, title, report)
    write_file(file, encoded(made))
    for line in [*_what_it_takes(lineup), *report, *_settings_left_out(usual, lineup)]:
        say(line)
    say(_("Written: {file}").format(file=file))
    say(_("Next, try it, make it a web page, and mark what is handed in:"))
    for words in [
        ("play", file),
        ("publish", file, "-o", file.with_suffix(".html")),
        ("results", file, _("FOLDER")),
    ]:
        say(f"  {this_program(session.plugin_folders)} {command_line(*words)}")


def _what_it_takes(lineup: Lineup) -> Iterator[str]:
    """The game, the level, the extensions, and the settings that are not at their default."""
    yield usual_title(lineup)
    if lineup.mode and lineup.level and lineup.level.setup is not None:  # else `prepare` reports
        yield from lineup.mode.translate(lineup.level.description).splitlines()
    if titles := [extension.translate(extension.title) for extension in lineup.extensions]:
        yield labelled(_("Extensions"), ", ".join(titles))
    yield from _changed_settings(lineup).values()


def _settings_left_out(usual: Lineup, lineup: Lineup) -> Iterator[str]:
    taken = _changed_settings(lineup)
    for key, shown in _changed_settings(usual).items():
        if key not in taken:
            yield _("Left out, as it is your own: {setting}").format(setting=shown)


def _changed_settings(lineup: Lineup) -> dict[str, str]:
    """Those that the user has changed, by key, each as in "Speed: 12"."""
    changed = {}
    for part in lineup.parts:
        for name, field in fields_of(part.settings).items():
            key, value = f"{part.name}.{name}", getattr(lineup.settings[part.name], name)
            if value != field.default and key not in lineup.fixed:
                shown = field.shown(value, part.translate)
                changed[key] = labelled(part.translate(field.label), shown)
    return changed
