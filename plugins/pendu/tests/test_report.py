from random import Random

from launcher import Context, Player

from ..window.rounds import prepare
from ..window.settings import Settings

WORDS = [f"{first}a{second}" for first in "bcdfg" for second in "lmnpr"]


def report_on(folder, entries, **settings):
    (folder / "words.txt").write_text("\n".join(entries), "utf-8")
    context = Context(Random(0), Settings(words=str(folder / "words.txt"), **settings))
    context.mode = "lesson"
    prepare(context, Player("Zoé"))
    return "\n".join(context.report)


def test_each_word_is_named_once_as_taken_or_not(tmp_path):
    report = report_on(tmp_path, WORDS)
    named = report.replace(",", " ").split()
    assert [named.count(word) for word in WORDS] == [1] * 25
    assert "since a round has 20 at most (5)" in report


def test_words_of_another_difficulty_are_named(tmp_path):
    report = report_on(tmp_path, ["lave", "éruption"], difficulty="easy")
    assert "category or difficulty (1): éruption" in report


def test_only_the_first_entries_left_out_are_named(tmp_path):
    report = report_on(tmp_path, ["lave", *["CO2"] * 23])
    assert report.count("“CO2” is left out") == 20
    assert "Others left out: 3." in report
