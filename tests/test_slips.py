"""What a pupil gets wrong in a first game for two, and what Borne says of it."""

import json

import pytest

from tests.command_line import printed
from tests.driver import Driver, borne

NIM = """
from launcher import Bot, Game, Model, hookimpl

class Nim(Model):
    def __init__(self, context):
        super().__init__(context)
        self.left = 15
        context.turn = 0

    def press(self, action):
        count, seat = int(action.split()[1]), self.context.seat
        if count == 0:
            return
        self.left -= count
        if self.left <= 0:
            self.end(winners=[seat])
        self.context.turn = 1 - seat.number

def draw(game, canvas):
    for count in range(1, min(3, game.left) + 1):
        canvas.circle(160 * count, 100, 40, "orange", action=f"take {count}")

def wise(round, seat):
    return [f"take {round.model.left % 4 or 1}"]

def other(round, seat):
    return ["take 1"]

@hookimpl
def borne_games():
    return [Game("nim", "Matches", Nim, draw, players=(2, 2))]

@hookimpl
def borne_bots():
    return [Bot("wise", "Wise", "nim", wise), Bot("other", "Other", "nim", other)]
"""


def test_as_it_is_written_it_passes(plugin):
    plugin("nim.py", NIM)
    assert "nim passes." in printed("check", "nim")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("def press", "def presse", "Rename presse to press."),
        ("end(winners=[seat])", "end(seat)", "Write: self.end(winners=[seat])"),
        ("end(winners=[seat])", "end", "Write: self.end()"),
        ("self.context.turn = 1 - seat.number", "", "The turn is never passed on"),
        ("1 - seat.number", "1 - seat", "write seat.number."),
        (", players=(2, 2)", "", "Write: Game(..., players=(2, 2))"),
        ("Nim(Model)", "Nim", "class …(Model):"),
        ("Nim, draw", "draw, Nim", "Its view= is wrong"),
        ('"nim", wise', '"Matches", wise', "Did you mean “nim”?"),
        ("canvas.circle", "canvas.cercle", "Did you mean “circle”?"),
        ('return ["take 1"]', '["take 1"]', "such as ['take 1'], not None."),
    ],
)
def test_check_leads_to_the_mend(plugin, old, new, said):
    plugin("nim.py", NIM, (old, new))
    assert said in borne("check", "nim", status=1)


@pytest.mark.parametrize(
    ("moves", "faults"),
    [
        ('[f"take {round.model.left}"]', 2),
        ('["take 0", "take 1"]', 0),  # the game ignores the first
    ],
)
def test_no_tournament_is_won_by_a_move_that_has_no_button(plugin, moves, faults):
    plugin("nim.py", NIM, ('["take 1"]', moves))
    said = printed("tournament", "nim", "--rounds", 2, "--json")
    wise, other = json.JSONDecoder().raw_decode(said)[0]["standings"]
    assert (wise["bot"], wise["wins"], other["faults"]) == ("wise", 2, faults)


def test_a_misspelt_action_ends_a_watched_round_too(plugin):
    plugin("nim.py", NIM, ('[f"take {round', '[f"takes {round'), ('["take 1"]', '["takes 1"]'))
    user = Driver()
    user.play("nim")
    user.click("who 1", "value bot wise", "start")
    user.round.press("take 1")
    user.settle()
    user.wait(2)
    assert "is no control and no button. There are: take 1, take 2" in user.text


AT_ONCE = [  # both want the last button, and the second comes too late
    ("context.turn = 0", "self.ticks_per_second = 10"),
    ("self.context.turn = 1 - seat.number", ""),
    ("    def press", "    def tick(self): pass\n\n    def press"),
    ("self.left = 15", "self.left = 3"),
    ('["take 1"]', "round.actions[-1:]"),
    ('[f"take {round.model.left % 4 or 1}"]', '["take 2"]'),
]
BY_POINTER = [
    (', action=f"take {count}"', ""),
    ("    def press", "    def pointer(self, x, y, button): pass\n\n    def press"),
]


@pytest.mark.parametrize(
    ("changes", "faults"),
    [(AT_ONCE, 0), (BY_POINTER, 0), ([*BY_POINTER, ('["take 1"]', '["nonsense"]')], 2)],
)
def test_a_button_that_has_just_gone_is_no_fault_nor_a_game_with_none(plugin, changes, faults):
    plugin("nim.py", NIM, *changes)
    said = printed("tournament", "nim", "--rounds", 2, "--json")
    standings = json.JSONDecoder().raw_decode(said)[0]["standings"]
    assert {one["bot"]: one["faults"] for one in standings} == {"wise": 0, "other": faults}


def test_a_game_may_inherit_the_passing_of_turns(plugin):
    plugin("nim.py", NIM)
    source = """
        from launcher import Game, hookimpl
        from plugins.nim import Nim, draw

        class Second(Nim):
            def __init__(self, context):
                super().__init__(context)
                context.turn = 1

        @hookimpl
        def borne_games():
            return [Game("second", "Second", Second, draw, players=(2, 2))]
    """
    plugin("second.py", source)
    assert "second passes." in printed("check", "second")
