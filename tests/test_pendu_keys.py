"""Pendu on the screens: a result stays in view until the player goes on, and tells the truth."""

import json
import shutil

import pytest

from launcher import replay
from launcher.ui import events
from launcher.ui.app import WINDOW_VIEWPORT
from launcher.ui.screens.round.game_buttons import buttons_of
from launcher.ui.toolkit.layout import Inset
from tests.command_line import Window
from tests.driver import ROOT, Driver, borne

RECORDS = ROOT / "plugins" / "pendu" / "tests" / "records"


@pytest.fixture
def attempt(tmp_path):
    """Starts a round of these words, in this order."""

    def attempt(mode, *words):
        challenge = json.loads((RECORDS / "challenge.json").read_text("utf-8"))
        challenge |= {"mode": mode, "level": ""}
        challenge["setup"] |= {"word": words[0], "following": [[word, ""] for word in words[1:]]}
        (tmp_path / "defi.json").write_text(json.dumps(challenge))
        user = Driver()
        user.session.players.choose("Zoé")
        user.send(events.Drop(tmp_path / "defi.json"))
        user.click("play")
        user.wait(1)
        return user

    return attempt


def type_slowly(user, text):
    """As a keyboard does: each key, then its character."""
    for character in text:
        user.keys("Space" if character == " " else character.upper())
        user.type(character)
        user.wait(0.4)


@pytest.mark.parametrize("mode", ["lesson", "streak"])
@pytest.mark.parametrize("word", ["coccinelle", "pas à pas"])
def test_a_word_typed_whole_leaves_its_result_in_view(attempt, drawn, mode, word):
    user = attempt(mode, word, "os")
    type_slowly(user, word)
    user.keys("F1", "F2")
    assert drawn(user.round).shows(f"Well done: {word}!")


@pytest.mark.parametrize("key", ["Enter", "Pad1:a"])
def test_enter_goes_on_and_a_second_press_does_nothing(attempt, key):
    user = attempt("streak", "coccinelle", "os")
    user.send(events.Typing("coccinelle"))
    user.keys("Right", key, key)
    model = user.round.model
    assert (model.word, model.found, model.misses) == ("os", [], [])


@pytest.mark.parametrize("word", ["coccinelle", "le chat"])
def test_space_goes_on_and_the_round_replays(attempt, word):
    user = attempt("streak", word, "os")
    type_slowly(user, f"{word} os")
    assert replay(user.round.record()).score == 12


def test_a_double_click_on_the_button_goes_on_and_costs_no_try(attempt):
    user = attempt("streak", "un", "riz")
    user.type("un")
    frame = user.round.frame()
    (button,) = buttons_of(frame)
    place = Inset.of(frame, WINDOW_VIEWPORT.stage).camera.outer(button.box_on_canvas).center
    user.click_at(*place)
    user.click_at(*place)
    assert (user.round.model.word, user.round.model.tries) == ("riz", 6)


def test_enter_still_clicks_the_letter_that_the_arrows_chose(attempt):
    user = attempt("streak", "ananas", "os")
    user.keys("Right", "Enter")
    assert user.round.model.found == ["a"]


@pytest.mark.parametrize("mode", ["classic", "lesson"])
def test_the_rest_of_a_last_phrase_presses_nothing_on_the_end_screen(attempt, mode):
    user = attempt(mode, "bla bla bla")
    first_round = user.round
    type_slowly(user, "bla bla bla")
    assert user.round is first_round


def test_an_old_result_is_still_marked(tmp_path):
    (tmp_path / "rendus").mkdir()
    shutil.copy(RECORDS / "result.json", tmp_path / "rendus")
    said = borne("results", RECORDS / "challenge.json", tmp_path / "rendus", "--json")
    assert [row["score"] for row in json.loads(said)["ranking"]] == [20]


def test_a_challenge_does_not_deny_a_win(attempt, drawn):
    user = attempt("classic", "os")
    user.type("os")
    user.wait(1)
    assert not drawn(user.round).shows("Your three best")
    user.click("again")
    user.type("abcdef")
    user.wait(1)
    assert user.screen == "End"
    assert not drawn(user.round).shows("No win yet")


def test_a_round_of_ones_own_shows_ones_best(drawn):
    user = Driver()
    user.play("pendu")
    user.type(user.round.model.word)
    user.wait(1)
    assert drawn(user.round).shows("Your three best")


@pytest.mark.parametrize(
    ("look", "done", "contest", "admit"),
    [
        ("F3", "Enter", "F4", "Backspace"),
        ("Pad1:leftshoulder", "Pad1:a", "Pad1:rightshoulder", "Pad1:b"),
    ],
)
def test_a_word_is_looked_at_and_contested_by_keys_or_by_pad(look, done, contest, admit):
    user = Window("play", "pendu", "--mode", "duel", "--seat", "Zoé", "--seat", "Léo")
    duel = user.round.model
    user.click("take screen")
    user.type("brr")
    user.keys(look)
    assert duel.shows_draft
    user.keys(done)
    user.type(" qwxyzk")
    user.keys(contest, admit)
    assert (duel.step, duel.results) == ("handing over", [])


def test_each_player_of_a_duel_is_called_to_the_screen_once():
    user = Window("play", "pendu", "--mode", "duel", "--seat", "Zoé", "--seat", "Léo")
    assert "Pass the screen to\nZoé" in user.text
    user.keys("Enter")
    user.type("os")
    user.keys("Enter")
    user.type(" os")
    assert user.round.model.solved
    user.keys("Enter")
    assert "Pass the screen to\nLéo" in user.text
