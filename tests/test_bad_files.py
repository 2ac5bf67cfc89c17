"""A wrong level, challenge or record gets a message, and is never a plugin's failure."""

import json
from random import Random

import pytest
from msgspec.structs import replace

from launcher import Session, UserError, attempt, replay, start
from launcher.contract.record import Challenge
from launcher.host.challenges import encoded
from launcher.kit.results import Results
from launcher.storage import folders
from launcher.storage.history.record_file import DEEPEST, read_challenge, read_record
from launcher.ui import events
from plugins.snake_modes import level_files
from plugins.tetris import puzzle_files
from tests.driver import Driver
from tests.test_records import places_in

JUNK = [None, True, 0, -1, 3, 2**63, 10**400, 1e308, "", "versus", "é\0\n{0}", "a" * 5000, [[]], {}]
TRIES = 25


def record_of(game, mode):
    """A few moves from each seat."""
    seats = (mode.players or game.players)[1]
    play = start(game.name, seed=1, mode=mode.name, players=["Zoé", "Léo"] if seats > 1 else [])
    play.resume()
    for number, action in enumerate(play.actions[:4]):
        play.press(action, number % len(play.seats))
        play.tick()
    return play.record()


def spoilt(data, random):
    """The same JSON, with junk in one place."""
    holder = whole = json.loads(data)
    *way, last = random.choice(list(places_in(whole))[1:])
    for key in way:
        holder = holder[key]
    holder[last] = random.choice(JUNK)
    return json.dumps(whole)


def test_junk_in_a_record_or_a_challenge_of_any_mode_is_played_or_refused(tmp_path):
    catalog, random, file = Session().catalog, Random(0), tmp_path / "file.json"
    refusals = 0
    for game in catalog.games.values():
        for mode in catalog.modes_of(game):
            record = record_of(game, mode)
            for data, play in [
                (record.encoded(), replay),
                (encoded(Challenge.of(record, "")), attempt),
            ]:
                for _try in range(TRIES):
                    file.write_text(spoilt(data, random))
                    try:
                        play(file).frame()
                    except UserError:
                        refusals += 1
    assert refusals > 10 * TRIES


@pytest.mark.parametrize(
    ("game", "mode", "reader"),
    [("snake", "worlds", level_files), ("tetris", "puzzles", puzzle_files)],
)
def test_a_mistyped_level_is_played_or_refused_by_its_name(tmp_path, game, mode, reader):
    random, file = Random(0), tmp_path / "mine.txt"
    texts = [one.read_text("utf-8") for one in sorted(reader.OURS.iterdir())]
    for _try in range(4 * TRIES):
        text = list(random.choice(texts))
        for _slip in range(random.randint(1, 3)):
            at = random.randrange(len(text))
            text[at : at + random.choice([0, 1, 1, 20])] = random.choice(
                ["", *"#*.X^<|-1aA:\n\t ²İ\0"]
            )
        file.write_text("".join(text), random.choice(["utf-8", "utf-16"]))
        level = reader.level_in(file, "mine")
        if level.problem:
            assert "mine.txt" in level.problem
        else:
            play = start(game, seed=1, mode=mode, setup=level.setup)
            play.resume()
            for action in random.choices(play.actions, k=8):
                play.press(action)
                play.tick(3)
            assert play.frame().shapes


@pytest.mark.parametrize(("reader", "limit"), [(level_files, 16 * 1024), (puzzle_files, 4 * 1024)])
def test_a_level_may_reach_its_limit_but_not_pass_it(tmp_path, reader, limit):
    file, data = tmp_path / "mine.txt", min(reader.OURS.iterdir()).read_bytes()
    file.write_bytes(data.ljust(limit))
    assert reader.level_in(file, "mine").problem == ""
    file.write_bytes(data.ljust(limit + 1))
    assert "too large" in reader.level_in(file, "mine").problem


@pytest.mark.parametrize(
    ("game", "mode"), [("pendu", "classic"), ("snake", "worlds"), ("tetris", "puzzles")]
)
def test_a_wrong_setup_is_the_challenges_fault(tmp_path, game, mode):
    challenge = replace(Challenge.of(start(game, mode=mode).record(), "Défi"), setup=7)
    with pytest.raises(UserError, match="This challenge cannot be played: .*setup"):
        Results(Session().catalog, challenge)
    (tmp_path / "defi.json").write_bytes(encoded(challenge))
    user = Driver()
    user.session.players.choose("Zoé")
    user.send(events.Drop(tmp_path / "defi.json"))
    user.click("play")
    assert "setup" in user.text
    assert "has failed" not in user.text


@pytest.mark.parametrize(("game", "mode"), [("snake", "worlds"), ("tetris", "puzzles")])
def test_a_level_has_its_limit_in_a_record_too(game, mode):
    record = start(game, mode=mode).record()
    with pytest.raises(UserError, match="setup.* KB"):
        replay(replace(record, setup=record.setup.ljust(16 * 1024 + 1)))


def test_the_setting_of_versus_is_refused_in_another_mode():
    record = start("tetris").record()
    record.game.settings["mode"] = "versus"
    with pytest.raises(UserError, match="only for the mode Versus"):
        replay(record)


def test_the_deepest_setup_can_be_exported_and_a_deeper_one_is_refused(tmp_path):
    file, setup = tmp_path / "deep.json", json.loads("[" * DEEPEST + "]" * DEEPEST)
    start("snake", setup=setup).record().save(file)
    user = Driver()
    user.send(events.Drop(file))
    user.click("export")
    assert read_record(next(folders.exports().iterdir())).setup == setup
    deeper = start("snake", setup=[setup]).record()
    for data, read in [
        (deeper.encoded(), read_record),
        (encoded(Challenge.of(deeper, "")), read_challenge),
        (deeper.encoded().replace(b"[[]]", b"[" * 10**5 + b"]" * 10**5), read_record),
    ]:
        file.write_bytes(data)
        with pytest.raises(UserError, match="deep.json .* over 200 deep"):
            read(file)


@pytest.mark.parametrize(
    ("reader", "old", "new"),
    [
        (level_files, "...", "…"),
        (level_files, ".*", "\xa0*"),
        (puzzle_files, "...", "…"),
        (puzzle_files, "t-spin 2", "t-spin\xa02"),
        (puzzle_files, "O T", "o, t"),
    ],
)
def test_a_level_may_come_from_a_word_processor(reader, old, new):
    world = "title: Mine\n......\n..>.*.\n......\n......\n......"
    puzzle = "goal: t-spin 2\npieces: O T\nXX...XXXXX\nXXX.XXXXXX"
    text = world if reader is level_files else puzzle
    assert old in text
    assert reader.read_plan(text.replace(old, new), "") == reader.read_plan(text, "")
