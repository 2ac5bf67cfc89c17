import pytest
from msgspec.structs import replace

from launcher import Player, UserError, plugin_files, replay, start
from plugins.pendu.wordlist import excerpt, read_words

from ..window.modes import MODES, lessons
from ..window.own_lists import add_list
from ..window.settings import Settings, categories_on_offer, lists_on_offer

WEEK = b"word;category;clue\ncat;pets;It purrs\ndog;pets\nr2d2;robots"


@pytest.fixture
def player():
    return Player("Zoé", plugin_files("pendu"))


def test_an_added_list_is_a_level_that_shows_how_it_was_read(player):
    name = add_list(player, "week.txt", WEEK)
    level = lessons(player)[-1]
    assert level.name == name
    for part in ["Words: 2. Clues: 1. Left out: 1.", "cat, dog", "It purrs", "Line 4: “r2d2”"]:
        assert part in level.description


def test_an_added_list_is_on_offer_with_its_categories(player):
    path = str(player.folder / "lists" / add_list(player, "week.txt", WEEK))
    assert lists_on_offer(Settings())[path] == "week"
    assert categories_on_offer(Settings(words=path)) == {"": "All", "pets": "Pets"}


def test_a_list_keeps_the_ending_of_its_kind(player):
    assert add_list(player, "week.CSV", WEEK) == "week.csv"


def test_a_list_never_replaces_another(player):
    add_list(player, "week.txt", WEEK)
    assert add_list(player, "Week.txt", b"owl") == "Week 2.txt"


@pytest.mark.parametrize("data", [b"", b"123", b"\x89PNG\0\0\0"])
def test_what_has_no_word_is_refused_and_leaves_nothing(player, data):
    with pytest.raises(UserError, match=r"^bad\.txt"):
        add_list(player, "bad.txt", data)
    assert list(player.folder.iterdir()) == []


def test_a_bad_file_is_a_problem_and_a_huge_one_is_not_read(player):
    (player.folder / "lists").mkdir()
    (player.folder / "lists/bad.txt").write_text("123")
    (player.folder / "lists/huge.txt").write_text("123\n" * 50_000)
    bad, huge = lessons(player)[-2:]
    assert "no playable word" in bad.problem
    assert "long list" in huge.description
    assert "must be won again" in huge.description


def test_a_lesson_is_replayed_once_its_list_is_gone(player):
    name = add_list(player, "one.txt", b"owl")
    lesson = next(mode for mode in MODES if mode.name == "lesson")
    play = start("pendu", mode=replace(lesson, levels=lessons(player)), level=name)
    play.type("owl")
    (player.folder / "lists" / name).unlink()
    assert replay(play.record()).score == 6


@pytest.mark.parametrize(
    "text",
    [
        'mot;indice;note de Zoé;thème\nchat;"Il dit ""miaou""; souvent";12;animaux\nlave;;7;\n',
        "chat\nchien\n",
        "animaux : chat, taupe\nespions : agent, taupe\n",
    ],
)
def test_an_excerpt_plays_as_its_list_does_and_holds_nothing_else(tmp_path, text):
    (whole := tmp_path / "whole.csv").write_text(text, "utf-8")
    (part := tmp_path / "part.txt").write_text(excerpt(whole), "utf-8")
    before, after = read_words(whole), read_words(part)
    assert (after.words, after.categories, after.clues) == (
        before.words,
        before.categories,
        before.clues,
    )
    assert "12" not in excerpt(whole)
