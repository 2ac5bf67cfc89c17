import pytest

from launcher import Extension, Player, hookimpl, replay, start

from ..support.letters import letters_in
from ..window.choosing import easiest_first
from ..window.rounds import finish
from ..window.scene import WOOD
from ..wordlist import bundled_list, read_words

THREE_WORDS = {"word": "un", "following": [["os", ""], ["riz", ""]]}
SIX_MISSES = "abcdef"


def solve(play):
    play.type("".join(letters_in(play.model.word)))


@pytest.mark.parametrize("language", ["english", "french"])
def test_each_of_our_words_has_a_short_clue_that_does_not_hold_it(language):
    found = read_words(bundled_list(language))
    assert found.clues.keys() == found.words.keys()
    assert [word for word, clue in found.clues.items() if word in clue.lower()] == []
    assert max(map(len, found.clues.values())) <= 60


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


@pytest.mark.parametrize(("mode", "count"), [("streak", 50), ("lesson", 20)])
def test_a_whole_series_can_be_won_and_replayed(mode, count):
    play = start("pendu", mode=mode)
    while not play.over:
        solve(play)
        play.press("next")
    assert play.model.won
    assert replay(play.record()).score == 6 * count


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
