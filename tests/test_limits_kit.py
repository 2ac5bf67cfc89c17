"""A worker's message and a challenge's result, at their limits and under a memory cap."""

from tests.memory_cap import capped

MESSAGE = """
from launcher.loading.worker import LONGEST_LINE, Worker, WorkerEnded
from tests.test_limits_kit import send_a_line
for size in (LONGEST_LINE + 1, LONGEST_LINE):
    with Worker(send_a_line) as worker:
        worker.send(size)
        try:
            print(len(worker.receive(str)) + len('""\\n') == size)
        except WorkerEnded:
            print("ended")
"""
MARKING = """
import sys
from pathlib import Path
from msgspec.structs import replace
from launcher import Session, start
from launcher.cli.isolation import new_verifier
from launcher.contract.record import Challenge
from launcher.kit.hand_ins.collected import Collected
from launcher.kit.results import MOST_STEPS, MOST_TAGS, Results

catalog = Session().catalog
play = start(catalog.game("timer"))
results = Results(catalog, Challenge.of(play.record(), "Défi"))
"""
RESULT = """
play.tick(MOST_STEPS)
for ticks in (MOST_STEPS + 1, MOST_STEPS):
    replace(play.record(), ticks=ticks).save(file := Path(sys.argv[1], f"{ticks}.json"))
    results.add(Collected(file, file), new_verifier(catalog, None))
print(*(refused.reason for refused in results.refused), sep="\\n")
print(*(result.score for result in results.verified()))
"""
PASTED = """
for tags in (MOST_TAGS, MOST_TAGS + 1, 3_000_000):
    (file := Path(sys.argv[1], "text.html")).write_bytes(b"<br>" * tags + play.record().encoded())
    results.add(Collected(file, file), new_verifier(catalog, None))
print(*(refused.reason.rpartition(": ")[2] for refused in results.refused), sep="\\n")
"""
TIMER = """
from launcher import Game, Model, hookimpl

class Timer(Model):
    ticks_per_second = 60
    def tick(self):
        self.score += 1
        if self.score == 500_000:
            self.end()

@hookimpl
def borne_games():
    return [Game("timer", "Timer", Timer, lambda game, canvas: None)]
"""


def send_a_line(channel):
    channel.send("a" * (channel.receive(int) - len('""\n')))


def test_a_message_past_the_limit_ends_its_worker_and_one_at_the_limit_is_read():
    assert capped(MESSAGE, megabytes=400).split() == ["ended", "True"]


def test_a_result_past_the_limit_is_refused_and_one_at_the_limit_is_marked(plugin, tmp_path):
    plugin("timer.py", TIMER)
    refusal, score = capped(MARKING + RESULT, tmp_path).splitlines()
    assert "over 500000 ticks and inputs" in refusal
    assert score == "500000"


def test_a_web_page_with_too_many_tags_is_not_parsed_for_a_result(plugin, tmp_path):
    plugin("timer.py", TIMER)
    read, *refused = capped(MARKING + PASTED, tmp_path).splitlines()
    assert read == "The round is not finished."
    assert refused == ["it is another kind of file."] * 2
