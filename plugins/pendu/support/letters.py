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
    """Name the alphabet of a character, such as "LATIN"."""
    return unicodedata.name(character, "").partition(" ")[0]


@cache
def plain(character: str) -> str:
    """Give the letters that a character counts as: "e" for "É", "oe" for "œ", none for "?"."""
    script = script_of(character)
    if script not in ALPHABETS or not character.isalpha():
        return ""
    if script != "LATIN":
        return unicodedata.normalize("NFD", character)[0].casefold()
    letters = anyascii(character).lower()
    return letters if letters.isalpha() else ""


def plain_text(text: str) -> str:
    """Give the text without capitals or accents. Its signs and spaces stay."""
    return "".join(plain(character) or character for character in text)


def cells_of(word: str) -> list[tuple[str, str]]:
    """List a word's dashes: what each shows once found, and the letter that finds it, if any."""
    cells = []
    for character in unicodedata.normalize("NFC", word):
        letters = plain(character)
        if len(letters) > 1:  # "œ" takes two dashes
            cells += [(letter, letter) for letter in letters]
        else:
            cells.append((character, letters))
    return cells


def letters_in(word: str) -> list[str]:
    """List each letter that must be guessed, once, in the word's order."""
    return list(dict.fromkeys(letter for _shown, letter in cells_of(word) if letter))


def is_foreign(letter: str, word: str) -> bool:
    """Whether a letter is of another alphabet than the word: the keyboard is then set wrong."""
    return script_of(letter) not in map(script_of, word)


def as_guess(text: str) -> str:
    """Turn what was typed into plain letters. Empty if any of it is not a letter."""
    letters = [plain(character) for character in unicodedata.normalize("NFC", text.strip())]
    return "".join(letters) if all(letters) else ""
