"""Rounds of release 2.0, whose attacks rose at once and whose level rose against the clock."""

from pathlib import Path

import pytest

from launcher import replay


@pytest.mark.parametrize(
    ("mode", "scores"), [("versus", [2, 0]), ("sprint", [57_016]), ("dig", [17_666])]
)
def test_a_record_of_release_2_gives_its_scores(mode, scores):
    play = replay(Path(__file__).with_name(f"{mode}-2.0.json"))
    assert play.over
    assert list(play.record().result.scores) == scores
