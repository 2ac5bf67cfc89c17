from pathlib import Path
from random import Random

import pytest

from launcher import Context, Extension, Player, UserError, hookimpl, replay, start

from ..window.rounds import finish, prepare
from ..window.scene import SHADOW
from ..window.settings import CATEGORIES, Settings
from ..wordlist import bundled_list, read_words


def with_word(word, **options):
    return start("pendu", seed=0, setup={"word": word}, **options)


def shown(play, drawn):
    return "".join(text.text for text in drawn(play).find("text") if text.bold)


def test_a_letter_is_written_wherever_it_stands_whatever_its_case_and_accent(drawn):
    play = with_word("Élève")
    assert shown(play, drawn) == ""
    play.type("ê")
    assert shown(play, drawn) == "ÉÈE"
    play.type("LV")
    assert play.over and play.model.won and play.score == 6


def test_ligatures_are_two_letters_and_signs_are_shown_from_the_start(drawn):
    play = with_word("l'œil-de bœuf")
    assert shown(play, drawn) == "'- "
    play.type("o")
    assert shown(play, drawn) == "'O- O"


def test_six_misses_draw_six_limbs_lose_and_show_the_word(drawn):
    play = with_word("chat")
    limbs = []
    for letter in "zyxwvu":
        assert not play.over
        play.type(letter)
        limbs.append(6 - len(drawn(play).find(color=SHADOW)))
    assert limbs == [1, 2, 3, 4, 5, 6]
    assert (play.over, play.model.won, play.score) == (True, False, 0)
    assert drawn(play).shows("The word was: chat") and drawn(play).shows("Z  Y  X")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("z", "already tried Z"),
        ("Ç", "already tried C"),
        ("7", "not a letter"),
        ("œ", "One letter"),
        ("щ", "alphabet"),
    ],
)
def test_what_is_no_new_letter_costs_nothing_and_is_explained(drawn, typed, words):
    play = with_word("chat")
    play.type("zc" + typed)
    assert play.model.tries == 5 and drawn(play).shows(words)


def test_a_win_scores_the_tries_left_and_keys_can_be_clicked(drawn):
    play = with_word("ami")
    assert len(drawn(play).actions) == 26 + 1
    for letter in "zamki":
        play.press(f"letter {letter}")
    assert play.score == 4


def test_a_hint_costs_a_try_but_never_the_last():
    play = with_word("abcdefgh")
    for _hint in range(7):
        play.press("hint")
    assert (play.model.tries, len(play.model.found), play.over) == (1, 5, False)


@pytest.mark.parametrize("word", ["ήλιος", "ёжик", "щука", "їжак", "ђак", "straße"])
def test_other_alphabets_can_be_won_by_typing_or_by_clicking(drawn, word):
    typed, clicked = with_word(word), with_word(word)
    typed.type(word.upper())
    for letter in typed.model.found:
        assert f"letter {letter}" in drawn(clicked).actions
        clicked.press(f"letter {letter}")
    assert typed.score == clicked.score == 6


@pytest.mark.parametrize("word", ["w" * 64, "œ" * 64, " ".join(["w" * 21] * 2), "ab " * 21 + "c"])
def test_the_longest_entry_fits_beside_the_gallows(drawn, word):
    play = with_word(word)
    play.type("woeabc")
    play.type("zyxkj")
    letters = [text for text in drawn(play).find("text") if text.bold]
    assert len(letters) >= len(word)
    assert all(270 < text.x < 780 and 285 < text.y < 450 for text in letters)


def choose(player, count, **values):
    return [prepare(Context(Random(n), Settings(**values)), player).word for n in range(count)]


def test_no_word_comes_twice_until_the_list_is_used_up(tmp_path):
    (tmp_path / "words.txt").write_text("un deux trois quatre cinq")
    words = choose(Player("Zoé"), 15, words=str(tmp_path / "words.txt"))
    assert [len(set(words[i : i + 5])) for i in (0, 5, 10)] == [5, 5, 5]
    assert words[4] != words[5] and words[9] != words[10]


def test_the_player_chooses_category_difficulty_and_language():
    french = read_words(bundled_list("french"))
    for name in ["school", "ECOLE"]:
        words = choose(Player("A"), 5, category=name, difficulty="hard", language="french")
        assert all(french.words[word] == "école" and len(word) >= 9 for word in words)
    assert all(len(word) <= 5 for word in choose(Player("A"), 5, difficulty="easy"))


@pytest.mark.parametrize(
    ("difficulty", "lengths"), [("easy", {4, 5}), ("medium", {6, 7, 8}), ("hard", {9, 10})]
)
def test_easy_is_up_to_five_letters_medium_six_to_eight_and_hard_nine_or_more(
    tmp_path, difficulty, lengths
):
    path = tmp_path / "words.txt"
    path.write_text("chat\nchien\ncheval\nchameau\nescargot\ncrocodile\ndromadaire")
    words = choose(Player("A"), 7, words=str(path), difficulty=difficulty)
    assert {len(word) for word in words} == lengths


@pytest.mark.parametrize(
    ("left_over", "remark"),
    [
        ({"category": "animals"}, "lacks the chosen category"),
        ({"difficulty": "hard"}, "any length"),
    ],
)
def test_a_choice_left_over_from_another_list_is_dropped_with_a_remark(
    tmp_path, drawn, left_over, remark
):
    (tmp_path / "words.txt").write_text("gomme")
    play = start("pendu", settings={"words": str(tmp_path / "words.txt")} | left_over)
    assert play.model.word == "gomme"
    assert drawn(play).shows(remark)


def test_the_words_follow_the_language_of_the_screens(in_french):
    assert set(choose(Player("A"), 10)) <= set(read_words(bundled_list("french")).words)


@pytest.mark.parametrize(
    ("language", "names"), [("english", CATEGORIES), ("french", CATEGORIES.values())]
)
def test_our_lists_are_whole_and_have_every_difficulty_in_every_category(language, names):
    found = read_words(bundled_list(language))
    assert 500 <= len(found.words) <= 1000 and not found.rejected
    assert set(found.categories) == set(names) and len(found.categories) >= 10
    for words in found.categories.values():
        assert {(len(word) > 5) + (len(word) > 8) for word in words} == {0, 1, 2}


@pytest.mark.parametrize(
    ("language", "dictionary"), [("english", "american-english"), ("french", "french")]
)
def test_our_words_are_in_the_dictionary(language, dictionary):
    path = Path("/usr/share/dict") / dictionary
    if not path.exists():
        pytest.skip("needs Debian's wamerican and wfrench")
    words = {word.replace("œ", "oe") for word in read_words(bundled_list(language)).words}
    assert words - set(path.read_text("utf-8").split()) == set()


def test_only_a_win_goes_in_the_file_and_the_end_shows_the_three_best(drawn, tmp_path):
    player = Player("Zoé", tmp_path)
    for word, typed in [
        ("un", "zun"),
        ("deux", "deux"),
        ("six", "abcsix"),
        ("dix", "abdix"),
        ("os", "abcdef"),
    ]:
        play = with_word(word)
        play.type(typed)
        play.model.context.summary = finish(play.model, player)
    assert len((player.folder / "annexes/joueurs/Zoé.txt").read_text("utf-8").splitlines()) == 5
    assert [text for text in drawn(play).texts if text in ("un", "deux", "six", "dix")] == [
        "deux",
        "un",
        "dix",
    ]


def test_finish_leaves_the_model_as_it_was(tmp_path):
    play = with_word("os")
    play.type("os")
    before = dict(vars(play.model))
    finish(play.model, Player("Zoé", tmp_path))
    assert vars(play.model) == before


def test_a_loss_creates_no_file(tmp_path):
    play = with_word("os")
    play.type("abcdef")
    finish(play.model, Player("Zoé", tmp_path))
    assert not (tmp_path / "annexes").exists()


def test_a_folder_that_refuses_is_a_message_on_the_end_screen(tmp_path, drawn):
    (tmp_path / "annexes").touch()
    play = with_word("os")
    play.type("os")
    play.model.context.summary = finish(play.model, Player("Zoé", tmp_path))
    assert drawn(play).shows("Your file cannot be used")


def test_an_extension_is_told_of_the_start_and_of_each_guess():
    class FirstLetter:
        @hookimpl
        def pendu_started(self, game):
            game.uncover(game.word[0])

        @hookimpl
        def pendu_guessed(self, letter, right):
            self.last = letter, right

    play = with_word("chat", extensions=[Extension("first", "First", "pendu", FirstLetter)])
    play.type("Z")
    assert play.model.found == ["c"] and play.extensions["first"].last == ("z", False)


@pytest.mark.parametrize("setup", [{"word": ""}, {"word": "a\x1b[2J"}, {"word": 3}, "chat"])
def test_a_setup_from_someone_else_is_checked(setup):
    with pytest.raises(UserError, match="setup of this round"):
        start("pendu", setup=setup)


def test_a_kept_record_still_gives_its_score():
    assert replay(Path(__file__).parent / "record.json").score == 4


def test_it_conforms(conforms):
    conforms("pendu")
