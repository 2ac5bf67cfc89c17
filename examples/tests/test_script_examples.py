from pathlib import Path

import pytest

from launcher import start

SCRIPTS = Path(__file__).parents[1] / "scripts"


def click(play, actor):
    x, y = actor.center
    play.pointer(x, play.model.HEIGHT - y)
    play.pointer_up(x, play.model.HEIGHT - y)


@pytest.mark.parametrize("name", ["chimes", "comets", "pairs"])
def test_a_script_conforms(conforms, name):
    conforms(name)


def test_a_comet_that_is_shot_scores_and_three_that_land_end_the_round():
    play = start(SCRIPTS / "comets", seed=0)
    play.tick(120)
    play.model.rocket.x = play.model.comets[0].x
    play.press("space")
    play.tick(1200)
    assert (play.score, play.over) == (10, True)
    assert not (SCRIPTS / "comets" / "best.txt").exists()


def test_six_pairs_in_a_row_are_worth_210():
    play = start(SCRIPTS / "pairs", seed=0)
    for card in sorted(play.model.cards, key=lambda card: card.face):
        play.tick(70)
        click(play, card)
    play.tick(90)
    assert (play.score, play.over) == (210, True)


def test_a_tune_that_is_rung_again_scores_and_a_wrong_bell_ends_the_round():
    play = start(SCRIPTS / "chimes", seed=0)
    for _tune in range(3):
        play.tick(240)
        for note in play.model.tune:
            click(play, play.model.bells[note])
    play.tick(240)
    play.press(str((play.model.tune[0] + 1) % 4 + 1))
    play.tick()
    assert (play.score, play.over) == (3, True)
