"""The rules for letters, shared by the three versions: case and accents do not count."""

import unicodedata
from collections.abc import Collection
from functools import cache

from anyascii import anyascii

from launcher import _

ALPHABETS = {
    "LATIN": "abcdefghijklmnopqrstuvwxyz",
    "GREEK": "αβγδεζηθικλμνξοπρστυφχψω",
    "CYRILLIC": "абвгдежзиклмнопрстуфхцчшщъыьэюя",  # ё and й count as е and и with an accent
}
SHOWN = " -‐‑'’"  # never hidden


def script_of(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]


@cache
def plain(character: str) -> str:
    """The letters that a character counts as: "É" gives "e", "œ" gives "oe", and "?" nothing."""
    script = script_of(character)
    if script not in ALPHABETS or not character.isalpha():
        return ""
    if script != "LATIN":
        return unicodedata.normalize("NFD", character)[0].casefold()
    letters = anyascii(character).lower()
    return letters if letters.isalpha() else ""


def cells_of(word: str) -> list[tuple[str, str]]:
    """For each dash of a word: what it shows once found, and the letter that finds it, if any."""
    cells = []
    for character in unicodedata.normalize("NFC", word):
        letters = plain(character)
        cells += [(one, one) for one in letters] if len(letters) > 1 else [(character, letters)]
    return cells


def letters_in(word: str) -> list[str]:
    """Each letter that must be guessed, once, in the word's order."""
    return list(dict.fromkeys(letter for _shown, letter in cells_of(word) if letter))


def masked(word: str, found: Collection[str]) -> list[str]:
    return [shown if not letter or letter in found else "_" for shown, letter in cells_of(word)]


def is_found(word: str, found: Collection[str]) -> bool:
    return all(letter in found for letter in letters_in(word))


def is_foreign(letter: str, word: str) -> bool:
    """A Latin letter for a Greek word only shows that the keyboard is set wrong."""
    return script_of(letter) not in map(script_of, word)


def as_guess(text: str) -> str:
    """What was typed, as plain letters. Empty if any of it is not a letter."""
    letters = [plain(character) for character in unicodedata.normalize("NFC", text.strip())]
    return "".join(letters) if all(letters) else ""


def objection(guess: str, tried: Collection[str]) -> str:
    """Why a guess does not count: "no letter", "several" or "repeated". Empty if it does."""
    if len(guess) != 1:
        return "several" if guess else "no letter"
    return "repeated" if guess in tried else ""


def explain(objection: str, guess: str) -> str:
    return {
        "no letter": _("That is not a letter."),
        "several": _("One letter at a time, please."),
        "repeated": _("You have already tried {letter}.").format(letter=guess.upper()),
        "foreign": _("{letter} is not in this word's alphabet.").format(letter=guess.upper()),
    }[objection]
