"""The reader of visitors' messages gives a sound message or BadMessage, whatever it is fed."""

import json
import random
from typing import get_args

import msgspec
import pytest

from launcher.room import messages
from launcher.room.messages import BadMessage, read

GOOD = {
    "Hello": {"name": "Inès 🎲", "code": "bcd fgh", "token": ""},
    "Screen": {"width": 390, "height": 700.5, "touch": True},
    "Command": {"name": "pause"},
    "KeyDown": {"names": ["&", "1"]},
    "KeyUp": {"names": ["Left"]},
    "Typing": {"text": "é"},
    "MouseMove": {"x": -3, "y": 4.5},
    "MouseDown": {"x": 1, "y": 2, "button": "left"},
    "MouseUp": {"button": "right"},
    "Aim": {"x": 1, "y": -0.5, "pad": "Pad1"},
    "MouseLeave": {},
    "Scroll": {"direction": 1},
    "FocusLost": {},
}
# As JSON, or what looks like it. No field takes any of them.
NEVER_VALID = [
    *["NaN", "Infinity", "-Infinity", "1e999", "-1e308", "9" * 400, "null", "{}", "[]", "[[]]"],
    *['"\\ud800"', '"a\\udc00b"', '"\ud800"', '["\\ud800"]', json.dumps("a" * 201), '[""]'],
    *["[" * 950 + "]" * 950, '{"a":' * 300 + "1" + "}" * 300, json.dumps(["a"] * 5)],
]


def text_of(kind, fields):
    return json.dumps([kind, fields], ensure_ascii=False)


@pytest.mark.parametrize("kind", GOOD)
def test_what_a_page_sends_is_read_whole(kind):
    message = read(text_of(kind, GOOD[kind]))
    assert type(message).__name__ == kind
    assert GOOD[kind].items() <= json.loads(msgspec.json.encode(message)).items()


def test_every_kind_of_message_is_fuzzed():
    assert {kind.__name__ for kind in get_args(messages.FromVisitor)} == set(GOOD)


def test_no_field_takes_a_wild_number_a_broken_text_or_nesting():
    for kind, fields in GOOD.items():
        for field in fields:
            for value in NEVER_VALID:
                with pytest.raises(BadMessage):
                    read(text_of(kind, fields | {field: "?"}).replace('"?"', value))


@pytest.mark.parametrize("kind", ["Quit", "Drop", "Paste", "Gone", "Press", "__class__", ""])
def test_a_visitor_cannot_send_the_windows_other_events(kind):
    with pytest.raises(BadMessage):
        read(text_of(kind, {}))


def test_damaged_messages_are_refused_or_sound():
    chance = random.Random(1)
    pieces = [*NEVER_VALID, *'[]{}",:\\-e.09 \0\ufeff', "[" * 1900, "\\u0000", "true", ""]
    accepted = 0
    for _ in range(20_000):
        text = text_of(*chance.choice(list(GOOD.items())))
        for _change in range(chance.randint(1, 3)):
            start = chance.randrange(len(text) + 1)
            text = text[:start] + chance.choice(pieces) + text[start + chance.randrange(4) :]
        try:
            message = read(chance.randbytes(20) if chance.random() < 0.02 else text)
        except BadMessage:
            continue
        accepted += 1
        # Encoding fails on a lone surrogate, and turns NaN and infinity into null.
        again = msgspec.json.encode([type(message).__name__, message]).decode()
        assert read(again) == message
    assert accepted > 100
