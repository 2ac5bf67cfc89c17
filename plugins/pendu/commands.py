"""The commands `pendu console` and `pendu words`."""

import json
import sys
from collections.abc import Iterator

import click

from launcher import Session, _, printable

from .wordlist import WordList, no_words, playable_words, read_words


@click.group()
def pendu() -> None:
    """Hangman in the terminal, and a check for word lists."""


@pendu.command()
@click.option("--functional", is_flag=True, help="The version made of functions, with no scores.")
@click.pass_obj
def console(session: Session, functional: bool) -> None:
    """Play in the terminal."""
    # Not at the top: `python -m` warns when the module that it runs is already imported.
    from . import main_classes, main_fonctions

    settings = session.settings("pendu")
    file = settings.list_to_play()
    if left_out := playable_words(file).left_out:  # a bad list is refused before any question
        click.echo(_("Entries left out of this list: {count}").format(count=left_out))
    if functional:
        main_fonctions.main(file)
    else:
        main_classes.main(file, session.chosen_player)


@pendu.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def words(file: str, as_json: bool) -> None:
    """Say which entries of a word list are played, and which are left out."""
    found = read_words(file)
    if not (found.words or found.rejected):
        raise no_words(file, found)
    if as_json:
        sys.stdout.writelines(json_report(found))
    else:
        sys.stdout.writelines(printable(line) + "\n" for line in report(found))
    if not found.words:  # after the report, which says why each entry is left out
        raise no_words(file, found)


def report(found: WordList) -> Iterator[str]:
    """Yield a line for each word and for each entry that is left out, then the totals."""
    for word, category in found.words.items():
        line = f"{word} ({category})" if category else word
        yield f"{line}: {found.clues[word]}" if word in found.clues else line
    for rejected in found.rejected:
        yield rejected.in_words()
    summary = _("Played: {played}. Left out: {left_out}.")
    yield summary.format(played=len(found.words), left_out=found.left_out)


def json_report(found: WordList) -> Iterator[str]:
    """Yield the JSON a word at a time: in one piece, it would take more memory than the list."""
    yield '{"words": ['
    for index, (word, category) in enumerate(found.words.items()):
        played = {"word": word, "category": category or None, "clue": found.clues.get(word)}
        yield (", " if index else "") + json.dumps(played)
    rejected = json.dumps([entry._asdict() for entry in found.rejected])
    yield f'], "rejected": {rejected}, "left_out": {found.left_out}}}\n'
