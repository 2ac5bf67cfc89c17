"""A copy of a round is independent, however its rules keep their functions."""

import random
import sys
import threading
from collections import OrderedDict, defaultdict
from dataclasses import dataclass
from functools import cache, partial, wraps
from types import SimpleNamespace

import pytest

from launcher import Extension, Game, Model, hookimpl, start


@dataclass(slots=True, frozen=True)
class Card:
    effect: object


class Hand(list):
    pass


def by_default_argument(owner):
    return lambda item, items=owner.items: items.append(item)


def by_keyword_default(owner):
    return lambda item, *, items=owner.items: items.append(item)


def by_attribute(owner):
    def add(item):
        add.items.append(item)

    add.items = owner.items
    return add


def by_decorated_method(owner):
    @wraps(owner.add)
    def add(item):
        owner.add(item)

    return add


def by_recursion(owner):
    @cache
    def add(item, depth=2):
        return add(item, depth - 1) if depth else owner.add(item)

    return add


def inside(wrap, unwrap):
    """A lambda that lies in a container."""

    def make(owner):
        owner.container = wrap(lambda item: owner.add(item))
        return lambda item: unwrap(owner.container)(item)

    return make


def by_method_of_a_dictionary(owner):
    owner.items = {}
    return owner.items.setdefault


def by_special_method(owner):
    owner.items = {}
    return partial(lambda put, item: put(item, 1), owner.items.__setitem__)


# Each gives a function that adds an item to its owner's items.
ADDERS = {
    "lambda": lambda owner: lambda item: owner.add(item),
    "default argument": by_default_argument,
    "keyword default": by_keyword_default,
    "function's attribute": by_attribute,
    "decorated method": by_decorated_method,
    "cached recursion": by_recursion,
    "method": lambda owner: owner.add,
    "cached method": lambda owner: cache(owner.add),
    "method of a list": lambda owner: owner.items.append,
    "method of a dictionary": by_method_of_a_dictionary,
    "special method": by_special_method,
    "partial of a method": lambda owner: partial(owner.items.insert, 0),
    "partial with an argument": lambda owner: partial(list.append, owner.items),
    "partial of a lambda": lambda owner: partial(lambda _unused, item: owner.add(item), 0),
    "defaultdict": inside(lambda add: defaultdict(lambda: add), lambda found: found[0]),
    "OrderedDict": inside(lambda add: OrderedDict(a=add), lambda found: found["a"]),
    "slots": inside(Card, lambda card: card.effect),
    "namespace": inside(lambda add: SimpleNamespace(a=add), lambda found: found.a),
    "list's subclass": inside(lambda add: Hand([add]), lambda hand: hand[0]),
    "set": inside(lambda add: {add}, lambda found: next(iter(found))),
}


def rules_with(make_adder):
    class Rules(Model):
        def __init__(self, context):
            super().__init__(context)
            self.items = []
            self.adder = make_adder(self)

        def add(self, item):
            self.items.append(item)

        def press(self, action):
            self.adder(action)

    return Rules


def game_with(model, **options):
    return Game("bag", "Bag", model, lambda _game, _canvas: None, **options)


CONTROLS = {"a": ["A"], "b": ["B"]}


@pytest.mark.parametrize("kind", ADDERS)
def test_a_move_on_a_copy_changes_the_copys_model_alone(kind):
    play = start(game_with(rules_with(ADDERS[kind]), controls=CONTROLS))
    twin = play.copy()
    third = twin.copy()
    twin.press("a")
    third.press("b")
    assert [list(round.model.items) for round in (play, twin, third)] == [[], ["a"], ["b"]]


@pytest.mark.parametrize("kind", ADDERS)
def test_a_move_on_a_copy_changes_the_copys_extension_alone(kind):
    extension = Extension("more", "More", "bag", rules_with(ADDERS[kind]), controls=CONTROLS)
    play = start(game_with(Model), extensions=[extension])
    twin = play.copy()
    twin.press("a")
    assert [list(round.extensions["more"].items) for round in (play, twin)] == [[], ["a"]]


def test_functions_that_share_a_variable_share_its_copy():
    def model(context):
        game, count, last = Model(context), 0, 0

        def add():
            nonlocal count, last
            count = last = count + 1

        game.add, game.count = add, lambda: count
        del last  # a variable may have no value when it is copied
        return game

    play = start(game_with(model))
    twin = play.copy()
    twin.model.add()
    assert (play.model.count(), twin.model.count()) == (0, 1)


@pytest.mark.parametrize("kind", [dict, OrderedDict])
@pytest.mark.parametrize(("part", "expected"), [("keys", "a"), ("values", 1), ("items", ("a", 1))])
def test_a_view_of_a_dictionary_shows_the_copys_own(kind, part, expected):
    play = start(game_with(Model))
    play.model.stock = kind()
    view = getattr(play.model.stock, part)()
    play.model.listed = lambda: list(view)
    twin = play.copy()
    twin.model.stock["a"] = 1
    assert (play.model.listed(), twin.model.listed()) == ([], [expected])


@pytest.mark.parametrize("kept", [(number for number in range(3)), threading.Lock()])
def test_what_a_function_holds_and_cannot_be_copied_is_shared(kept):
    play = start(game_with(Model))
    things = [kept]
    play.model.things = lambda default=kept: (things, default)
    copied_things, copied_default = play.copy().model.things()
    assert copied_things is not things
    assert copied_things[0] is kept
    assert copied_default is kept


def test_an_attribute_that_cannot_be_copied_is_an_error():
    play = start(game_with(rules_with(ADDERS["lambda"])))
    play.model.waves = (number for number in range(3))
    with pytest.raises(TypeError, match="generator"):
        play.copy()


def test_a_kept_method_of_the_random_stream_draws_from_the_copys_own():
    play = start(game_with(Model))
    play.model.roll = play.context.random.random
    twin = play.copy()
    assert twin.model.roll() == play.model.roll()


def multiplier(factor):
    return lambda number: factor * number


DOUBLE = multiplier(2)


def with_a_memo(number, memo={}):  # noqa: B006
    return memo.setdefault(number, number)


@pytest.mark.parametrize("shared", [DOUBLE, with_a_memo, len, random, sys.__stdout__.write, Card])
def test_what_belongs_to_a_module_is_the_same_in_a_copy(shared):
    play = start(game_with(Model))
    play.model.kept = shared
    assert play.copy().model.kept is shared


class Counting:
    count = 0

    @hookimpl
    def snake_ticked(self, game=None):
        self.count += game is not None


def test_a_hook_that_a_model_keeps_calls_the_copys_extensions():
    play = start("snake", extensions=[Extension("counting", "Counting", "snake", Counting)])
    play.model.ticked = play.context.hook.snake_ticked
    twin = play.copy()
    twin.model.ticked(game=twin.model)
    assert [round.extensions["counting"].count for round in (play, twin)] == [0, 1]
