import json
import os
import shutil
from unittest.mock import patch

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from launcher import Session, UserError, start
from launcher.cli.replay import replay
from launcher.storage import folders
from tests.driver import ROOT, SAMPLES, borne

RECORD = json.loads((SAMPLES / "format-1.json").read_text("utf-8"))
NO_DISPLAY = {"DISPLAY": ""}


def test_the_sample_record_of_format_1_verifies_without_a_display(plugin):
    plugin()
    said = borne("replay", SAMPLES / "format-1.json", "--verify", env=os.environ | NO_DISPLAY)
    assert said == "Verified: Zoé scores 2 at catch.\n"


def test_the_sample_database_of_format_1_opens_whole(plugin, tmp_path):
    plugin()
    shutil.copy(SAMPLES / "format-1.sqlite3", folders.database())
    session = Session()
    history, roster = session.history, session.roster
    assert roster.names() == ["Zoé"] and roster.memory("catch", "zoé") == {"level": 3}
    assert [(entry.player, entry.score) for entry in history.top(1)] == [("Zoé", 2)]
    assert [entry.id for entry in history.saved("catch", "Zoé")] == [2]
    borne("export", 1, tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_text("utf-8")) == RECORD | {
        "format": 3,
        "chosen_seed": False,
        "mode": "",
        "level": "",
        "seats": [],
        "seat_settings": [],
    }
    assert "already exists" in borne("export", 2, tmp_path / "out.json", status=1)
    assert "Verified" in borne("replay", 2, "--verify")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (
            {"result": RECORD["result"] | {"score": 99}},
            "says 99 (ended), but playing it again gives 2",
        ),
        ({"game": RECORD["game"] | {"version": 7}}, "version 7"),
        ({"game": RECORD["game"] | {"name": "../../os"}}, "not installed"),
        ({"game": RECORD["game"] | {"settings": {"x": 1}}}, "no setting “x”"),
        ({"format": 4}, "newer version"),
        ({"ticks": 5_000_001}, "5000000 ticks"),
        ({"ticks": RECORD["ticks"] + 1}, "do not allow"),
        ({"inputs": RECORD["inputs"][::-1]}, "out of order"),
        ({"inputs": [["eval", 0, "x"]]}, "not a valid record"),
        ({"seed": "1"}, "not a valid record"),
        ("[" * 100_000, "not a valid record"),
        ('{"format": 1, "setup": ' + "[" * 100_000, "not a valid record"),
        ("", "not a valid record"),
        (" " * (2**24 + 1), "16 MB"),
    ],
    ids=range(14),
)
def test_an_altered_or_malformed_record_is_refused_in_one_line(plugin, tmp_path, change, words):
    plugin()
    (tmp_path / "r.json").write_text(
        change if isinstance(change, str) else json.dumps(RECORD | change)
    )
    said = borne("replay", tmp_path / "r.json", "--verify", status=1)
    assert words in said and said.count("\n") == 1


def test_a_name_in_a_record_cannot_command_the_terminal(plugin, tmp_path):
    plugin()
    (tmp_path / "r.json").write_text(json.dumps(RECORD | {"player": "\x1b[2J\n"}), "utf-16")
    assert "Verified: \\x1b[2J\\n scores" in borne("replay", tmp_path / "r.json", "--verify")


def test_a_record_makes_no_file_be_read_or_written(borne_home, tmp_path):
    play = start("pendu", setup={"word": "os"}, settings={"words": str(tmp_path / "secret.txt")})
    play.type("os")
    play.record().save(tmp_path / "r.json")
    assert "Verified" in borne("replay", tmp_path / "r.json", "--verify")
    assert not any(path.is_file() for path in folders.data().rglob("*"))


def places_in(value, place=()):
    yield place
    if isinstance(value, dict | list):
        for key in list(value if isinstance(value, dict) else range(len(value)))[:9]:
            yield from places_in(value[key], (*place, key))


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


@pytest.mark.parametrize(
    "file",
    sorted((ROOT / "plugins").glob("*/tests/*.json")),
    ids=lambda file: f"{file.parts[-3]}-{file.stem}",
)
@settings(
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(data=st.data())
def test_any_value_anywhere_in_a_record_is_verified_or_refused(tmp_path, file, data):
    holder = record = json.loads(file.read_text("utf-8"))
    *way, last = data.draw(st.sampled_from(list(places_in(record))[1:]))
    for key in way:
        holder = holder[key]
    holder[last] = data.draw(JUNK)
    (tmp_path / "r.json").write_text(json.dumps(record))
    with patch(
        "launcher.cli.isolation.open_sandbox", side_effect=UserError("It is too slow here.")
    ):
        done = CliRunner().invoke(replay, [str(tmp_path / "r.json"), "--verify"], obj=Session())
    outcomes = ("Verified", "This record cannot be played")
    assert isinstance(done.exception, UserError) or done.output.startswith(outcomes)
