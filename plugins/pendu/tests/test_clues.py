"""What a test can hold of our clues. Whether a child understands one is for a reader to judge."""

import re
from pathlib import Path

import pytest

from ..support.letters import plain_text
from ..wordlist import bundled_list, read_words

ROOT_LENGTH = 4
# Pairs that share letters by chance, or only an ending.
UNRELATED = {("caterpillar", "later"), ("hirondelle", "elle")}
# The American dictionary has these too, but an American child says something else.
BRITISH = """biscuit bookshop caravan cinema cricketer fringe holiday lorry maths motorway parcels
pavement petrol pupil railway rucksack sums till tram trolleys trousers waistcoat wardrobe woolly"""
DICTIONARY = Path("/usr/share/dict/american-english")


@pytest.fixture(scope="module", params=["english", "french"])
def found(request):
    return read_words(bundled_list(request.param))


def words_of(text):
    return re.findall("[a-z]+", plain_text(text))


def share_a_root(word, other):
    """Whether two words have four letters in a row in common, as "brouette" and "roue" do."""
    starts = range(len(other) - ROOT_LENGTH + 1)
    return any(other[start : start + ROOT_LENGTH] in plain_text(word) for start in starts)


def english_vocabulary():
    found = read_words(bundled_list("english"))
    return set(words_of(" ".join([*found.words, *found.clues.values()])))


def test_each_word_has_a_short_clue_of_its_own(found):
    assert found.clues.keys() == found.words.keys()
    assert len(set(found.clues.values())) == len(found.clues)
    assert max(map(len, found.clues.values())) <= 60


def test_no_clue_holds_its_word(found):
    assert [word for word, clue in found.clues.items() if word in clue.lower()] == []


def test_no_clue_gives_the_root_of_its_word_away(found):
    pairs = {(word, other) for word, clue in found.clues.items() for other in words_of(clue)}
    assert {pair for pair in pairs if share_a_root(*pair)} - UNRELATED == set()


def test_the_english_list_has_no_british_word():
    assert english_vocabulary() & set(BRITISH.split()) == set()


@pytest.mark.skipif(not DICTIONARY.exists(), reason="needs Debian's wamerican")
def test_the_english_clues_are_spelled_the_american_way():
    assert english_vocabulary() - set(words_of(DICTIONARY.read_text("utf-8"))) == set()
