"""A visitor's messages, at the limits of their size, nesting and rate, under a memory cap."""

import pytest

from launcher.room.connection import BURST_SECONDS, MESSAGES_A_SECOND
from launcher.room.messages import LONGEST_MESSAGE
from tests.memory_cap import capped

BURST = MESSAGES_A_SECOND * BURST_SECONDS
# Each case is a new visitor of one server, who sends a text so many times, then a command.
# It prints how many of the texts have reached the room, and whether the visitor is still in.
SEND = """
    import sys
    from contextlib import suppress
    from types import SimpleNamespace
    from websockets.exceptions import ConnectionClosed
    from launcher.room import connection
    from launcher.room.messages import Command, Gone
    from tests.caller import EmptyRoom

    connection.time = SimpleNamespace(monotonic=lambda: 0)  # so that all is sent "at once"
    with EmptyRoom() as room:
        for case in sys.argv[1:]:
            text, times = eval(case)
            caller, _connection = room.join()
            with suppress(ConnectionClosed):
                for _time in range(times):
                    caller.socket.send(text)
                caller.send("Command", name="last")
            count = 0
            while not isinstance(message := room.next_event()[1], Command | Gone):
                count += 1
            print(count, "out" if isinstance(message, Gone) else "in")
            if isinstance(message, Command):
                caller.close()
                room.wait_for(Gone)
"""
GOOD = """'["FocusLost",{}]'"""
DEEPEST = (LONGEST_MESSAGE - 20) // 2
CASES = {
    "the longest": (f"{GOOD}.ljust({LONGEST_MESSAGE}), 1", "1 in"),
    "one byte more": (f"{GOOD}.ljust({LONGEST_MESSAGE + 1}), 1", "0 out"),
    "small only while it is compressed": (f"{GOOD}.ljust(20_000_000), 1", "0 out"),
    "one level more": ("""'["KeyUp",{"names":[["A"]]}]', 1""", "0 out"),
    "as deep as fits": (f"""'["KeyUp",' + "[" * {DEEPEST} + "]" * {DEEPEST} + "]", 1""", "0 out"),
    "a whole burst": (f"{GOOD}, {BURST - 1}", f"{BURST - 1} in"),
    "one message more": (f"{GOOD}, {BURST}", f"{BURST} out"),
}


@pytest.fixture(scope="module")
def outcomes():
    lines = capped(SEND, *(case for case, _outcome in CASES.values())).splitlines()
    return dict(zip(CASES, lines, strict=True))


@pytest.mark.parametrize("name", CASES)
def test_a_message_is_taken_up_to_the_limit_and_its_sender_is_cut_off_above_it(outcomes, name):
    assert outcomes[name] == CASES[name][1]
