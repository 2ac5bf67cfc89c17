"""What `new`, `check` and a page make of a program."""

import pytest

from launcher import start
from plugins.pygame_zero import borne_games_in, borne_templates

WRITES = "def draw(): open(FILE, 'w').write('3')\nFILE = 'best.txt'\n"


@pytest.mark.parametrize(
    ("reading", "is_kept_out"),
    [
        ("try:\n    open('best.txt')\nexcept OSError:\n    pass\n", True),
        ("import os\nif os.path.exists(FILE):\n    open(FILE)\n", True),
        ("open(FILE)\n", False),
    ],
)
def test_a_page_lacks_a_file_of_scores_unless_it_is_needed(tmp_path, reading, is_kept_out):
    (tmp_path / "jeu.py").write_text(WRITES + reading)
    [game] = borne_games_in(tmp_path / "jeu.py")
    assert ("!best.txt" in game.files) == is_kept_out


def test_the_template_scores_a_click_and_ends_when_the_balloon_is_gone(tmp_path):
    (tmp_path / "balloon.py").write_bytes(borne_templates()["script"].read_bytes())
    play = start(tmp_path / "balloon.py", seed=1)
    play.tick(60)
    play.pointer(400, 600 - play.model.balloon.centery)
    play.tick(400)
    assert (play.over, play.model.score) == (True, 1)
