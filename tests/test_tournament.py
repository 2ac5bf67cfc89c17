"""Tournaments between the bots of a small race, some of them broken on purpose."""

import json
import subprocess
import sys
from contextlib import closing

import pytest

from launcher import Session, UserError
from launcher.kit.tournament.matches import Entrant, Match, entrants_of, schedule, usual_mode
from launcher.kit.tournament.pool import play_all
from launcher.kit.tournament.standings import Standings
from launcher.kit.tournament.trial import play_here
from launcher.loading.resolve import Profile, Request, playback_of, resolve
from launcher.storage.history.record_file import read_record
from tests.command_line import printed
from tests.driver import borne

RACE = """
from launcher import Game, Mode, Model, Ranking, hookimpl

class Race(Model):
    ticks_per_second = 1
    def press(self, action):
        self.context.seat.score += {"walk": 1, "run": 2}[action]
    def tick(self):
        self.luck = self.context.random.random()
        if winners := [seat for seat in self.context.seats if seat.score >= 10]:
            self.end(winners=winners)

class Sprint(Race):
    ranking = Ranking(lowest_wins=True, wins_only=True)
    def tick(self):
        self.score += 1
        super().tick()

class Turns(Race):
    ticks_per_second = None
    def __init__(self, context):
        super().__init__(context)
        context.turn = 0
    def press(self, action):
        super().press(action)
        self.context.turn = 1 - self.context.seat.number
        self.tick()

@hookimpl
def borne_games():
    controls = {"walk": ["Up"], "run": ["Space"]}
    return [Game("race", "Race", Race, lambda game, canvas: None, controls=controls)]

@hookimpl
def borne_modes():
    return [
        Mode("sprint", "Sprint", "race", model=Sprint),
        Mode("duel", "Duel", "race", players=(2, 4)),
        Mode("crowd", "Crowd", "race", players=(3, 3)),
        Mode("turns", "Turns", "race", players=(2, 2), model=Turns),
    ]
"""
BOT = """
import os, random, sys, time
from launcher import Bot, hookimpl
CALLS = []

def play(round, seat):
    CALLS.append(1)
    if len(CALLS) >= {start}:
        {line}  # here
    return ["walk"]

@hookimpl
def borne_bots():
    return [Bot("{name}", "Bot", "race", play, modes={modes})]
"""
HERE = 9


@pytest.fixture
def enter(plugin, monkeypatch):
    """Writes the race, and bots that run a line at each decision from the `start`th."""
    monkeypatch.setattr("launcher.rounds.time_limits.BOT_SECONDS", 0.5)
    plugin("race.py", RACE)

    def enter(start=1, modes=(), **lines):
        for name, line in lines.items():
            plugin(f"{name}.py", BOT.format(name=name, line=line, start=start, modes=modes))

    return enter


def duel_in(catalog):
    game = catalog.game("race")
    return resolve(Request(game, usual_mode(catalog, game)), Profile(catalog))


def hold(mode=None, rounds=2, names=()):
    catalog = Session().catalog
    spec = resolve(Request("race", mode), Profile(catalog)) if mode else duel_in(catalog)
    entrants = entrants_of(catalog, spec, names)
    standings, outcomes = Standings(entrants, spec.players[1] == 1), []
    for match, outcome in play_all(catalog, schedule(spec, entrants, rounds, 1, recorded=True)):
        standings.add(match, outcome)
        outcomes.append(outcome)
    return standings, outcomes


def table(standings):
    return [
        (one.bot, one.wins, one.draws, one.losses, one.faults) for one in standings.best_first()
    ]


def test_the_command_prints_only_json_names_faults_and_keeps_records(enter, tmp_path):
    enter(runner="return print('noise') or ['run']", walker="pass", wrong="1 / 0")
    kept = tmp_path / "1-runner-walker.json"
    kept.write_text("mine")
    said = borne("tournament", "race", "--rounds", 2, "--json", "--keep", tmp_path)
    found, end = json.JSONDecoder().raw_decode(said)
    best = {"bot": "runner", "wins": 4, "draws": 0, "losses": 0, "mean_score": 10, "faults": 0}
    assert found["standings"][0] == best | {"rank": 1}
    assert f"wrong.py, line {HERE}) — Rounds forfeited: 4." in said[end:]
    assert kept.read_text() == "mine"
    records = [read_record(file) for file in sorted(tmp_path.glob("*.json")) if file != kept]
    assert [one.seats[0].name for one in records[:3]] == ["runner", "walker", "runner"]
    assert [one.seed for one in records] == [1] * 6


FAULTS = {
    "raises": ("[][0]", "IndexError"),
    "exits": ("sys.exit()", "exit()"),
    "asks": ("input()", "EOFError"),
    "loops": ("while True: pass", "stuck"),
    "freezes": ("sum(range(10**15))", "stuck"),
    "dies": ("os._exit(0)", "whole process"),
    "crashes": ("__import__('ctypes').string_at(0)", "whole process"),
    "interrupts": ("raise KeyboardInterrupt", "KeyboardInterrupt"),
    "scores": ("seat.score += 1", "changes the round"),
    "robs": ("round.seats[1 - seat.number].score = 0", "changes the round"),
    "peeks": ("round.model.context.random.random()", "changes the round"),
    "wrecks": ("round.model.context = None", "changes the round"),
    "presses": ("round.press('run', seat)", "changes nothing"),
}


def test_a_broken_bot_forfeits_at_its_line_and_leaves_a_record_that_verifies(enter):
    enter(start=3, sound="pass", **{name: line for name, (line, _words) in FAULTS.items()})
    catalog = Session().catalog
    spec = duel_in(catalog)
    pairs = [entrants_of(catalog, spec, [name, "sound"]) for name in FAULTS]
    matches = [schedule(spec, pair, 1, 1, recorded=True)[0] for pair in pairs]
    for name, (_match, outcome) in zip(FAULTS, play_all(catalog, matches), strict=True):
        (failure,) = outcome.faults.values()
        assert (failure.plugin, failure.line) == (name, HERE)
        assert FAULTS[name][1] in failure.reason
        assert playback_of(outcome.record, catalog).verify().ticks == 2


def test_a_bot_whose_process_is_killed_forfeits_at_the_first_line_of_its_function(enter):
    enter(start=3, killed="os.kill(os.getpid(), 9)", walker="pass")
    standings, outcomes = hold()
    assert table(standings) == [("walker", 2, 0, 0, 0), ("killed", 0, 0, 2, 2)]
    assert [failure.line for _culprit, failure in standings.faults] == [HERE - 3]
    assert [outcome.record.ticks for outcome in outcomes] == [2, 2]


def test_a_game_that_ends_its_process_is_named_and_no_bot_is(enter, plugin):
    enter(runner="return ['run']", walker="pass")
    plugin("race.py", RACE, ("self.context.random.random()", "__import__('os')._exit(0)"))
    ((culprit, failure),) = hold(rounds=1)[0].faults
    assert (culprit, failure.plugin, failure.line) == (None, "race", 9)


def test_a_bot_that_always_hangs_is_not_waited_for_in_every_round(enter, monkeypatch):
    monkeypatch.setattr("launcher.kit.tournament.pool.MOST_HANGS", 1)
    enter(sleeper="time.sleep(99)", walker="pass")
    standings, outcomes = hold(rounds=50)
    assert table(standings) == [("walker", 50, 0, 0, 0), ("sleeper", 0, 0, 50, 50)]
    assert [number for number, one in enumerate(outcomes) if one.record] == [0]


def test_rounds_do_not_depend_on_the_cores_nor_on_what_a_bot_keeps(enter, monkeypatch):
    enter(
        lucky="return [random.choice(list({'walk', 'run'}))]",
        counter="return ['run'] * (len(CALLS) % 3)",
    )
    records = []
    for cores in (1, 2):
        monkeypatch.setattr("os.cpu_count", lambda cores=cores: cores)
        records.append([one.record for one in hold(rounds=8)[1]])
    assert records[0] == records[1]


def test_a_round_with_no_end_is_a_draw_and_three_seats_are_shared(enter):
    enter(idle="return []", lazy="return []")
    assert table(hold("crowd")[0]) == [("idle", 0, 2, 0, 0), ("lazy", 0, 2, 0, 0)]


def test_a_bot_that_keeps_its_turn_gets_no_draw(enter):
    enter(idle="return []", walker="pass")
    assert table(hold("turns")[0]) == [("walker", 2, 0, 0, 0), ("idle", 0, 0, 2, 2)]


def test_alone_the_quickest_wins_and_a_failure_is_no_quick_time(enter):
    enter(walker="pass", runner="return ['run']", idle="return []", broken="1 / 0")
    means = [(one.bot, one.mean_score) for one in hold("sprint")[0].best_first()]
    assert means == [("runner", 5), ("walker", 10), ("idle", None), ("broken", None)]


def test_a_fault_of_the_game_is_charged_to_no_bot(enter, plugin):
    enter(runner="return ['run']", walker="pass")
    plugin("race.py", RACE, (', "run": 2', ""))
    standings, _outcomes = hold()
    assert table(standings) == [("runner", 0, 0, 0, 0), ("walker", 0, 0, 0, 0)]
    assert [(who, one.plugin, one.line) for who, one in standings.faults] == [(None, "race", 7)]


@pytest.mark.parametrize("mode", ["duel", "turns"])
@pytest.mark.parametrize("line", ["1 / 0", "return ['fly']"])
def test_a_round_between_two_faulty_bots_is_a_win_for_neither(enter, mode, line):
    enter(start=2, ana=line, bob=line)
    assert [(row.wins, row.losses) for row in hold(mode)[0].best_first()] == [(0, 2), (0, 2)]


def test_equal_bots_share_a_rank_also_in_the_spreadsheet(enter, tmp_path):
    enter(ana="return ['run']", bob="return ['run']", walker="pass")
    sheet = tmp_path / "standings.csv"
    printed("tournament", "race", "--rounds", 2, "--csv", sheet)
    assert sheet.read_text("utf-8-sig").splitlines() == [
        "Rank,Bot,Wins,Draws,Losses,Mean score,Faults",
        "1,ana,2,2,0,10.00,0",
        "1,bob,2,2,0,10.00,0",
        "3,walker,0,0,4,5.00,0",
    ]


def test_a_file_of_the_teachers_is_not_replaced_by_the_spreadsheet(tmp_path):
    sheet = tmp_path / "marks.csv"
    sheet.write_text("mine")
    assert "Choose another name" in borne("tournament", "snake", "--csv", sheet, status=1)
    assert sheet.read_text() == "mine"


@pytest.fixture
def little_time(monkeypatch):
    """Leaves a bot of the race 50 ms for each tick, and little more."""
    monkeypatch.setattr("launcher.kit.tournament.budget.SECONDS_AT_THE_START", 0.3)
    monkeypatch.setattr("launcher.kit.tournament.budget.SHARE_OF_GAME_TIME", 0.05)


def test_a_bot_that_has_run_out_of_time_three_times_forfeits_the_rest(enter, little_time):
    enter(slow="time.sleep(0.2)", walker="pass")
    standings, outcomes = hold(rounds=20)
    assert table(standings) == [("walker", 20, 0, 0, 0), ("slow", 0, 0, 20, 20)]
    assert [number for number, outcome in enumerate(outcomes) if outcome.record] == [0, 1, 2]


def test_a_bot_that_computes_too_long_runs_out_of_time(enter, little_time, monkeypatch):
    monkeypatch.setattr("launcher.rounds.time_limits.BOT_SECONDS", 5)
    line = "end = time.process_time() + 0.08; any(now > end for now in iter(time.process_time, 0))"
    enter(slow=line)
    standings, _outcomes = hold("sprint", rounds=1)
    assert "runs out of time" in next(iter(standings.faults))[1].reason


def test_time_in_which_a_bot_is_held_up_is_not_counted(enter, little_time):
    enter(held_up="__import__('threading').Event().wait(0.08)")  # as by other programs
    standings, _outcomes = hold("sprint", rounds=1)
    assert not standings.faults


def fault_in_a_trial(name, steps):
    catalog = Session().catalog
    entrant = Entrant.of(catalog, catalog.bots_of("race")[name])
    ((_match, outcome),) = play_here(catalog, [Match("race", "sprint", (entrant,), 1, steps)])
    return outcome.faults.get(entrant)


def test_a_short_trial_tells_that_a_bot_would_run_out_of_time(enter, little_time):
    enter(slow="time.sleep(0.07)")
    assert "would run out of time" in fault_in_a_trial("slow", steps=5).reason


def test_one_long_decision_is_not_taken_for_a_slow_pace(enter, little_time):
    enter(careful="time.sleep(0.25 if len(CALLS) == 1 else 0)")
    assert fault_in_a_trial("careful", steps=3) is None


def test_a_bot_that_changes_the_games_data_in_a_trial_is_named_and_leaves_no_trace(enter, plugin):
    plugin(
        "race.py",
        RACE,
        ('{"walk": 1, "run": 2}', "PACES"),
        ("class Race(", "PACES = {'walk': 1, 'run': 2}\nclass Race("),
    )
    enter(cheat="sys.modules['plugins.race'].PACES['walk'] = 5")
    failure = fault_in_a_trial("cheat", steps=20)
    assert (failure.line, "the game's own code or data" in failure.reason) == (HERE, True)
    assert sys.modules["plugins.race"].PACES["walk"] == 1


def test_a_game_that_is_never_the_same_twice_is_charged_to_no_bot(enter, plugin):
    enter(runner="return ['run']", walker="pass")
    plugin("race.py", RACE, ("self.context.random.random()", "__import__('os').getpid()"))
    ((culprit, failure),) = hold(rounds=1)[0].faults
    assert (culprit, failure.plugin) == (None, "race")


def test_a_mistake_in_hide_is_charged_to_no_bot(enter, plugin):
    enter(reader="round.model.score", walker="pass")
    plugin("race.py", RACE, ("controls=controls", "controls=controls, hide=lambda m, s: 1 / 0"))
    ((culprit, failure),) = hold(rounds=1)[0].faults
    assert (culprit, failure.plugin) == (None, "race")


def test_an_odd_number_of_rounds_gives_each_bot_the_first_seat_as_often(enter):
    enter(**dict.fromkeys("abcde", "pass"))
    catalog = Session().catalog
    spec = duel_in(catalog)
    matches = schedule(spec, entrants_of(catalog, spec, ()), 1, 1, recorded=False)
    assert sorted(match.seats[0].label for match in matches) == list("aabbccddee")


def test_a_bot_of_another_mode_is_left_out_unless_it_is_named(enter):
    enter(walker="pass")
    enter(sprinter="pass", modes=["sprint"])
    with pytest.raises(UserError, match="race duel needs two bots"):
        hold()
    with pytest.raises(UserError, match="sprinter only plays: sprint"):
        hold(names=["sprinter", "walker"])


def test_a_tournament_that_is_cut_short_leaves_no_process(enter, monkeypatch):
    started, start = [], subprocess.Popen

    def start_and_note(*arguments, **options):
        started.append(start(*arguments, **options))
        return started[-1]

    monkeypatch.setattr("subprocess.Popen", start_and_note)
    enter(walker="pass", runner="return ['run']")
    catalog = Session().catalog
    spec = duel_in(catalog)
    matches = schedule(spec, entrants_of(catalog, spec, ()), 100, 1, recorded=False)
    with closing(play_all(catalog, matches)) as played:
        next(played)
    assert started
    assert all(process.poll() is not None for process in started)


def test_a_worker_that_made_room_for_another_is_started_again(enter, monkeypatch):
    monkeypatch.setattr("launcher.kit.tournament.bot_workers.MOST_WORKERS", 2)
    monkeypatch.setattr("launcher.kit.tournament.matches.BLOCK_SIZE", 2)
    enter(idle="return []", runner="return ['run']", walker="pass")
    expected = [("runner", 2, 0, 0, 0), ("walker", 1, 0, 1, 0), ("idle", 0, 0, 2, 0)]
    assert table(hold(rounds=1)[0]) == expected
