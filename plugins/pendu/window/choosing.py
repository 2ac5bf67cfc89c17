"""Picks the word of a round in the window."""

from collections import Counter
from random import Random

from ..support.letters import ALPHABETS, letters_in, plain, plain_text, script_of
from ..wordlist import WordList
from .settings import CATEGORIES

LENGTHS = {"easy": range(1, 6), "medium": range(6, 9), "hard": range(9, 1000)}


def in_category(found: WordList, wanted: str) -> tuple[str, list[str]]:
    """Give a category's own name and its words or, if there is no such category, "" and all.

    Letter case and accents do not count, and ours are named in either language.
    """
    name, spellings = "", {_plain_name(wanted)}
    for english, french in CATEGORIES.items():
        if _plain_name(wanted) in (english, _plain_name(french)):
            name, spellings = english, {english, _plain_name(french)}
    matching = [category for category in found.categories if _plain_name(category) in spellings]
    if not matching:
        return "", list(found.words)
    words = dict.fromkeys(word for category in matching for word in found.categories[category])
    return name or matching[0], list(words)


def _plain_name(name: str) -> str:
    return plain_text(name.strip())


def of_difficulty(words: list[str], difficulty: str) -> list[str]:
    if difficulty == "any":
        return words
    return [word for word in words if _length(word) in LENGTHS[difficulty]]


def _length(word: str) -> int:
    return len(word) if word.isascii() and word.isalpha() else len("".join(map(plain, word)))


def easiest_first(words: list[str]) -> list[str]:
    """Sort words by the misses that each costs to a player who tries common letters first."""
    counts = Counter(letter for word in words for letter in letters_in(word))
    ranks = {letter: rank for rank, (letter, _count) in enumerate(counts.most_common(), 1)}

    def misses(word: str) -> int:
        return max(ranks[letter] for letter in letters_in(word)) - len(letters_in(word))

    return sorted(words, key=misses)


def unseen_word(words: list[str], seen: list[str], random: Random) -> str:
    """Choose a word that is not in `seen`, and add it. Once all are seen, they start again."""
    known = set(seen)
    fresh = [word for word in words if word not in known]
    if not fresh:
        fresh = [word for word in words if word != seen[-1]] or words
        used_up = set(words)
        seen[:] = [word for word in seen if word not in used_up]
    seen.append(random.choice(fresh))
    return seen[-1]


def keyboard_for(word: str, others: str = "") -> str:
    """Give the word's alphabet, and any further letters of that script in it or in `others`."""
    script = script_of(letters_in(word)[0])
    used = {letter for character in set(word + others) for letter in plain(character)}
    unlisted = used - set(ALPHABETS[script])
    further = sorted(letter for letter in unlisted if script_of(letter) == script)
    return ALPHABETS[script] + "".join(further)
