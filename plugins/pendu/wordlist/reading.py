"""From a file to the words that are played, and the entries that are left out."""

import sys
import unicodedata
from pathlib import Path

from launcher import UserError, _, read_bytes, read_text

from .entries import Entry, entries_of, has_header
from .found import Rejected, WordList
from .lines import BREAKS, Unclear
from .spelling import LONGEST_ENTRY, checked, tidy
from .workbook import is_workbook, sheets_of

# Together, these keep the heaviest list to about 400 MB of memory.
LARGEST_FILE = 16 * 1024 * 1024
MOST_ENTRIES = 2_000_000  # a clue weighs as much as a word, and counts as one
MOST_CATEGORIES = 100_000
MOST_REPORTED = 10_000
LONGEST_CLUE = 500


def collect_words(file: str | Path) -> WordList:
    found = WordList()
    texts = _texts_in(file)
    with_header = [sheet for sheet, text in texts.items() if sheet and has_header(text)]
    for sheet, text in texts.items():
        if with_header and sheet not in with_header:  # such as a page of notes
            reason = _("unlike others, this sheet has no header: add the header “word” to play it")
            _add(found, Entry(1, sheet, reason=reason), "")
        else:
            _add_all(found, text, file, sheet)
    return found


def _texts_in(file: str | Path) -> dict[str, str]:
    """Give each sheet's text, by name. A file that holds a single list has no name for it."""
    if not is_workbook(read_bytes(file, LARGEST_FILE)):
        return {"": read_text(file, LARGEST_FILE)}
    sheets = sheets_of(file)
    return sheets if len(sheets) > 1 else {"": "".join(sheets.values())}


def _add_all(found: WordList, text: str, file: str | Path, sheet: str) -> None:
    if sum(map(text.count, BREAKS)) > MOST_ENTRIES:
        raise _too_large(file)
    try:
        for count, entry in enumerate(entries_of(text), 1):
            _add(found, entry, sheet)
            if count + len(found.clues) > MOST_ENTRIES or len(found.categories) > MOST_CATEGORIES:
                raise _too_large(file)
    except Unclear as doubt:
        message = _("{file}, line {line}: {reason}.")
        reason = _on_sheet(doubt.reason, sheet)
        raise UserError(message.format(file=file, line=doubt.line, reason=reason)) from None


def _add(found: WordList, entry: Entry, sheet: str) -> None:
    word, flaw = checked(entry.text)
    if reason := entry.reason or flaw:
        found.left_out += 1
        if found.left_out <= MOST_REPORTED:
            start = entry.text.strip().lstrip(";")[: 2 * LONGEST_ENTRY]
            found.rejected.append(Rejected(entry.line, start, _on_sheet(reason, sheet)))
        return
    if category := entry.category or sheet:
        # Interned, so that all the words of a category share one copy of its name.
        category = sys.intern(tidy(category)[:LONGEST_ENTRY])
        found.categories.setdefault(category, []).append(word)
    found.words[word] = found.words.get(word) or category
    if entry.clue:
        clue = unicodedata.normalize("NFC", entry.clue[:LONGEST_CLUE])
        found.clues.setdefault(word, " ".join(clue.split()))


def _on_sheet(reason: str, sheet: str) -> str:
    if not sheet:
        return reason
    return _("{reason} (sheet “{sheet}”)").format(reason=reason, sheet=sheet[:LONGEST_ENTRY])


def _too_large(file: str | Path) -> UserError:
    message = _("{file} is too large: the limit is {count} entries, in {categories} categories.")
    return UserError(message.format(file=file, count=MOST_ENTRIES, categories=MOST_CATEGORIES))
