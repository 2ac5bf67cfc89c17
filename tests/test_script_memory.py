"""A Pygame Zero program in the launcher's screens: its resume, its prints and what it keeps."""

from tests.driver import Driver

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

    driver.top.start_again()
    driver.settle()
    assert (driver.round.model.best, driver.round.score) == (score, 0)
    assert not (tmp_path / "best.txt").exists()
