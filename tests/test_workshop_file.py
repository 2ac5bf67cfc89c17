"""The file that `workshop` writes, and what goes into it."""

import re
import shutil
import subprocess
import sys
from collections import Counter

import pytest

from launcher import UserError
from launcher.contract.translation import LAUNCHER_FOLDER, read_po
from launcher.storage.text import MB
from launcher.web.packing.runtime import Runtime
from launcher.web.workshop import codemirror, project_rules
from launcher.web.workshop.names import Suggestion, suggestions
from launcher.web.workshop.packing import HERE, SOURCES
from tests.driver import borne

SCRIPTS = "\n".join(file.read_text("utf-8") for file in SOURCES.glob("*.js"))


def test_the_workshop_takes_at_most_14_mb(workshop_file):
    assert workshop_file.stat().st_size <= 14 * MB


@pytest.mark.parametrize("start", ["<p>Mine", '<meta name="generator" content="Borne">'])
def test_it_replaces_no_other_page_not_even_a_published_one(tmp_path, start):
    (file := tmp_path / "index.html").write_text(start)
    assert "already exists" in borne("workshop", "-o", file, status=1)
    assert file.read_text() == start


def test_each_text_of_the_scripts_has_its_french_with_the_same_blanks():
    french = {entry.msgid: entry.msgstr for entry in read_po(HERE / "locale" / "fr.po")}
    texts = {text.replace('\\"', '"') for text in re.findall(r'\b_\(\s*"((?:\\.|[^"])*)"', SCRIPTS)}
    texts |= {message for _most, message in project_rules.LIMITS.values()}
    texts |= {*project_rules.BAD_NAMES.values(), project_rules.NAME_TAKEN, project_rules.NOT_A_TEXT}
    assert texts - french.keys() == set()
    blanks = re.compile(r"\{\w+\}").findall
    assert [text for text in texts if set(blanks(text)) != set(blanks(french[text]))] == []


def test_no_two_scripts_declare_one_name():
    names = re.findall(r"^(?:async )?(?:function|class|const|let) (\w+)", SCRIPTS, re.MULTILINE)
    assert [name for name, count in Counter(names).items() if count > 1] == []


def test_codemirror_comes_from_a_runtime_folder_and_a_changed_copy_is_refused(tmp_path):
    pin = codemirror.pins()["@codemirror/view"]
    (file := tmp_path / pin.name).parent.mkdir(parents=True)
    file.write_bytes(Runtime().read_pinned(pin))
    assert b"EditorView" in Runtime(tmp_path).read_pinned(pin)
    file.write_bytes(b"another")
    with pytest.raises(UserError, match="npm install .*@codemirror/view@6"):
        Runtime(tmp_path).read_pinned(pin)


class Robot:
    def __init__(self):
        self.x, self.motor, self._secret = 0, None, 1

    def walk(self, steps, speed=1):
        """Go `steps` ahead.

        More.
        """


def test_suggestions_are_read_from_the_real_objects():
    found = suggestions({"robot": [f"{__name__}:Robot", "-motor", "beep"]})
    walk = Suggestion("walk", "(steps, …)", "Go steps ahead.")
    assert found == {"robot": [Suggestion("x"), walk, Suggestion("beep")]}


def test_a_card_that_points_to_nothing_is_named():
    with pytest.raises(UserError, match="launcher:Nothing"):
        suggestions({"": ["launcher:Nothing"]})


def test_without_pygame_zero_the_workshop_offers_the_other_starters(tmp_path):
    ignore = shutil.ignore_patterns("pygame_zero", "tests")
    for name in ("launcher", "plugins", "docs"):
        shutil.copytree(LAUNCHER_FOLDER.parent / name, tmp_path / name, ignore=ignore)
    main = "from launcher.cli.main import main; main()"
    subprocess.check_output([sys.executable, "-c", main, "workshop"], cwd=tmp_path)
    kinds = re.findall(r'"kind": "([\w-]+)"', (tmp_path / "workshop.html").read_text("utf-8"))
    assert kinds == ["game", "snake-extension", "snake-bot"]
