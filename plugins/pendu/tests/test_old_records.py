"""The files in records/ were written by release 2.0, where any key went on to the next word."""

from pathlib import Path

import pytest

from launcher import attempt, replay

RECORDS = Path(__file__).parent / "records"


@pytest.mark.parametrize(
    ("name", "score"), [("streak", 22), ("result", 20), ("unfinished", 12), ("lesson", 11)]
)
def test_a_record_still_gives_its_score(name, score):
    assert replay(RECORDS / f"{name}.json").score == score


def test_a_new_attempt_at_an_old_challenge_keeps_its_result_in_view():
    play = attempt(RECORDS / "challenge.json")
    play.type("coccinelle")
    assert (play.model.word, play.model.solved) == ("coccinelle", True)


def test_a_duel_still_ends_as_soon_as_its_last_word_is_lost():
    play = replay(RECORDS / "duel.json")
    assert play.over
    assert [seat.score for seat in play.seats] == [0, 5]


def test_an_old_challenge_has_no_bonus():
    assert attempt(RECORDS / "challenge.json").context.settings.clue_bonus == 0
