import pytest

from launcher import Extension, Player, hookimpl, replay, start

from ..support.letters import letters_in
from ..window.choosing import easiest_first
from ..window.rounds import finish
from ..window.scene import WOOD

THREE_WORDS = {"word": "un", "following": [["os", ""], ["riz", ""]]}
WITH_CLUES = {"word": "un", "clue": "1", "following": [["os", "2"], ["riz", "3"]]}
SIX_MISSES = "abcdef"


def solve(play):
    play.type("".join(letters_in(play.model.word)))


def test_the_clue_is_hidden_until_asked_for_and_costs_nothing(drawn):
    play = start("pendu", setup={"word": "cat", "clue": "It purrs"})
    assert not drawn(play).shows("It purrs")
    play.press("clue")
    assert drawn(play).shows("It purrs")
    assert play.model.tries == 6


def test_hints_alone_cannot_find_a_word():
    play = start("pendu", settings={"difficulty": "easy"})
    for _hint in range(6):
        play.press("hint")
    assert len(play.model.found) == len(letters_in(play.model.word)) - 1


def test_hints_still_win_with_the_setup_of_an_old_record():
    play = start("pendu", setup={"word": "os"})
    play.press("hint")
    play.press("hint")
    assert replay(play.record()).score == 4


def test_more_tries_allow_more_misses():
    play = start("pendu", setup={"word": "os"}, settings={"tries": 8})
    play.type(SIX_MISSES + "os")
    assert play.score == 2


def test_balloons_replace_the_gallows(drawn):
    assert drawn(start("pendu")).find("line", WOOD)
    assert not drawn(start("pendu", settings={"picture": "balloons"})).find("line", WOOD)


def test_a_streak_adds_up_the_tries_left_until_a_word_is_lost():
    play = start("pendu", mode="streak", setup=THREE_WORDS)
    play.type("un" + " " + "aos" + " " + SIX_MISSES)
    assert (play.over, play.model.won, play.score) == (True, False, 11)


def test_the_space_that_brings_the_next_word_is_no_guess():
    play = start("pendu", mode="streak", setup=THREE_WORDS)
    play.type("un" + " ")
    assert (play.model.word, play.model.misses) == ("os", [])


def test_words_with_rare_letters_come_last():
    assert easiest_first(["jazz", "tea", "eat", "ate"])[-1] == "jazz"


@pytest.mark.parametrize(("mode", "score"), [("streak", 50 * 6), ("lesson", 20 * (6 + 2))])
def test_a_whole_series_can_be_won_and_replayed(mode, score):
    play = start("pendu", mode=mode)
    while not play.over:
        solve(play)
        play.press("next")
    assert play.model.won
    assert replay(play.record()).score == score


def test_a_lost_word_of_a_lesson_comes_back_for_no_points_and_is_to_revise(drawn):
    play = start("pendu", mode="lesson", setup=THREE_WORDS)
    play.type(SIX_MISSES + " ")
    assert drawn(play).shows("2 of 3")
    play.type("os riz un")
    assert (play.model.won, play.score) == (True, 12)
    assert play.stats()["To revise"] == "un"
    assert drawn(play).texts[-2:] == ["To revise", "un"]


def test_a_word_lost_twice_loses_the_lesson():
    play = start("pendu", mode="lesson", setup={"word": "un"})
    play.type(SIX_MISSES + " " + SIX_MISSES)
    assert (play.over, play.model.won) == (True, False)


def test_a_series_leaves_the_players_file_alone(tmp_path):
    play = start("pendu", mode="streak", setup={"word": "un"})
    solve(play)
    finish(play.model, Player("Zoé", tmp_path))
    assert not (tmp_path / "annexes").exists()


@pytest.mark.parametrize("mode", ["streak", "lesson"])
def test_extensions_work_on_every_word(mode):
    class Kind:
        @hookimpl
        def pendu_started(self, game):
            game.uncover(game.word[0])

        @hookimpl
        def pendu_forgives(self, letter):
            return letter == "a"

    kind = Extension("kind", "Kind", "pendu", Kind)
    play = start("pendu", mode=mode, setup=THREE_WORDS, extensions=[kind])
    play.type("an as aiz")
    assert play.score == 18


@pytest.mark.parametrize(("mode", "score"), [("lesson", 8 + 6), ("streak", 6 + 6)])
def test_only_a_lesson_has_a_bonus_for_a_word_found_without_its_clue(mode, score):
    play = start("pendu", mode=mode, setup=WITH_CLUES)
    play.type("un ")
    play.press("clue")
    play.type("os")
    assert play.score == score


def test_a_second_chance_earns_no_bonus():
    play = start("pendu", mode="lesson", setup={"word": "un", "clue": "1"})
    play.type(SIX_MISSES + " un")
    assert play.score == 0


def test_a_lesson_shows_its_points_and_a_streak_that_a_lost_word_ends(drawn):
    play = start("pendu", mode="lesson", setup=WITH_CLUES)
    play.type("un os ")
    assert drawn(play).shows("Points: 16 · Streak: 2")
    play.type(SIX_MISSES + " ")
    assert drawn(play).shows("Points: 16 · Streak: 0")
    assert play.stats()["Best streak"] == "2"


def test_a_hint_and_a_clue_are_not_offered_between_two_words():
    play = start("pendu", mode="lesson", setup=WITH_CLUES)
    solve(play)
    assert play.actions == ["next"]
    play.press("next")
    assert {"hint", "clue"} <= set(play.actions)
