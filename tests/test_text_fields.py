import pytest

from launcher.ui.events import Paste
from launcher.ui.toolkit.text_field import EditedText, TextField


@pytest.fixture
def das(user):
    """The field of a number that is 167."""
    user.choose("tetris")
    user.click("settings", "field das")
    return user


def shown(user):
    (text,) = [shape for shape in user.picture.shapes if isinstance(shape, EditedText)]
    return (
        f"[{text.text}]"
        if text.selected
        else f"{text.text[: text.caret]}|{text.text[text.caret :]}"
    )


def test_typing_replaces_what_the_field_held(das):
    assert shown(das) == "[167]"
    das.type("100")
    das.keys("Enter")
    assert das.session.settings("tetris").das == 100


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ("Left", "x|167"),
        ("Right", "167x|"),
        ("End Left", "16x|7"),
        ("End Left Backspace", "1x|7"),
        ("Home Right Delete", "1x|7"),
        ("Home Backspace Left", "x|167"),
        ("End Delete Right", "167x|"),
        ("Backspace", "x|"),
        ("Delete", "x|"),
        ("Pad1:dpright Pad1:dpleft", "16x|7"),
    ],
)
def test_the_caret_moves_and_text_goes_where_it_is(das, keys, result):
    das.keys(*keys.split())
    das.type("x")
    assert shown(das) == result


def test_a_held_key_repeats_until_it_is_let_go(das):
    das.type("123456789")
    das.down("Backspace")
    das.wait(0.5)
    das.up("Backspace")
    das.wait(5)
    assert shown(das) == "12345|"


def test_a_paste_goes_on_one_line_with_no_control_character(das):
    das.send(Paste(" a\x1b\r\nb\tc\n"))
    assert shown(das) == "a b c|"


def test_a_number_gets_a_number_pad_and_a_text_letters(das):
    assert "key 0 3" not in das.top.compose().buttons
    das.click("key 1 1", "key 3 1", "done")
    assert das.session.settings("tetris").das == 50
    das.click("field grid", "type", "key 0 3")
    assert shown(das) == "d|"


def test_a_click_on_the_field_edits_it_and_does_not_close_it(das):
    das.click("field")
    assert shown(das) == "167|"


@pytest.mark.parametrize("caret", [0, 1, 50, 99, 100])
def test_a_long_text_shows_the_part_around_the_caret(caret):
    field = TextField("." * 100)
    field.move(-1)
    field.move(caret)
    field.insert("x")
    text, place = field.around_caret(20)
    assert (len(text), text[place - 1]) == (20, "x")
