"""Reads a word list. An entry that could not be won, or is garbled, is left out with a reason."""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from launcher import UserError, _, language, read_text

from .entries import entries_of
from .letters import SHOWN, plain, script_of

LARGEST_FILE = 16 * 1024 * 1024
MOST_ENTRIES = 2_000_000
LONGEST_ENTRY = 64
# Nearly every entry is like this, and needs no closer look.
SIMPLE = re.compile(rf"[a-zà-öø-ÿœ]{{1,{LONGEST_ENTRY}}}")
# A byte order mark, a soft hyphen, a space with no width, an accent that joined no letter.
INVISIBLE = re.compile("[\ufeff\xad\u200b\u0300-\u036f]")
MISREAD = re.compile(r"^[À-ÿ¸][À-ÿ¸ -]{2,}$|[a-z][À-ÞŠŽŒŸ]")


class Rejected(NamedTuple):
    line: int
    entry: str
    reason: str


class WordList(NamedTuple):
    words: dict[str, str]  # word: its first category, or ""
    categories: dict[str, list[str]]
    rejected: list[Rejected]


def bundled_list(wanted: str = "auto") -> Path:
    french = wanted == "french" or (wanted == "auto" and language() == "fr")
    return Path(__file__).parent / "words" / ("french.txt" if french else "english.txt")


def list_to_play(own: str, language: str) -> str:
    return own or str(bundled_list(language))


def read_words(file: str | Path) -> WordList:
    """Raises UserError if the file is missing, binary or too large. The list may be empty."""
    found = WordList({}, {}, [])
    text = read_text(file, LARGEST_FILE)
    if max(map(text.count, "\n,;\t \v\f")) > MOST_ENTRIES:
        message = _("{file} is too large: the limit is {count} entries.")
        raise UserError(message.format(file=file, count=MOST_ENTRIES))
    for line, entry, category, reason in entries_of(text):
        word = entry.lower()
        if not SIMPLE.fullmatch(word):
            word = tidy(word)
            reason = reason or flaw(word)
        reason = reason or ("" if entry.isascii() else misreading(entry))
        if reason:
            found.rejected.append(Rejected(line, entry.strip()[: 2 * LONGEST_ENTRY], reason))
        elif category:
            category = tidy(category.lower())[:LONGEST_ENTRY]
            found.words[word] = found.words.get(word) or category
            found.categories.setdefault(category, []).append(word)
        else:
            found.words.setdefault(word, "")
    return found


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


def tidy(entry: str) -> str:
    """One that is far too long is left alone: composing many accents takes very long."""
    entry = " ".join(entry.split())
    if len(entry) > 4 * LONGEST_ENTRY:
        return entry
    entry = INVISIBLE.sub("", unicodedata.normalize("NFC", entry))
    return (
        entry[1:-1].strip() if len(entry) > 2 and entry[0] == entry[-1] in "\"'" else entry.strip()
    )


def misreading(entry: str) -> str:
    """Another encoding, read as Windows-1252, makes "ñîáàêà" of "собака" and "bŽbŽ" of "bébé"."""
    return _("it looks garbled: save the file as UTF-8") if MISREAD.search(entry.strip()) else ""


def flaw(word: str) -> str:
    """Why a word cannot be played. Empty if it can."""
    if len(word) > LONGEST_ENTRY:
        return _("it is longer than {count} characters").format(count=LONGEST_ENTRY)
    letters = [character for character in word if character not in SHOWN]
    for character in letters:
        if character == "\ufffd" or not character.isprintable():
            return _("it holds a garbled character ({code})").format(code=f"U+{ord(character):04X}")
        if not plain(character):
            return _("“{character}” is not a letter that can be guessed").format(
                character=character
            )
    if not letters:
        return _("it has no letter")
    return _("it mixes alphabets") if len(set(map(script_of, letters))) > 1 else ""
