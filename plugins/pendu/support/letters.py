"""The rules for letters, shared by the three versions: case and accents do not count."""

import unicodedata
from functools import cache

from anyascii import anyascii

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


def plain_text(text: str) -> str:
    """The text without capitals or accents. Its signs and spaces stay."""
    return "".join(plain(character) or character for character in text)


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


def is_foreign(letter: str, word: str) -> bool:
    """A Latin letter for a Greek word only shows that the keyboard is set wrong."""
    return script_of(letter) not in map(script_of, word)


def as_guess(text: str) -> str:
    """What was typed, as plain letters. Empty if any of it is not a letter."""
    letters = [plain(character) for character in unicodedata.normalize("NFC", text.strip())]
    return "".join(letters) if all(letters) else ""
