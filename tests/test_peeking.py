"""A bot learns no secret from what it is given, and its copies draw other lots."""

import gc
import runpy
from random import Random
from types import FunctionType, ModuleType

import pytest
from msgspec.structs import replace

from launcher import Bot, Extension, Game, Mode, Model, Session, hookimpl, replay, start
from launcher.loading.blame import blame
from launcher.loading.catalog import Plugin
from tests.driver import ROOT

WORDS = {"word": "jazzy", "clue": "swinging", "following": [["whisky", "a dram"], ["fjord", ""]]}
SECRETS = ["jazzy", "swinging", "whisky", "a dram", "fjord"]


def game_named(name):
    if name == "minesweeper":
        return runpy.run_path(str(ROOT / "examples" / "minesweeper.py"))["borne_games"]()[0]
    return Session().catalog.game(name)


def bot_of(game, play):
    return Bot("spy", "Spy", getattr(game, "name", game), play)


def looked_at(game, look, others=(), before=lambda play: None, **options):
    """Give a round, and what `look(round, seat)` has found in the last seat's first decision."""
    found = []

    def decide(round, seat):
        found.append(look(round, seat))
        return []

    play = start(game, players=[*others, bot_of(game, decide)], **{"seed": 7} | options)
    play.resume()
    before(play)
    play.tick()
    return play, found[0]


def reachable_from(root):
    """List every object that attributes, items and closures lead to, without modules' own."""
    found, waiting = {}, [root]
    while waiting:
        value = waiting.pop()
        if id(value) in found or isinstance(value, type | ModuleType):
            continue
        found[id(value)] = value
        if isinstance(value, FunctionType):
            waiting += [value.__closure__, vars(value)]
        else:
            waiting += gc.get_referents(value)
    return list(found.values())


def everything(round, seat):
    return reachable_from([round.record(), round.copy(), round, seat])


def secrets_in(values):
    texts = [str(value) for value in values if isinstance(value, str | bytes)]
    return [secret for secret in SECRETS if any(secret in text for text in texts)]


# The bots that peek. Each wins as long as its game has no `hide`.


def read_the_word(round, seat):
    game = round.model
    return [next(f"letter {letter}" for letter in game.word if letter not in game.found)]


def try_each_letter_on_a_copy(round, seat):
    def is_right(letter):
        trial = round.copy()
        trial.press(f"letter {letter}")
        return letter not in round.model.found and letter in trial.model.found

    return [f"letter {next(filter(is_right, round.model.keyboard))}"]


def read_the_mines(round, seat):
    game = round.model
    known = [*game.mines, *game.opened]
    x, y = next((x, y) for x in range(12) for y in range(8) if (x, y) not in known)
    return [f"open {x} {y}"]


@pytest.mark.parametrize(
    ("name", "peek", "setup"),
    [
        ("pendu", read_the_word, {"word": "crocodile"}),
        ("pendu", try_each_letter_on_a_copy, {"word": "crocodile"}),
        ("minesweeper", read_the_mines, None),
    ],
)
@pytest.mark.parametrize(("hides", "wins"), [(False, 3), (True, 0)])
def test_a_bot_that_peeks_wins_only_without_hide(name, peek, setup, hides, wins):
    game = game_named(name) if hides else replace(game_named(name), hide=None)
    plays = [start(game, seed=seed, setup=setup, players=[bot_of(game, peek)]) for seed in range(3)]
    for play in plays:
        play.tick(100)
    assert sum(play.model.won for play in plays) == wins


# Pendu


class Watcher:
    @hookimpl
    def pendu_started(self, game):
        self.game = game


@pytest.mark.parametrize("mode", ["classic", "streak", "lesson"])
def test_no_route_leads_to_a_word_or_a_clue(mode):
    watcher = Extension("watcher", "Watcher", "pendu", Watcher)
    play, seen = looked_at("pendu", everything, mode=mode, setup=WORDS, extensions=[watcher])
    assert secrets_in(reachable_from(play)) == SECRETS
    assert secrets_in(seen) == []


def test_the_report_of_prepare_does_not_name_the_word():
    play, report = looked_at("pendu", lambda round, seat: round.spec.report)
    assert play.model.word in play.spec.report[0]
    assert report == ()


def test_the_seed_that_a_bot_reads_starts_another_round():
    play, seed = looked_at("pendu", lambda round, seat: round.seed)
    assert start("pendu", seed=play.seed).model.word == play.model.word
    assert start("pendu", seed=seed).model.word != play.model.word


@pytest.mark.parametrize("moves", [[], ["ready", "letter z"]])
def test_no_route_leads_to_the_word_that_a_duels_writer_has_typed(moves):
    def write(play):
        for action in [*(f"letter {letter}" for letter in "jazzy"), "confirm"]:
            play.press(action)
        for action in moves:
            play.press(action, seat=1)

    def look(round, seat):
        return everything(round, seat), round.inputs, round.seats[0].held, round.frame().shapes

    play, (seen, inputs, held, shapes) = looked_at("pendu", look, ["Zoé"], write, mode="duel")
    assert secrets_in(seen) == []
    assert (inputs, held) == ([], set())
    assert shapes == play.frame().shapes


@pytest.mark.parametrize("word", ["cœur d'été", "собака", "jazzy"])
@pytest.mark.parametrize("mode", ["classic", "streak", "lesson"])
def test_a_hidden_word_looks_the_same_and_can_be_played_to_the_end(mode, word):
    def guess(play):
        play.type("eoxа")

    setup = WORDS | {"word": word}
    play, twin = looked_at(
        "pendu", lambda round, _: round.copy(), (), guess, mode=mode, setup=setup
    )
    assert twin.frame().shapes == play.frame().shapes
    for _card in twin.model.cards:
        for letter in twin.model.word:
            twin.type(letter)
        twin.press("next" if mode != "classic" else "hint")
    assert twin.model.won


def test_two_words_with_the_same_board_are_hidden_alike():
    def word(round, seat):
        return round.model.word

    shown = {looked_at("pendu", word, setup={"word": true})[1] for true in ("papa", "lion")}
    assert len(shown) == 1


# Tetris


def coming_pieces(round, seat=0):
    """Drop pieces on a copy, whose grid is emptied each time, and list them."""
    trial, kinds = round.copy(), []
    field = trial.model.field_of(seat)
    for _piece in range(20):
        kinds.append(field.kind)
        trial.press("hard_drop", seat)
        field.grille = field.new_field()
    return kinds


@pytest.mark.parametrize(("rules", "shown"), [("modern", 6), ("classic", 2)])
def test_a_bots_copy_has_the_pieces_of_the_preview_and_then_others(rules, shown):
    play, kinds = looked_at("tetris", coming_pieces, settings={"rules": rules})
    assert kinds[:shown] == coming_pieces(play)[:shown]
    assert kinds != coming_pieces(play)


def test_a_bot_knows_what_is_left_in_the_bag_but_not_its_order():
    def drop_two(play):
        play.press("hard_drop")
        play.press("hard_drop")

    play, bag = looked_at("tetris", lambda round, seat: round.model.bag, (), drop_two)
    assert sorted(bag) == sorted(play.model.bag)
    assert bag != play.model.bag


def test_a_puzzles_pieces_are_hidden_beyond_the_preview():
    def lengthen(play):
        play.model.queue.extend("I" * 20)
        play.model.plan = play.model.plan._replace(pieces=play.model.plan.pieces + "I" * 20)

    play, seen = looked_at("tetris", everything, (), lengthen, mode="puzzles", level=1)
    assert play.model.plan.pieces not in [value for value in seen if isinstance(value, str)]


def test_no_stream_that_a_bot_reaches_in_versus_is_a_true_one():
    def states(values):
        return {value.getstate() for value in values if isinstance(value, Random)}

    play, seen = looked_at("tetris", everything, ["Zoé"], mode="versus")
    assert states(seen)
    assert states(seen).isdisjoint(states(reachable_from(play.model)))


def test_a_hidden_versus_can_be_played_to_the_end():
    _play, twin = looked_at("tetris", lambda round, seat: round.copy(), ["Zoé"], mode="versus")
    for _tick in range(1000):
        twin.press("hard_drop")
        twin.tick()
    assert twin.frame().shapes
    assert twin.winners == [1]


# Any game


class Dice(Model):
    def __init__(self, context):
        super().__init__(context)
        self.rolls, self.secret = [], "true"

    def press(self, action):
        self.rolls.append(self.context.random.random())


def dice(hide=None, **options):
    return Game("dice", "Dice", Dice, lambda *_: None, controls={"r": ["R"]}, hide=hide, **options)


def overwrite(model, seat):
    model.secret = "hidden"


def next_roll(round, seat=0):
    trial = round.copy()
    trial.press("r")
    return trial.model.rolls[-1]


@pytest.mark.parametrize("hide", [None, overwrite])
def test_a_bots_copy_draws_other_lots_and_the_same_at_each_run(hide):
    play, roll = looked_at(dice(hide), next_roll)
    assert roll != next_roll(play)
    assert roll == looked_at(dice(hide), next_roll)[1]


@pytest.mark.parametrize("hide", [None, overwrite])
def test_a_copy_of_a_bots_copy_is_exact(hide):
    _play, twin = looked_at(dice(hide), lambda round, seat: round.copy())
    foreseen = next_roll(twin)
    twin.press("r")
    assert twin.model.rolls == [foreseen]


@pytest.mark.parametrize("hide", [None, overwrite])
def test_a_bot_that_looks_ahead_leaves_the_real_lots_alone(hide):
    game = dice(hide)
    play = start(game, players=[bot_of(game, lambda round, seat: next_roll(round) and ["r"])])
    play.tick(3)
    assert replay(play.record(), game).model.rolls == play.model.rolls


def test_a_bots_own_stream_comes_from_the_seed_that_it_is_shown():
    def first_lot(game, seed):
        seen = []

        class Spy:
            def __init__(self, context):
                self.lot = context.random.random()

            def play(self, round, seat):
                seen.extend([self.lot, round.seed])

        start(game, seed=seed, players=[bot_of(game, Spy)]).tick()
        return seen

    lot, shown_seed = first_lot(dice(overwrite), 7)
    assert lot != first_lot(dice(), 7)[0]
    assert lot == first_lot(dice(), shown_seed)[0]


def test_without_hide_a_bot_is_given_the_round_itself():
    play, round = looked_at(dice(), lambda round, seat: round)
    assert round is play


def test_no_copy_is_made_for_a_bot_that_only_reads_the_ticks():
    calls = []
    looked_at(dice(lambda model, seat: calls.append(seat)), lambda round, seat: round.ticks)
    assert calls == []


def test_a_bots_seat_is_that_of_its_copy():
    assert looked_at(dice(overwrite), lambda round, seat: round.seats[0] is seat)[1]


def test_a_modes_hide_replaces_the_games():
    mode = Mode("blind", "Blind", "dice", hide=overwrite)
    play, secret = looked_at(dice(lambda *_: 1 / 0), lambda round, _: round.model.secret, mode=mode)
    assert (play.model.secret, secret) == ("true", "hidden")


def keep_the_size(model, seat):
    del model.context.setup["code"]


@pytest.mark.parametrize(("hide", "shown"), [(overwrite, None), (keep_the_size, {"size": 4})])
def test_the_setup_is_removed_unless_hide_has_changed_it(hide, shown):
    setup = {"size": 4, "code": 1234}
    assert looked_at(dice(hide), lambda round, _: round.context.setup, setup=setup)[1] == shown


def test_a_bot_does_not_see_where_another_seat_has_pointed():
    def look(round, seat):
        return round.seats[0].mouse.x, round.context.mouse.x

    game = dice(overwrite, mouse=True, players=(2, 2))
    assert looked_at(game, look, ["Zoé"], lambda play: play.pointer(5, 5))[1] == (320, 320)


def test_a_bot_that_presses_on_a_hidden_round_is_told_that_it_changes_nothing():
    with pytest.raises(Exception, match="A bot changes nothing"):
        looked_at(dice(overwrite), lambda round, seat: round.press("r"))


def add_a_generator(play):
    play.model.waves = (number for number in range(3))


@pytest.mark.parametrize(
    ("hide", "before", "words"),
    [
        (lambda model, seat: Dice(model.context), id, "return nothing"),
        (overwrite, add_a_generator, "can be copied"),
    ],
)
def test_a_hide_that_cannot_work_is_explained(hide, before, words):
    with pytest.raises(Exception, match=words):
        looked_at(dice(hide), lambda round, seat: round.model, (), before)


@pytest.mark.parametrize("on_error", ["raise", "return []"])
def test_a_mistake_in_hide_is_the_games_even_if_the_bot_catches_it(tmp_path, on_error):
    sources = {
        "spy": f"def f(round, seat):\n try: round.model\n except Exception: {on_error}",
        "dice": "def f(model, seat):\n model.misspelt",
    }
    functions, suspects = {}, []
    for name, source in sources.items():
        path = tmp_path / f"{name}.py"
        path.write_text(source)
        functions[name] = runpy.run_path(str(path))["f"]
        suspects.append(Plugin(name, "user", name, path))
    play = start(dice(functions["dice"]), players=[bot_of("dice", functions["spy"])])
    with pytest.raises(AttributeError) as caught:
        play.tick()
    failure = blame(caught.value, suspects)
    assert (failure.file, failure.line) == (str(tmp_path / "dice.py"), 2)


DECLARED = """
from launcher import Game, Mode, Model, hookimpl

@hookimpl
def borne_games():
    return [Game("dice", "Dice", Model, lambda model, canvas: None, hide={of_game})]

@hookimpl
def borne_modes():
    return [Mode("blind", "Blind", "dice", hide={of_mode})]
"""


@pytest.mark.parametrize("owner", ["of_game", "of_mode"])
@pytest.mark.parametrize(
    ("hide", "words"),
    [("lambda model: None", "take (model, seat)"), ("['word']", "hide= is wrong")],
)
def test_a_wrong_hide_is_refused_at_loading(plugin, owner, hide, words):
    plugin("dice.py", DECLARED.format(**{"of_game": None, "of_mode": None, owner: hide}))
    assert words in Session().catalog.failures[0].reason
