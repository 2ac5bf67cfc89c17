"""What `check` tells an editor without playing. test_workshop_game.py sees its findings shown."""

from pathlib import Path

import pytest

from launcher.host.plugin_paths import request_for
from launcher.host.start import start_in
from launcher.kit.check.first_look import silent_mistakes
from launcher.loading.discovery import discover
from launcher.loading.importing import GIVEN
from launcher.loading.resolve import Request

EXAMPLES = Path(__file__).parent.parent / "examples"
GAME = """import random, time
from launcher import *
class Rules(Model):
    ticks_per_second = 60
    def tick(self):
        self.move()
    def move(self):
        {in_rules}
    def paint(self, canvas):
        canvas.text(random.random() + time.time(), 9, 9)
@hookimpl
def borne_games():
    return [Game("hello", "Hello", Rules, Rules.paint)]
"""


def mistakes_at(path):
    catalog = discover({path: GIVEN})
    round = start_in(catalog, request_for(path, catalog, Request("")))
    round.resume()
    round.tick()
    return silent_mistakes(catalog.plugin_at(path), round)


@pytest.mark.parametrize(
    ("in_rules", "lines"),
    [
        ("random.choice('ab')", [8]),
        ("time.monotonic()", [8]),
        ("self.context.random.choice('ab')", []),
        ("random.Random(3).random()", []),
    ],
)
def test_chance_and_the_clock_count_only_in_what_the_rules_call(tmp_path, in_rules, lines):
    (file := tmp_path / "hello.py").write_text(GAME.format(in_rules=in_rules))
    assert [failure.line for failure in mistakes_at(file)] == lines


def test_a_finished_game_has_no_silent_mistake():
    assert mistakes_at(EXAMPLES / "platformer") == []
