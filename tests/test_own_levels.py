"""A player's own levels: named in a command, dropped, edited, renamed and deleted."""

import json
import sqlite3
from contextlib import closing
from typing import NamedTuple

import pytest

from launcher.host.table_keys import source_of
from launcher.storage import folders
from launcher.storage.history.record_file import read_challenge
from launcher.ui import events
from tests.driver import Driver, borne
from tests.test_modes import finish


class Kind(NamedTuple):
    game: str
    mode: str
    folder: str
    text: str
    old: str  # a real change puts `new` in the place of `old`
    new: str


FIELD = ".......\n..>....\n....*..\n.......\n.......\n"
LIST = Kind("pendu", "lesson", "pendu/lists", "chat\n", "chat", "lion")
PUZZLE = Kind(
    "tetris", "puzzles", "tetris/levels", "goal: empty\npieces: I\nX....X\n", "X....X", "....XX"
)
WORLD = Kind("snake", "worlds", "snake_modes/worlds", FIELD, "....*..", ".....*.")
every_kind = pytest.mark.parametrize("kind", [LIST, PUZZLE, WORLD], ids=lambda kind: kind.game)


def files_of(kind):
    return sorted((folders.plugin_files("") / kind.folder).glob("*"))


def dropped(kind, tmp_path, text=None):
    """A player on the screen of levels, who has just dropped mine.txt."""
    (file := tmp_path / "mine.txt").write_text(text or kind.text)
    user = Driver()
    user.choose(kind.game)
    user.send(events.Drop(file))
    return user


def own_level(user):
    return next(level for level in user.top.progress.levels if level.file)


def win(user):
    user.click(f"level {own_level(user).name}")
    finish(user, score=5)
    user.click("menu", "levels")


def choose_change(user, label):
    user.top._show(own_level(user))
    user.click(f"change {own_level(user).name}")
    user.wait(1)
    user.click(label)


def rewrite(user, text):
    choose_change(user, "Edit")
    user.send(events.SelectAll())
    user.send(events.Paste(text))
    user.click("done")


def rename(user, title):
    choose_change(user, "Rename")
    user.type(title)
    user.keys("Enter")


def challenge_of(kind, file, name):
    out = file.with_name(name)
    said = borne(
        "challenge", kind.game, out, "--mode", kind.mode, "--level", file.name, cwd=file.parent
    )
    return json.dumps(read_challenge(out).setup), said


@every_kind
def test_a_named_file_is_read_afresh_and_leaves_one_copy(kind, tmp_path):
    (file := tmp_path / "mine.txt").write_text(kind.text)
    assert kind.old in challenge_of(kind, file, "a.json")[0]
    file.write_text(kind.text.replace(kind.old, kind.new))
    assert kind.new in challenge_of(kind, file, "b.json")[0]
    assert [copy.read_text() for copy in files_of(kind)] == [file.read_text()]


@every_kind
def test_a_named_file_does_not_replace_a_level_that_no_command_has_copied(kind, tmp_path):
    dropped(kind, tmp_path)
    (file := tmp_path / "mine.txt").write_text(kind.text.replace(kind.old, kind.new))
    setup, said = challenge_of(kind, file, "a.json")
    assert kind.new in setup
    assert "is used, but not kept" in said
    assert [copy.read_text() for copy in files_of(kind)] == [kind.text]


@every_kind
@pytest.mark.parametrize(("answer", "count"), [("Replace it", 1), ("Keep both", 2)])
def test_dropping_a_namesake_asks_which_to_keep(kind, tmp_path, answer, count):
    dropped(kind, tmp_path)
    assert dropped(kind, tmp_path).screen == "Levels"  # the same again
    user = dropped(kind, tmp_path, edited := kind.text.replace(kind.old, kind.new))
    user.click(answer)
    assert len(files_of(kind)) == count
    assert edited in [file.read_text() for file in files_of(kind)]


@every_kind
def test_only_a_real_change_costs_a_level_its_win(kind, tmp_path):
    user = dropped(kind, tmp_path)
    win(user)
    rewrite(user, f"\n{kind.text}\n\n")
    assert user.top.progress.is_won(own_level(user))
    rewrite(user, kind.text.replace(kind.old, kind.new))
    assert not user.top.progress.is_won(own_level(user))


def test_the_scores_from_before_an_edit_can_still_be_seen(tmp_path):
    user = dropped(LIST, tmp_path)
    win(user)
    rewrite(user, LIST.new)
    (table,) = json.loads(borne("scores", "--json"))
    assert [entry["score"] for entry in table["rounds"]] == [5]


@pytest.mark.parametrize(
    ("kind", "heading"), [(LIST, ""), (PUZZLE, ""), (WORLD, ""), (WORLD, "Title : Old\n")]
)
def test_a_renamed_level_keeps_its_win_and_its_table(kind, heading, tmp_path):
    user = dropped(kind, tmp_path, heading + kind.text)
    win(user)
    rename(user, "Mon été")
    assert own_level(user).title == "Mon été"
    assert user.top.progress.is_won(own_level(user))
    win(user)
    (table,) = json.loads(borne("scores", "--json"))
    assert table["variant"]["--level"] == "Mon été"


@every_kind
def test_a_win_that_was_stored_by_the_levels_whole_text_is_kept(kind, tmp_path):
    user = dropped(kind, tmp_path)
    win(user)
    with closing(sqlite3.connect(folders.database())) as link, link:
        query = """UPDATE boards SET rules = json_set(rules, '$."--content"', ?)"""
        link.execute(query, [source_of(own_level(user))])
    user.click("back", "levels")
    rewrite(user, f"{kind.text}\n")
    assert user.top.progress.is_won(own_level(user))


def test_an_edit_with_a_mistake_is_named_and_changes_no_file(tmp_path):
    user = dropped(WORLD, tmp_path)
    rewrite(user, FIELD.replace("*", "?"))
    assert "mine.txt, line 3" in user.text
    assert files_of(WORLD)[0].read_text() == FIELD


def test_a_rename_takes_no_other_levels_name(tmp_path):
    user = dropped(LIST, tmp_path)
    files_of(LIST)[0].with_name("other.csv").write_text("lion")
    user.click("back", "levels")
    rename(user, "Other")
    assert "There is already a level" in user.text


@every_kind
def test_deleting_a_level_asks_first(kind, tmp_path):
    user = dropped(kind, tmp_path)
    choose_change(user, "Remove")
    assert files_of(kind)
    user.agree("Remove")
    assert (user.screen, files_of(kind)) == ("Levels", [])


def test_a_setting_follows_the_list_that_it_names(tmp_path):
    user = dropped(LIST, tmp_path)
    section = user.session.preferences.section(user.session.catalog.game("pendu"))
    section.update({"words": str(files_of(LIST)[0])})
    rename(user, "Week 2")
    assert user.session.settings("pendu").words == str(files_of(LIST)[0])
    choose_change(user, "Remove")
    user.agree("Remove")
    assert user.session.settings("pendu").words == ""


@pytest.fixture
def editor(tmp_path):
    user = dropped(LIST, tmp_path, "chat\nlapin\nrat")
    choose_change(user, "Edit")
    return user


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("Right", "c|hat\nlapin\nrat"),
        ("Down End", "chat\nlapin|\nrat"),
        ("Down End Down", "chat\nlapin\nrat|"),
        ("Down End Up Home", "|chat\nlapin\nrat"),
        ("Down Backspace", "chat|lapin\nrat"),
        ("End Delete Left Enter", "cha\n|tlapin\nrat"),
        ("PageDown Left", "chat\nlapin|\nrat"),
    ],
)
def test_the_editors_caret_moves(editor, keys, text):
    editor.keys(*keys.split())
    editor.type("|")
    assert editor.top.field.text == text


def test_a_click_puts_the_caret_between_the_nearest_letters(editor):
    letter = next(shape for shape in editor.picture.shapes if getattr(shape, "text", "") == "p")
    editor.click_at(letter.x + 3, letter.y)
    editor.type("|")
    assert editor.top.field.text == "chat\nlap|in\nrat"


def test_the_editors_keys_repeat_until_they_are_let_go(editor):
    editor.down("Delete")
    editor.wait(0.5)
    editor.up("Delete")
    editor.wait(5)
    assert editor.top.field.text == "\nlapin\nrat"


def test_the_editor_keeps_the_caret_in_sight(editor):
    editor.send(events.Paste("a\n" * 100 + "b" * 200 + "Z"))
    assert "\n101\n" in editor.text
    assert "\nZ\n" in editor.text
