"""Release 1.0's examples, and what its `new` wrote, work unchanged.

In samples/home-1-authors, 1.0 wrote two plugins, then finished and saved a round of each game.
"""

import shutil

import pytest

from launcher import Session, start
from launcher.loading.resolve import playback_of
from launcher.storage import folders
from tests.driver import EXAMPLES, SAMPLES, Driver, borne
from tests.test_publish import files_in

SAVES = {"pong": 2, "catch": 4, "moles": 6, "minesweeper": 8}  # each follows its finished round


@pytest.fixture(autouse=True)
def _old_home(borne_home):
    shutil.copytree(SAMPLES / "home-1-authors", borne_home, dirs_exist_ok=True)
    script = shutil.ignore_patterns("snake_bot.py")
    shutil.copytree(
        SAMPLES / "examples-1", folders.user_plugins(), ignore=script, dirs_exist_ok=True
    )


def test_they_load_and_their_records_give_their_scores():
    session = Session()
    assert session.problems() == []
    records = [session.history.record(number) for number in range(1, 9)]
    scores = [playback_of(record, session.catalog).verify().score for record in records]
    assert scores == [0, 0, 0, 0, 0, 0, 30, 26]


@pytest.mark.parametrize(("game", "number"), SAVES.items())
def test_a_saved_round_goes_on_and_ends_in_the_old_table(game, number):
    user = Driver()
    user.choose(game)
    user.click("play", "resume")
    if game == "minesweeper":
        user.round.press("open {} {}".format(*user.round.model.mines[0]))
        user.settle()
    user.lose()
    history = user.session.history
    assert history.record(number).result.over
    assert history.table_of(number).id == history.table_of(number - 1).id


@pytest.mark.parametrize(
    ("game", "extensions"),
    [
        ("snake", ["walls", "wrap_around", "speed_up", "wind_snake"]),
        ("tetris", ["rising_floor"]),
        ("pendu", ["free_vowels"]),
    ],
)
def test_their_extensions_play_and_replay(game, extensions):
    catalog = Session().catalog
    play = start(game, seed=1, extensions=map(catalog.extension, extensions))
    play.resume()
    for action in play.actions * 3:
        play.press(action)
        play.tick(5)
    assert playback_of(play.record(), catalog).verify().frame().shapes == play.frame().shapes


def test_the_game_that_new_wrote_passes_check():
    assert "moles" in borne("check", "moles")


def test_they_can_be_published(tmp_path):
    borne("publish", *SAVES, "-o", page := tmp_path / "page.html")
    names = {name.partition("/")[2] for name in files_in(page)}
    assert names >= {"pong.py", "catch.py", "minesweeper.py", "moles/model.py"}


def test_the_scores_of_the_first_pong_are_listed_beside_the_second():
    shutil.copy(EXAMPLES / "pong.py", folders.user_plugins())
    assert "pong · rules version 1" in borne("scores", "pong")
    assert "version 1 of pong's rules, not 2" in borne("replay", 1, "--verify", status=1)
