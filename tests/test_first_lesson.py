"""The teachers' first lesson works as it is written."""

import re
import shlex
import shutil

import pytest

import launcher
from launcher.kit.drawing import Drawing
from launcher.web.workshop.starters import PICTURES
from tests.driver import ROOT, borne

LESSON = (ROOT / "docs" / "enseignants.md").read_text("utf-8").split("\n## ")[1]
STEPS = LESSON.split("### Étape ")  # the first is number 1
BLOCK = re.compile(r"([^\n]+)\n\n```python\n(.*?)```", re.DOTALL)


def typed_in(code, instruction, lines):
    """Put lines where the lesson says."""
    if instruction.startswith("Effacez tout"):
        return lines
    if instruction.startswith("En haut du fichier"):
        return lines + code
    if instruction.startswith("À la fin du fichier"):
        return code + "\n" * lines.startswith("def") + lines
    above = re.match("Sous `(.+?)`", instruction)[1] + "\n"
    assert code.count(above) == 1
    return code.replace(above, above + lines)


def code_after(step):
    code = ""
    for instruction, lines in BLOCK.findall("".join(STEPS[: step + 1])):
        if "programme entier" not in instruction:
            code = typed_in(code, instruction, lines)
    return code


@pytest.fixture
def project(tmp_path):
    """A folder with the pictures that the lesson picks from the gallery."""
    images = tmp_path / "projet" / "images"
    images.mkdir(parents=True)
    for name in re.findall(r"\*\*([a-z]+)\*\*", STEPS[2]):
        (picture,) = PICTURES.glob(f"*-{name}.png")
        shutil.copy(picture, images / f"{name}.png")
    return images.parent


def play_step(project, step):
    (project / "main.py").write_text(code_after(step), "utf-8")
    return launcher.start(project, seed=1)


def test_step_2_shows_the_basket_in_the_meadow(project):
    play = play_step(project, 2)
    play.tick()
    assert set(re.findall(r"(\w+)\.png", str(play.frame().shapes))) == {"prairie", "panier"}
    assert play.model.panier.pos == (400, 550)


@pytest.mark.parametrize(("key", "x"), [("left", 320), ("right", 480)])
def test_in_step_3_the_basket_follows_the_arrows(project, key, x):
    play = play_step(project, 3)
    play.press(key)
    play.tick(10)
    assert play.model.panier.x == x


def test_in_step_4_the_apple_falls_out_of_sight(project):
    play = play_step(project, 4)
    play.tick(200)
    assert play.model.pomme.top > 600


@pytest.mark.parametrize("step", [5, 6])
def test_from_step_5_a_caught_apple_scores_and_falls_again(project, step):
    play = play_step(project, step)
    play.press("left")
    play.tick(25)
    play.release("left")
    play.tick(110)
    assert Drawing(play).texts == ["1"]
    assert play.model.pomme.y < 100


@pytest.mark.parametrize("step", [5, 6])
def test_a_missed_apple_only_ends_the_round_in_step_6(project, step):
    play = play_step(project, step)
    play.tick(200)
    assert play.over == (step == 6)


def test_the_steps_add_up_to_the_whole_program():
    _instruction, whole = BLOCK.findall(LESSON)[-1]
    assert code_after(6) == whole


def test_the_teacher_checks_the_zips(project, in_french, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (project / "main.py").write_text(code_after(6), "utf-8")
    shutil.make_archive("pommes/Inès - Mon jeu", "zip", project)
    (command,) = re.findall("^python main.py (check .*)", LESSON, re.MULTILINE)
    assert re.search("Inès - Mon jeu.* passe\\b", borne(*shlex.split(command), "--trusted"))
