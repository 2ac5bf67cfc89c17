"""Picks the word of a round in the window."""

from random import Random

from launcher import UserError, _

from .letters import ALPHABETS, letters_in, plain, script_of
from .settings import CATEGORIES
from .wordlist import WordList

LENGTHS = {"easy": range(1, 6), "medium": range(6, 9), "hard": range(9, 1000)}


def in_category(found: WordList, wanted: str) -> list[str]:
    """A category is named in any letter case, with or without accents; ours in either language."""
    if not wanted.strip():
        return list(found.words)
    names = {_loosely(wanted)}
    for pair in CATEGORIES.items():
        if _loosely(wanted) in map(_loosely, pair):
            names.update(map(_loosely, pair))
    lists = [words for name, words in found.categories.items() if _loosely(name) in names]
    if not lists:
        message = _("The word list has no category “{name}”. It has: {known}.")
        raise UserError(message.format(name=wanted, known=", ".join(found.categories)[:300] or "–"))
    return list(dict.fromkeys(word for words in lists for word in words))


def _loosely(name: str) -> str:
    return "".join(plain(character) or character for character in name.strip())


def of_difficulty(words: list[str], difficulty: str) -> list[str]:
    if difficulty not in LENGTHS:
        return words
    chosen = [word for word in words if _length(word) in LENGTHS[difficulty]]
    if not chosen:
        raise UserError(_("No word of this list and category has the chosen difficulty."))
    return chosen


def _length(word: str) -> int:
    return len(word) if word.isascii() and word.isalpha() else len("".join(map(plain, word)))


def unseen_word(words: list[str], seen: list[str], random: Random) -> str:
    """A word that is not in `seen`, to which it is added. When all are, they start again."""
    known = set(seen)
    fresh = [word for word in words if word not in known]
    if not fresh:
        fresh = [word for word in words if word != seen[-1]] or words
        used_up = set(words)
        seen[:] = [word for word in seen if word not in used_up]
    seen.append(random.choice(fresh))
    return seen[-1]


def keyboard_for(word: str, others: str = "") -> str:
    """The word's alphabet, and any further letters of that script in it or in other words."""
    script = script_of(letters_in(word)[0])
    used = {letter for character in set(word + others) for letter in plain(character)}
    further = sorted(one for one in used - set(ALPHABETS[script]) if script_of(one) == script)
    return ALPHABETS[script] + "".join(further)
