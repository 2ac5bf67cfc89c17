"""Whether an entry can be played: one that could not be won, or is garbled, gets a reason."""

import re
import unicodedata

from launcher import _

from ..support.letters import SHOWN, plain, script_of

LONGEST_ENTRY = 64
# Nearly every entry is like this, and needs no closer look.
SIMPLE = re.compile(rf"[a-zà-öø-ÿœ]{{1,{LONGEST_ENTRY}}}")
# A byte order mark, a soft hyphen, a space with no width, an accent that joined no letter.
INVISIBLE = re.compile("[\ufeff\xad\u200b\u0300-\u036f]")
# Another encoding, read as Windows-1252, makes "ñîáàêà" of "собака" and "bŽbŽ" of "bébé".
MISREAD = re.compile(r"^[À-ÿ¸][À-ÿ¸ -]{2,}$|[a-z][À-ÞŠŽŒŸ]")


def checked(entry: str) -> tuple[str, str]:
    """Give the entry as it is played, and why it cannot be, if it cannot."""
    word, reason = entry, ""
    if not SIMPLE.fullmatch(entry):
        word = tidy(entry)
        reason = "" if SIMPLE.fullmatch(word) else flaw(word)
    if not (reason or entry.isascii()) and MISREAD.search(entry.strip()):
        reason = _("it looks garbled: save the file as UTF-8")
    return word, reason


def tidy(entry: str) -> str:
    """Give an entry its played form. A huge one is only cut: composing accents is slow."""
    entry = entry.strip()
    if len(entry) > 4 * LONGEST_ENTRY:
        return entry[: 4 * LONGEST_ENTRY].lower()
    entry = " ".join(entry.lower().split())
    entry = INVISIBLE.sub("", unicodedata.normalize("NFC", entry))
    quoted = len(entry) > 2 and entry[0] + entry[-1] in ('""', "''", "«»", "“”")
    return (entry[1:-1] if quoted else entry).strip()


def flaw(word: str) -> str:
    """Say why a word cannot be played. Empty if it can."""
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
