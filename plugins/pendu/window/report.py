"""What a round took from its word list, and what it left out: `challenge` prints it."""

from collections.abc import Iterable
from itertools import islice

from launcher import _

from ..wordlist import WordList

MOST_NAMED = 20


def words_taken(chosen: list[str]) -> str:
    return _("Words taken ({count}): {words}").format(count=len(chosen), words=", ".join(chosen))


def words_not_taken(found: WordList, fitting: list[str], chosen: list[str]) -> list[str]:
    """Sentences on the rest of a list. `fitting` has the words of the category and difficulty."""
    counts = _("Words: {words}. Clues: {clues}. Left out: {left_out}.")
    lines = [counts.format(words=len(found.words), clues=len(found.clues), left_out=found.left_out)]
    if count := len(found.words) - len(fitting):
        message = _("Not taken, for their category or difficulty ({count}): {words}")
        lines.append(message.format(count=count, words=_first_of(found.words, but=fitting)))
    if count := len(fitting) - len(chosen):
        message = _("Not taken, since a round has {most} at most ({count}): {words}")
        others = _first_of(fitting, but=chosen)
        lines.append(message.format(most=len(chosen), count=count, words=others))
    left_out = _("Line {line}: “{entry}” is left out: {reason}.")
    lines += [left_out.format(**rejected._asdict()) for rejected in found.rejected[:MOST_NAMED]]
    if found.left_out > MOST_NAMED:
        message = _("Others left out: {count}. The command “pendu words” lists them.")
        lines.append(message.format(count=found.left_out - MOST_NAMED))
    return lines


def _first_of(words: Iterable[str], but: list[str]) -> str:
    excluded = set(but)
    first = list(islice((word for word in words if word not in excluded), MOST_NAMED + 1))
    return ", ".join(first[:MOST_NAMED]) + ("…" if len(first) > MOST_NAMED else "")
