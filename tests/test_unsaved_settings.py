"""A value is shown as set only if it is. A file's True and False are read as Python's."""

import tomllib

import pytest

from launcher import Session
from launcher.storage import folders
from launcher.storage.settings.toml_file import read_toml
from tests.driver import Driver, borne

BROKEN = "[lives]\ncount = 5 lives\n"


def write(plugin_name, text):
    file = folders.plugin_settings() / f"{plugin_name}.toml"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8")
    return file


def is_on(session, name):
    return session.preferences.enabled(session.catalog.part(name))


@pytest.mark.parametrize(
    ("word", "value"), [("True", True), ("TRUE", True), ("False", False), ("fALSE", False)]
)
def test_true_and_false_are_read_in_any_letter_case(word, value):
    write("bonus_extras", f"[lives]\nenabled={word}# mine\ncount = 5\n")
    session = Session()
    assert is_on(session, "lives") is value
    assert session.settings("lives").count == 5
    assert session.notices.all() == []


def test_the_launchers_own_file_takes_them_too():
    folders.config().mkdir(parents=True)
    folders.launcher_settings().write_text("sound = False\n")
    assert Session().options.values()["sound"] is False


def test_they_are_read_in_lists_and_inline_tables():
    file = write("any", "a = [True,\n  False]\nb = {c = True}\n")
    assert read_toml(file) == {"a": [True, False], "b": {"c": True}}


@pytest.mark.parametrize(
    "line",
    [
        'a = "x = True"',
        "a = 'C:\\True\\'",
        'a = "say \\" True"',
        'a = """\nb = True\n"True""""',
        "a = '''it's\nTrue'''",
        "a = 1 # it's True",
        "Is-True = 1",
    ],
)
def test_texts_comments_and_names_keep_their_capitals(line):
    file = write("bonus_extras", f"[mine]\n{line}\n[lives]\nenabled = True\n")
    session = Session()
    session.preferences.section(session.catalog.part("lives")).save({"count": 4})
    assert file.read_text() == f"[mine]\n{line}\n[lives]\nenabled = true\ncount = 4\n"


@pytest.mark.parametrize(
    ("lines", "advice"),
    [
        ("enabled = false\nenabled = True", "line 3: this name is already given above"),
        ("enabled = True\n[lives]", "line 3: this name is already given above"),
        ("enabled = True;", "line 2: write nothing after the value"),
        ("count = 5 lives", "line 2: write nothing after the value"),
    ],
)
def test_a_usual_mistake_is_named(lines, advice):
    write("bonus_extras", f"[lives]\n{lines}\n")
    assert advice in " ".join(Driver().session.problems())


def test_a_switch_in_the_menu_stays_off_and_says_why():
    file = write("bonus_extras", BROKEN)
    user = Driver()
    user.choose("snake")
    user.click("extension lives")
    assert not is_on(user.session, "lives")
    assert user.screen == "Message"
    assert "line 2" in user.top.body
    assert file.read_text() == BROKEN


def test_a_settings_screen_keeps_its_value_and_names_the_line_for_as_long_as_it_is_open():
    write("bonus_extras", BROKEN)
    user = Driver()
    user.choose("snake")
    user.click("extension lives settings", "field enabled")
    user.wait(30)
    assert not is_on(user.session, "lives")
    assert "line 2" in user.text


def test_the_language_does_not_change_if_it_cannot_be_saved():
    folders.config().mkdir(parents=True)
    folders.launcher_settings().write_text("volume = \n")
    user = Driver()
    user.click("options")
    user.top.focus = "field language"
    user.keys("Left")
    assert "Reset to defaults" in user.text


def test_full_screen_works_with_a_broken_file():
    folders.config().mkdir(parents=True)
    folders.launcher_settings().write_text("volume = \n")
    user = Driver()
    user.keys("F11")
    assert user.session.options.values()["full_screen"]


def test_a_key_is_not_changed_if_it_cannot_be_saved():
    write("snake", "[snake\n")
    user = Driver()
    user.choose("snake")
    user.click("controls", "action up")
    user.keys("U")
    assert "line 1" in user.top.body
    assert "U" not in user.session.preferences.controls(user.session.catalog.game("snake"))["up"]


def test_a_command_does_not_report_a_switch_that_it_cannot_save():
    write("bonus_extras", BROKEN)
    said = borne("enable", "lives", status=1)
    assert "is on" not in said
    assert "line 2" in said


@pytest.mark.parametrize(
    "text",
    [
        "[lives]\nenabled = false\nEnabled = false\n",
        "[Lives]\nenabled = false\n[lives]\nenabled = false\n",
        "[Lives]\nenabled = false\n[LIVES]\nenabled = false\n",
    ],
)
def test_of_two_spellings_the_one_that_is_read_is_changed(text):
    write("bonus_extras", text)
    borne("enable", "lives")
    assert is_on(Session(), "lives")


def test_dropping_mistakes_keeps_all_that_is_right():
    file = write(
        "tetris",
        '[gone.controls]\nup = "U"\n[Tetris]\nlevel = 99\nold = 1\narr = 10\n'
        '[Tetris."player Zoé"]\ndas = 120\nOlder = 2\n',
    )
    session = Session()
    session.preferences.drop_mistakes()
    assert tomllib.loads(file.read_text("utf-8")) == {
        "Tetris": {"arr": 10, "player Zoé": {"das": 120}}
    }
    assert session.notices.all() == []
