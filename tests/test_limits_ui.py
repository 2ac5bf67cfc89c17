"""The longest texts that can be typed or pasted, under a cap on memory."""

from tests.memory_cap import capped

PASTE = """
    import sys
    from launcher.ui import events
    from launcher.ui.screens.dialogs.text_entry import TextEntry
    from launcher.ui.screens.dialogs.text_sheet import TextSheet
    from tests.driver import Driver

    user = Driver()
    editor = {"line": TextEntry, "sheet": TextSheet}[sys.argv[1]](user.app.stack, "", "", print)
    user.app.stack.open(editor)
    for length in sys.argv[2:]:
        user.send(events.SelectAll())
        user.send(events.Paste("x" * int(length)))
        print(len(editor.field.text), "too long" in user.text)
"""


def test_a_line_takes_1000_characters_and_refuses_more():
    assert capped(PASTE, "line", "1001", "1000").splitlines() == ["0 True", "1000 False"]


def test_the_editor_of_levels_takes_200000_characters_and_refuses_more():
    assert capped(PASTE, "sheet", "200001", "200000").splitlines() == ["0 True", "200000 False"]
