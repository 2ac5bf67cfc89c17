"""Which list is played, and its words."""

import csv
import io
from pathlib import Path

from launcher import UserError, _, language

from .found import WordList

OUR_LISTS = Path(__file__).parents[1] / "words"


def bundled_list(wanted: str = "auto") -> Path:
    french = wanted == "french" or (wanted == "auto" and language() == "fr")
    return OUR_LISTS / ("french.txt" if french else "english.txt")


def read_words(file: str | Path) -> WordList:
    """Read a list, even an empty one. Raises UserError if it is unreadable, huge or unclear."""
    from .reading import collect_words  # slow to import, and the menu reads none of our lists

    return collect_words(file)


def playable_words(file: str | Path) -> WordList:
    found = read_words(file)
    if not found.words:
        raise no_words(file, found)
    return found


def no_words(file: str | Path, found: WordList) -> UserError:
    if not found.rejected:
        return UserError(_("{file} is empty: it holds no word.").format(file=file))
    message = _("{file} holds no playable word. Line {line}: {reason}.")
    return UserError(message.format(file=file, **found.rejected[0]._asdict()))


def excerpt(file: str | Path) -> str:
    """Write out what is played, and nothing else: a teacher's workbook may also hold marks."""
    found, text = playable_words(file), io.StringIO()
    pairs = [(word, name) for name, words in found.categories.items() for word in words]
    pairs += [(word, "") for word, category in found.words.items() if not category]
    rows = [(word, category, found.clues.get(word, "")) for word, category in pairs]
    # In quotes, a cell's first or last sign is not taken for a bullet or a separator.
    writer = csv.writer(text, delimiter="\t", quoting=csv.QUOTE_ALL)
    writer.writerows([("word", "category", "clue"), *rows])
    return text.getvalue()
