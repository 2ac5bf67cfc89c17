import pytest

from launcher import Player, replay, start

from ..support.letters import plain_text
from ..window.hiding import hide_duel
from ..window.rounds import finish
from ..wordlist import bundled_list, read_words

SIX_MISSES = "qwxyzk"


def duel(words_each=1, **settings):
    settings["duel.words_each"] = words_each
    return start("pendu", mode="duel", players=["Zoé", "Léo"], settings=settings)


def press(play, *actions):
    for action in actions:
        seat = play.context.turn
        play.press(action, seat)
        play.release(action, seat)


def type_in(play, text):
    for character in text:
        play.type(character, play.context.turn)


def hide(play, word):
    type_in(play, word)
    press(play, "confirm")
    type_in(play, " ")


def play_word(play, word, guesses):
    hide(play, word)
    type_in(play, guesses)
    press(play, "confirm")


def click(play, x, y):
    shapes = play.frame(seat=play.context.turn).shapes
    actions = [shape.action for shape in shapes if shape.action and shape.is_under(x, y)]
    press(play, *actions[:1])


def double_click(play, action):
    shapes = play.frame(seat=play.context.turn).shapes
    x, y = next(shape for shape in shapes if shape.action == action).box.center
    click(play, x, y)
    click(play, x, y)


def test_the_guesser_scores_the_tries_left_and_the_higher_score_wins(drawn):
    play = duel()
    play_word(play, "chat", "zchat")
    play_word(play, "os", SIX_MISSES)
    assert [seat.score for seat in play.seats] == [0, 5]
    assert play.winners == [1]
    assert drawn(play).shows("Léo wins!")
    assert play.stats() == {"1. Léo": "chat · 5 points", "2. Zoé": "os · 0 points"}


def test_equal_scores_after_as_many_words_each_are_a_draw(drawn):
    play = duel(words_each=2)
    for _word in range(4):
        assert not play.over
        play_word(play, "os", "os")
    assert play.winners == []
    assert drawn(play).shows("It is a draw!")


def test_two_words_of_one_length_look_and_sound_the_same_until_they_are_guessed():
    one, other = duel(), duel()
    for first, second in zip("chat", "élan", strict=True):
        type_in(one, first)
        type_in(other, second)
        assert one.frames() == other.frames()
    for action in ("confirm", "ready"):
        press(one, action)
        press(other, action)
        assert one.frames() == other.frames()
    assert one.sounds == other.sounds
    assert one.stats() == {}


def test_a_word_is_corrected_and_then_tidied_as_in_a_list():
    play = duel()
    type_in(play, " Œil-de  Bœuf x")
    press(play, "erase", "confirm", "ready")
    assert play.model.word == "œil-de bœuf"
    type_in(play, "oeildbuf")
    assert play.model.solved


@pytest.mark.parametrize(
    ("word", "reason"),
    [("r2d", "“2” is not a letter"), ("--", "it has no letter"), ("aβ", "it mixes alphabets")],
)
def test_a_word_that_cannot_be_played_is_refused_with_the_reason(drawn, word, reason):
    play = duel()
    type_in(play, word)
    press(play, "confirm")
    assert play.model.step == "writing"
    assert drawn(play, 0).shows(reason)


def test_typing_stops_at_the_longest_word_of_a_list(drawn):
    play = duel()
    type_in(play, "a" * 70)
    assert len(play.model.draft) == 64
    assert drawn(play, 0).shows("64 characters at most")


def test_a_doubled_key_or_a_stray_letter_skips_no_step_and_costs_no_try():
    play = duel()
    type_in(play, "os")
    press(play, "hint", "confirm", "confirm", "hint")
    type_in(play, "z")
    assert play.model.step == "handing over"
    type_in(play, "  ")
    press(play, "confirm", "erase")
    assert (play.model.step, play.model.tries) == ("guessing", 6)
    type_in(play, "ossz ")
    assert (play.model.step, play.seats[1].score) == ("result", 6)
    press(play, "confirm", "confirm")
    assert (play.model.step, play.model.draft) == ("writing", "")


def test_the_buttons_are_enough_and_a_double_click_skips_no_step():
    play = duel()
    double_click(play, "letter a")
    double_click(play, "confirm")
    assert play.model.step == "handing over"
    double_click(play, "ready")
    assert (play.model.word, play.model.tries) == ("aa", 6)
    double_click(play, "letter a")
    assert play.model.step == "result"
    double_click(play, "confirm")
    assert (play.model.step, play.model.draft) == ("writing", "")


def test_the_turn_goes_from_the_writer_to_the_guesser_who_writes_next():
    play = duel()
    assert play.context.turn == 0
    hide(play, "os")
    assert play.context.turn == 1
    type_in(play, "os")
    press(play, "confirm")
    assert play.context.turn == 1


def test_a_duel_replays_and_keeps_nothing_for_a_player(borne_home):
    play = duel()
    play_word(play, "chat", "zchat")
    play_word(play, "os", "os")
    assert replay(play.record()).winners == [0]
    assert finish(play.model, Player("Zoé")) is None
    assert list(borne_home.rglob("*.txt")) == []


def test_the_controls_of_a_copy_reach_the_copy():
    play = duel()
    type_in(play, "os")
    twin = play.copy()
    press(twin, "erase")
    assert (play.model.draft, twin.model.draft) == ("os", "o")


def test_the_other_modes_have_neither_enter_nor_backspace():
    assert {"confirm", "erase"}.isdisjoint(start("pendu").actions)


@pytest.mark.parametrize("word", ["coccinelle", "pas à pas"])
def test_a_word_typed_whole_leaves_its_result_in_view(word):
    play = start("pendu", mode="duel", players=["Zoé", "Léo"])
    play.type(word)
    play.press("confirm")
    play.type(f" {word}", seat=1)
    assert (play.model.step, play.model.solved) == ("result", True)


def test_the_writer_can_look_at_the_word_until_it_is_handed_over(drawn):
    play = duel()
    type_in(play, "éà")
    press(play, "look")
    assert {"É", "À"} <= set(drawn(play, 0).texts)
    press(play, "confirm", "look")
    assert "É" not in drawn(play, 0).texts


def test_a_second_look_hides_the_word_again(drawn):
    play = duel()
    type_in(play, "é")
    press(play, "look", "look")
    assert "É" not in drawn(play, 0).texts


def contested(answer, words_each=1):
    """A duel in which Léo has lost Zoé's first word, and has contested it."""
    play = duel(words_each)
    hide(play, "brr")
    type_in(play, SIX_MISSES)
    press(play, "contest")
    press(play, answer, "ready")
    return play


def lose(play):
    type_in(
        play, [letter for letter in "zwqxjkyvhgfbdm" if letter not in plain_text(play.model.word)]
    )


@pytest.mark.parametrize(("answer", "points"), [("erase", 6), ("confirm", 3)])
def test_one_of_ours_replaces_a_contested_word_and_counts_half_if_the_writer_insists(
    answer, points
):
    play = contested(answer)
    word = play.model.word
    type_in(play, word)
    assert word in read_words(bundled_list()).words
    assert play.model.results == [(1, word, points)]
    assert [seat.score for seat in replay(play.record()).seats] == [0, points]


@pytest.mark.parametrize(("answer", "step"), [("erase", "writing"), ("confirm", "handing over")])
def test_players_go_on_writing_only_if_they_have_agreed(answer, step):
    play = contested(answer)
    lose(play)
    press(play, "confirm")
    assert play.model.step == step


def test_after_a_quarrel_no_word_can_be_contested_and_the_others_count_in_full():
    play = contested("confirm", words_each=5)
    for _word in range(9):
        lose(play)
        press(play, "contest")
        assert play.model.step == "result"
        press(play, "confirm", "ready")
    type_in(play, play.model.word)
    assert (play.over, play.seats[0].score) == (True, 6)


@pytest.mark.parametrize(("guesses", "contests"), [("os", True), (SIX_MISSES, False)])
def test_a_word_that_is_found_cannot_be_contested_nor_any_if_contests_are_off(guesses, contests):
    play = duel(**{"duel.contests": contests})
    hide(play, "os")
    type_in(play, guesses)
    press(play, "contest")
    assert play.model.step == "result"


def test_the_last_word_can_be_contested_too_and_it_is_the_writer_who_answers():
    play = duel()
    play_word(play, "os", "os")
    hide(play, "brr")
    type_in(play, SIX_MISSES)
    press(play, "contest")
    assert (play.model.step, play.context.turn) == ("contested", 1)


@pytest.mark.parametrize("answer", ["erase", "confirm"])
def test_a_double_click_neither_answers_a_contest_nor_starts_the_new_word(answer):
    play = duel()
    hide(play, "brr")
    type_in(play, SIX_MISSES)
    double_click(play, "contest")
    assert play.model.step == "contested"
    double_click(play, answer)
    assert play.model.step == "handing over"


@pytest.mark.parametrize("seat", [0, 1])
def test_our_words_are_hidden_from_both_seats(seat):
    game = contested("erase").model
    secrets = {game.word, *game.spare_words}
    hide_duel(game, game.context.seats[seat])
    assert secrets.isdisjoint([game.word, game.draft, *game.spare_words])


def test_only_the_writer_gets_the_word_and_the_keys():
    one, other = duel(), duel()
    for play, word in [(one, "chats"), (other, "loups")]:
        type_in(play, word)
        press(play, "look")
    assert [one.frame(seat=seat) == other.frame(seat=seat) for seat in (0, 1, None)] == [
        False,
        True,
        True,
    ]
    assert not any(shape.action for shape in one.frame(seat=1).shapes)
