"""A state has one fingerprint, on this Python and on the sandbox's."""

import pytest

from launcher.kit.fingerprint import fingerprint
from launcher.kit.sandbox.sandbox import Sandbox
from launcher.web.packing.runtime import Runtime

PROBE = """
import collections, dataclasses, enum, fractions, logging, pathlib, queue, random
from launcher import start
from launcher.host.start import installed
from launcher.kit.fingerprint import fingerprint, state_of

@dataclasses.dataclass(frozen=True)
class Cell:
    x: int

class Corner(Cell, enum.Enum):
    FIRST = 1

def fingerprints():
    cells, shared = {(x, -x) for x in range(20)}, []
    values = [
        random.Random(1), cells, dict.fromkeys(cells, shared), {"a", "b", "é"}, Corner.FIRST,
        {Cell(1), Cell(2)}, queue.Queue(), logging.getLogger("game"), fractions.Fraction(1, 3),
        collections.OrderedDict(a=2**70), pathlib.Path.cwd(), int | str, 0.1,
    ]
    found = {f"value {number}": fingerprint(value) for number, value in enumerate(values)}
    catalog = installed()
    for game in catalog.games.values():
        for mode in catalog.modes_of(game):
            if not callable(mode.levels):
                round = start(game.name, mode=mode.name, seed=1)
                round.resume()
                for _tick in range(30):
                    round.tick()
                found[f"{game.name} {mode.name}"] = state_of(round)
    return found

def run(channel):
    channel.send(fingerprints())
"""


def run():
    """Stands for the function of that name in PROBE."""


run.__module__ = "probe"


def test_the_sandbox_gives_the_same_fingerprints_as_this_python():
    sandbox = Sandbox(Runtime())
    here = {"__name__": __name__}
    exec(PROBE, here)
    files = sandbox.bundled_plugins | {"/borne/probe.py": PROBE.encode()}
    with sandbox.start(run, files) as worker:
        assert worker.receive(dict[str, int]) == here["fingerprints"]()


class Piece:
    """Two pieces are alike, but are two keys."""


def test_the_order_of_a_dictionary_is_no_part_of_its_fingerprint():
    shared = []
    entries = [(Piece(), 1), (Piece(), 2), ("a", shared), ("b", shared)]
    assert fingerprint(dict(entries)) == fingerprint(dict(reversed(entries)))


@pytest.mark.parametrize("other", [{(1, 2): [4]}, {(2, 1): [3]}, {(1, 2): ["3"]}, {}])
def test_another_value_has_another_fingerprint(other):
    assert fingerprint({(1, 2): [3]}) != fingerprint(other)
