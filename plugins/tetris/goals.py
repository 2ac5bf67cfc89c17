"""What each mode asks of the player: when a round is won, and how rounds compare."""

from typing import NamedTuple

from msgspec.structs import replace

from launcher import Context, Mode, Ranking, UserError, _

from .timing import TICKS_PER_SECOND


class Goal(NamedTuple):
    """What ends a round, besides a stack that reaches the top."""

    title: str
    lines: int | None = None  # to clear
    ticks: int | None = None  # to last
    garbage: int = 0  # grey rows to clear
    timed: bool = False  # the score is the time, and the lowest wins
    has_splits: bool = False  # each quarter of the lines is timed

    def ranking(self, classic: bool) -> Ranking:
        table = f"{self.title}, classic" if classic else self.title
        if self.timed:
            return Ranking(table, lowest_wins=True, unit="ms", wins_only=True)
        return Ranking(table)


MARATHON = Goal("Marathon", lines=150)
SPRINT = Goal("Sprint", lines=40, timed=True, has_splits=True)
ULTRA = Goal("Ultra", ticks=120 * TICKS_PER_SECOND)
ENDLESS = Goal("Endless")
DIG = Goal("Dig", garbage=10, timed=True)
PUZZLES = Goal("Puzzles", timed=True)
VERSUS = Goal("Versus")
GOALS = {  # by the name of the mode
    goal.title.lower(): goal for goal in (MARATHON, SPRINT, ULTRA, ENDLESS, DIG, PUZZLES, VERSUS)
}


# The setting `mode` is only another way to name a mode: in a settings file, with `--set`, and in
# a record of release 1.0. These two functions are all that uses it.


def named_by_setting(mode: Mode) -> Mode:
    """Let `mode = "sprint"` choose the mode Sprint. No screen shows a setting that a mode fixes."""
    return replace(mode, settings={"mode": mode.name, **mode.settings})


def goal_of(context: Context) -> Goal:
    """Give the goal of the round's mode. Outside our own modes, the setting names one."""
    named = context.settings.mode
    if named == "versus" and context.mode != "versus":  # in an altered file
        raise UserError(_("The setting mode = “versus” is only for the mode Versus."))
    goal = GOALS[context.mode if context.mode in GOALS else named]
    if goal is SPRINT:
        return goal._replace(lines=context.settings.sprint_lines)
    return goal._replace(garbage=context.settings.dig_rows) if goal is DIG else goal
