"""A text of the user's own, or of an edition's, can always be picked again."""

import pytest

from launcher import Session
from launcher.storage import folders
from tests.driver import Driver


@pytest.fixture
def words(tmp_path):
    file = tmp_path / "volcans.txt"
    file.write_text("magma\nlave\n")
    return file


def set_in_file(game, name, value):
    folders.plugin_settings().mkdir(parents=True, exist_ok=True)
    text = f"[{game}]\n{name} = '{value}'\n"
    (folders.plugin_settings() / f"{game}.toml").write_text(text, "utf-8")


def at_settings(game, name, session=None):
    user = Driver(session=session)
    user.choose(game)
    user.click("settings")
    user.top.focus = f"field {name}"
    return user


def offered(user, name):
    user.click(f"field {name}")
    buttons = user.top.compose().buttons
    return [button.removeprefix("value ") for button in buttons if button.startswith("value ")]


@pytest.mark.parametrize(("away", "back"), [("Right", "Left"), ("Left", "Right")])
@pytest.mark.parametrize(("game", "name"), [("pendu", "words"), ("tetris", "grid")])
def test_the_other_arrow_leads_back_after_a_new_start(words, game, name, away, back):
    set_in_file(game, name, words)
    at_settings(game, name).keys(away)
    assert getattr(Session().settings(game), name) != str(words)
    at_settings(game, name).keys(back)
    assert getattr(Session().settings(game), name) == str(words)


def test_a_text_that_is_no_file_is_offered_after_a_reset():
    set_in_file("pendu", "category", "volcans")
    user = at_settings("pendu", "category")
    user.click("reset")
    user.agree("Reset")
    assert user.session.settings("pendu").category == ""
    assert "volcans" in offered(user, "category")


def test_a_list_is_offered_after_another_is_typed(words):
    set_in_file("pendu", "words", words)
    other = words.with_name("fleuves.txt")
    other.write_text("loire\n")
    user = at_settings("pendu", "words")
    user.click("field words", "type", "clear")
    user.type(str(other))
    user.click("done")
    assert offered(user, "words") == ["", str(words), str(other)]


def test_a_file_is_offered_only_while_it_is_there(words):
    set_in_file("pendu", "words", words)
    at_settings("pendu", "words").keys("Right")
    elsewhere = words.rename(words.with_name("elsewhere"))
    assert offered(at_settings("pendu", "words"), "words") == [""]
    elsewhere.rename(words)
    assert offered(at_settings("pendu", "words"), "words") == ["", str(words)]


def edition_with(words):
    return Session(defaults={"pendu": {"words": str(words), "tries": 9}})


def test_an_editions_list_is_offered_after_a_reload(words):
    at_settings("pendu", "words", edition_with(words)).keys("Right")
    user = at_settings("pendu", "words", edition_with(words))
    assert user.session.settings("pendu").words == ""
    assert str(words) in offered(user, "words")


def test_a_reset_goes_back_to_the_editions_values(words):
    user = at_settings("pendu", "words", edition_with(words))
    user.keys("Right")
    user.click("reset")
    user.agree("Reset")
    settings = user.session.settings("pendu")
    assert (settings.words, settings.tries) == (str(words), 9)


def test_a_fresh_start_replaces_what_an_older_edition_stored(words):
    set_in_file("pendu", "words", "/borne/rules/pendu/words/older.txt")
    session = edition_with(words)
    session.preferences.start_afresh()
    assert session.settings("pendu").words == str(words)
