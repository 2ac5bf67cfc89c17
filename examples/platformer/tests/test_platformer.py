import pytest

STRIDE = 8  # ticks between two choices: nobody needs to be exact to the tick


def winning_run(play):
    """Run to the right, and search for the strides at which to jump, losing no life."""
    play.press("right")
    waiting, seen = [(play.copy(), [])], set()
    while waiting:
        before, jumps = waiting.pop()
        for jump in (True, False):
            after = before.copy()
            stride(after, jump)
            model = after.model
            if model.won:
                return [*jumps, jump]
            state = model.hero.x, model.hero.y, model.dy
            if model.lives == 3 and state not in seen:
                seen.add(state)
                waiting.append((after, [*jumps, jump]))
    return []


def stride(play, jump):
    if jump:
        play.press("jump")
        play.release("jump")
    play.tick(STRIDE)


def test_it_conforms(conforms):
    conforms("platformer")


@pytest.mark.parametrize("level", [1, 2, 3])
def test_each_level_can_be_won(begin, level):
    play = begin("platformer", level=level)
    for jump in winning_run(play):
        stride(play, jump)
    assert play.model.won


def test_three_falls_end_the_round(begin):
    play = begin("platformer", level=1)
    play.press("right")
    play.tick(600)
    assert play.over
    assert not play.model.won
    assert play.model.lives == 0


@pytest.mark.parametrize(("height", "lives", "score"), [(12, 3, 50), (0, 2, 0)])
def test_a_slime_is_squashed_from_above_and_hurts_from_the_side(begin, height, lives, score):
    play = begin("platformer", level=1)
    slime, _speed = play.model.slimes[0]
    play.model.hero.x, play.model.hero.y = slime.x, slime.y + height
    play.tick(8)
    assert play.model.lives == lives
    assert play.score == score
