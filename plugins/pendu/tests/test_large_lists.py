"""Memory is counted by tracemalloc, which gives the same figure however busy the machine is."""

import json
import tracemalloc
from collections import deque
from itertools import islice, product
from string import ascii_lowercase

import pytest

from launcher import UserError

from ..commands import json_report, report
from ..wordlist import read_words, reading

COUNT = 20_000
SCALE = reading.MOST_ENTRIES // COUNT
ROOM = 300 * 2**20  # of 400 MB, once Python, the launcher and the allocator have had their share


def list_of(folder, header, pattern, count=COUNT):
    words = map("".join, islice(product(ascii_lowercase, repeat=5), count))
    (folder / "words.txt").write_text(header + "".join(map(pattern.format, words)), "utf-8")
    return folder / "words.txt"


@pytest.mark.parametrize(
    ("header", "pattern", "count"),
    [
        ("", "{}\n", COUNT),
        ("", "{};ab\n", COUNT),
        ("", "{}!\n", COUNT),
        ("", "{}, ", COUNT),
        ("mot;indice\n", "{0};un {0}\n", COUNT // 2),
    ],
    ids=["words", "pairs", "junk", "one line", "clues"],
)
def test_a_hundredth_of_the_largest_list_takes_a_hundredth_of_the_memory(
    tmp_path, monkeypatch, header, pattern, count
):
    monkeypatch.setattr(reading, "MOST_REPORTED", reading.MOST_REPORTED // SCALE)
    monkeypatch.setattr(reading, "LARGEST_FILE", 2**18)  # reading asks for that much at once
    file = list_of(tmp_path, header, pattern, count)
    tracemalloc.start()
    try:
        found = read_words(file)
        deque(report(found), maxlen=0)
        deque(json_report(found), maxlen=0)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert len(found.words) + found.left_out == count
    assert peak < ROOM / SCALE


def test_all_that_is_left_out_is_counted_but_only_the_first_are_listed(tmp_path):
    printed = json.loads("".join(json_report(read_words(list_of(tmp_path, "", "{}!\n")))))
    assert printed["left_out"] == COUNT
    assert len(printed["rejected"]) == 10_000


@pytest.mark.parametrize(
    ("limit", "header"), [("MOST_ENTRIES", "mot;indice\n"), ("MOST_CATEGORIES", "mot;thème\n")]
)
def test_clues_and_categories_count_towards_the_limits(tmp_path, monkeypatch, limit, header):
    monkeypatch.setattr(reading, limit, 15 if limit == "MOST_ENTRIES" else 9)
    with pytest.raises(UserError, match="too large"):
        read_words(list_of(tmp_path, header, "{0};{0}\n", 10))
