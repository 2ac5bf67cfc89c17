"""A Pygame Zero program in the launcher's screens: its resume, its prints and what it keeps."""

from launcher.kit.check.sources import nodes_in
from tests.driver import Driver, borne

PROGRAM = """
import os, random
score = 0
best = int(open("best.txt").read()) if os.path.exists("best.txt") else 0

def on_key_down(key):
    global score
    if key == keys.SPACE:
        score += random.randint(1, 1000)
        print("scored")
        open("best.txt", "w").write(str(max(score, best)))
"""


def test_a_program_is_resumed_in_silence_and_its_file_starts_the_next_round(tmp_path, capsys):
    (tmp_path / "jeu.py").write_text(PROGRAM)
    driver = Driver(tmp_path)
    driver.play("jeu")
    driver.wait(4)
    driver.keys("Space")
    driver.wait(4)
    score = driver.round.score
    driver.look_away()
    assert capsys.readouterr().out == "scored\n"

    driver = Driver(tmp_path)
    driver.choose("jeu")
    driver.click("play")
    assert driver.round.score == score > 0
    assert capsys.readouterr().out == ""

    driver.top.leaving.start_again()
    driver.settle()
    assert (driver.round.model.best, driver.round.score) == (score, 0)
    assert not (tmp_path / "best.txt").exists()


def test_a_save_holds_the_scores_that_lay_beside_its_program(tmp_path):
    (tmp_path / "jeu.py").write_text(PROGRAM)
    (tmp_path / "best.txt").write_text("7")
    driver = Driver(tmp_path)
    driver.play("jeu")
    driver.wait(4)
    driver.keys("Space")
    driver.look_away()

    (tmp_path / "best.txt").write_text("8")
    driver = Driver(tmp_path)
    driver.choose("jeu")
    driver.click("play")
    assert driver.round.score > 0, "it is the same round"
    assert driver.round.model.best == 7


def test_a_challenge_holds_nothing_of_the_authors_scores(tmp_path):
    (tmp_path / "jeu.py").write_text(PROGRAM)
    (tmp_path / "best.txt").write_text("987654")
    borne("challenge", str(tmp_path / "jeu.py"), str(tmp_path / "challenge.json"))
    assert '"best.txt": null' in (tmp_path / "challenge.json").read_text()


def test_check_reads_a_program_as_windows_saves_it(tmp_path):
    (tmp_path / "jeu.py").write_text("TITLE = 'Été'", "cp1252")
    assert "Été" in [getattr(node, "value", "") for _file, node in nodes_in(tmp_path / "jeu.py")]
