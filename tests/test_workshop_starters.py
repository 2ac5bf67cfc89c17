"""What a project starts from: the starters, the teacher's files and the gallery."""

import base64
import io
import re
import shutil
import zipfile
from random import Random
from string import Template

import pytest

from launcher.contract.translation import read_po
from launcher.host.start import installed
from launcher.loading.templates import COMMENT, templates_in
from launcher.web.workshop.starters import PICTURES, gallery_facts, starters_in
from launcher.web.workshop.teachers_files import TeachersProject
from tests.command_line import printed
from tests.driver import borne
from tests.packing import quickly
from tests.projects import NO_PYTHON
from tests.pupil import LAPTOP, Pupil
from tests.test_publish import files_in

KINDS = ["script", "game", "snake-extension", "snake-bot"]
UNFINISHED = "def draw():\n    screen.fill(___\n"


def starter_of(kind):
    return next(starter for starter in starters_in(installed()) if starter.kind == kind)


def test_the_easiest_starter_comes_first():
    assert [starter.kind for starter in starters_in(installed())] == KINDS


def test_a_starter_whose_plugin_is_missing_is_not_offered(monkeypatch):
    monkeypatch.delitem(installed().plugins, "snake_modes")
    assert "snake-bot" not in [starter.kind for starter in starters_in(installed())]


@pytest.mark.parametrize("kind", KINDS)
def test_a_starter_passes_check_with_its_french_comments(kind, plugin):
    code = Template(starter_of(kind).words["fr"].code).substitute(name="lea", title="Léa")
    plugin("lea.py", code)
    assert "passes" in printed("check", "lea")


def test_a_page_neither_holds_nor_lists_the_starters(tmp_path):
    said = quickly("publish", "snake", "--no-trial", "-o", tmp_path / "snake.html")
    assert "starter" not in said
    assert [name for name in files_in(tmp_path / "snake.html") if "/starter/" in name] == []


def test_the_plugins_templates_have_the_french_of_each_comment_and_no_other():
    for template in templates_in(installed()).values():
        comments = {"".join(found) for found in COMMENT.findall(template.read_text("utf-8"))}
        assert comments == {entry.msgid for entry in read_po(template.parent / "locale" / "fr.po")}


@pytest.mark.parametrize("language", ["en", "fr"])
def test_each_picture_has_a_name_of_its_own_in_plain_letters(language):
    names = [picture[language] for picture in gallery_facts()]
    assert sorted(names) == sorted({name for name in names if re.fullmatch("[a-z]+", name)})


@pytest.fixture
def lesson(tmp_path):
    """A teacher's folder. Its code is unfinished, and would leave a trace if it ran."""
    folder = tmp_path / "Séance 2"
    (folder / "images").mkdir(parents=True)
    shutil.copy(min(PICTURES.iterdir()), folder / "images" / "spare.png")
    files = {
        "main.py": UNFINISHED,
        "words.py": f"open({str(tmp_path / 'ran')!r}, 'w')\nopen('words.txt')\n",
        "words.txt": "été",
        "corrigé.txt": "42",
        "notes.csv": "rang;joueur;score\n1;Inès;12\n",
        "sujet.pdf": "%PDF",
        "Thumbs.db": "",
    }
    for name, text in files.items():
        (folder / name).write_text(text, "cp1252", newline="\r\n")
    return folder


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_teachers_folder_gives_code_and_pictures_but_no_marks(lesson, is_zipped):
    path = lesson.with_suffix(".zip") if is_zipped else lesson
    shutil.make_archive(lesson, "zip", lesson.parent, lesson.name)
    project = TeachersProject(path, installed())
    packed = zipfile.ZipFile(io.BytesIO(base64.b64decode(project.facts()["zip"])))
    assert project.name == "Séance 2"
    assert packed.namelist() == ["images/spare.png", "main.py", "words.py", "words.txt"]
    assert [file.name for file in project.left_out] == ["corrigé.txt", "notes.csv", "sujet.pdf"]
    assert not (lesson.parent / "ran").exists()


def test_a_teachers_script_takes_its_pictures_but_not_the_code_beside_it(lesson):
    project = TeachersProject(lesson / "main.py", installed())
    assert [project.path_of(file) for file in project.taken] == ["images/spare.png", "main.py"]


def start_project(pupil, card, first_name):
    pupil.page.locator("#choice .cards > button", has_text=card).click()
    pupil.page.keyboard.type(first_name + "\n")
    pupil.page.locator("#choice").wait_for(state="hidden")


def test_a_pupil_starts_from_the_teachers_card_and_keeps_it_in_a_new_edition(lesson, device):
    file = lesson.parent / "atelier.html"
    assert "Not in it: Séance 2/notes.csv" in borne("workshop", "-o", file, "--from", lesson)
    pupil = Pupil(device(LAPTOP), file, NO_PYTHON)
    pupil.sees("Your teacher has prepared")
    pupil.keys("Enter", "Enter")
    pupil.sees("Type your first name.")
    pupil.sees("A private window forgets your project")
    pupil.page.keyboard.type("Léa\n")
    pupil.sees("Léa - Séance 2")
    assert pupil.code == UNFINISHED
    pupil.type("# mine")

    (lesson / "main.py").write_text("def draw(): pass")
    (lesson / "tune.ogg").write_bytes(Random(1).randbytes(3_000_000))
    assert "heaviest starting file is Séance 2/tune.ogg" in borne(
        "workshop", "-o", file, "--from", lesson
    )
    pupil.reload()
    assert pupil.code == UNFINISHED + "# mine"


def test_starters_get_names_of_their_own_and_pictures_from_the_gallery(
    device, bare_workshop, tmp_path
):
    pupil = Pupil(device(LAPTOP), bare_workshop)
    for first_name, name in [("Zoé d'Arc", "zoe_d_arc_my_bot"), ("4 $name", "my_4_name_my_bot")]:
        start_project(pupil, "A bot", first_name)
        pupil.sees(f"{name}.py")
        code = zipfile.ZipFile(pupil.download("Download", tmp_path)).read(f"{name}.py").decode()
        assert f'Bot("{name}", "{first_name} - My bot"' in code
        pupil.press("Projects", "New project")

    start_project(pupil, "A Pygame Zero script", "Léa")
    pupil.press("Pictures")
    pupil.keys("ArrowRight", "Enter")
    pupil.sees("images/girl.png is in your project")
    pupil.keys("Tab", "Enter")
    assert 'girl = Actor("girl"' in pupil.code
    assert pupil.errors == []
