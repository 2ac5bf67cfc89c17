"""Rectangles, vectors, actors, animations and the clock give what the real ones give."""

import itertools
from random import Random
from types import SimpleNamespace

import pytest

from .. import current
from ..built_ins.animation import TWEENS, Animations
from ..built_ins.clock import Clock
from ..built_ins.rect import Rect, turned_size
from ..built_ins.vector import Vector2
from ..built_ins.zrect import MEASURES, NUMBERS, PAIRS, POINTS, ZRect
from ..drawing.actor import Actor

pygame = pytest.importorskip("pygame")
real_actor = pytest.importorskip("pgzero.actor")
real_animation = pytest.importorskip("pgzero.animation")
real_clock = pytest.importorskip("pgzero.clock")
real_rect = pytest.importorskip("pgzero.rect")

CASES = 300
FRAME = 1 / 60
RECTS = pytest.mark.parametrize(
    ("ours", "real"), [(Rect, pygame.Rect), (ZRect, real_rect.ZRect)], ids=["Rect", "ZRect"]
)


@pytest.fixture
def random():
    return Random(1)


def number(random, least=-12):
    """Draw a small number, in quarters, so that edges often meet and halves are often rounded."""
    return random.choice([random.randint(least, 12), random.randint(least * 4, 48) / 4])


def pair(random):
    return number(random), number(random)


def edges(random, least=1):
    return *pair(random), number(random, least), number(random, least)


def plain(value):
    """Turn rectangles and vectors into lists of numbers."""
    return list(value) if hasattr(value, "__iter__") else value


@RECTS
def test_a_rectangle_is_read_and_moved_by_its_attributes(random, ours, real):
    for _ in range(CASES):
        start = edges(random, least=-12)
        rect, expected = ours(start), real(start)
        name = random.choice(NUMBERS + PAIRS)
        value = pair(random) if name in PAIRS else number(random)
        setattr(rect, name, value)
        setattr(expected, name, value)
        for read in NUMBERS + PAIRS:
            assert getattr(rect, read) == getattr(expected, read), (start, name, value, read)


def several(random):
    return ([edges(random) for _ in range(4)],)


RECT_METHODS = {
    **dict.fromkeys(["move", "move_ip", "inflate", "inflate_ip", "collidepoint"], pair),
    **dict.fromkeys(["clamp", "clamp_ip", "clip", "union", "union_ip", "fit"], edges),
    **dict.fromkeys(["contains", "colliderect", "__eq__"], lambda random: (edges(random),)),
    **dict.fromkeys(["unionall", "unionall_ip", "collidelist", "collidelistall"], several),
    **dict.fromkeys(["copy", "normalize", "__bool__", "__repr__"], lambda random: ()),
    "collidedictall": lambda random: ({edges(random): edges(random) for _ in range(4)},),
}


@RECTS
def test_a_rectangle_has_the_same_methods(random, ours, real):
    assert {name for name in dir(real) if name[0] != "_"} <= set(dir(ours(0, 0, 1, 1)))
    for name, make_arguments in RECT_METHODS.items():
        for _ in range(CASES):
            start = edges(random, least=-12 if name in ("normalize", "colliderect") else 1)
            arguments = make_arguments(random)
            rect, expected = ours(start), real(start)
            result = plain(getattr(rect, name)(*arguments))
            assert result == plain(getattr(expected, name)(*arguments)), (name, start, arguments)
            assert list(rect) == list(expected), (name, start, arguments)


def test_a_rect_is_scaled_around_its_centre(random):
    for _ in range(CASES):
        start, factors = edges(random), (number(random, 1) / 4, number(random, 1) / 4)
        scaled, expected = Rect(start).scale_by(*factors), pygame.Rect(start).scale_by(*factors)
        assert list(scaled) == list(expected), (start, factors)


def test_a_line_is_clipped_to_within_a_pixel(random):
    box = (-5, -5, 10, 10)
    for _ in range(CASES):
        line = (random.randint(-4, 3), random.randint(-4, 3)), pair(random)
        ends, expected = Rect(box).clipline(line), pygame.Rect(box).clipline(line)
        assert [*ends[0], *ends[1]] == pytest.approx([*expected[0], *expected[1]], abs=1)


def outcome(vector, name, arguments):
    """Give what a method returns and leaves, as numbers, or the kind of error that it raises."""
    try:
        result = plain(getattr(vector, name)(*arguments))
    except (ValueError, ZeroDivisionError) as error:
        return [type(error).__name__]
    return [*(result if isinstance(result, list) else [result]), *vector]


VECTOR_METHODS = {
    "": "length length_squared magnitude normalize normalize_ip as_polar is_normalized copy"
    " __neg__ __bool__ __str__ __repr__ __round__",
    "n": "__mul__ __rmul__ __imul__ __truediv__ __floordiv__ rotate_rad scale_to_length",
    "a": "rotate rotate_ip",
    "v": "__add__ __radd__ __iadd__ __sub__ __rsub__ __isub__ __mul__ __eq__ dot cross angle_to"
    " distance_to distance_squared_to reflect reflect_ip project update from_polar",
    "vn": "move_towards move_towards_ip",
    "vs": "lerp",
    "p": "clamp_magnitude clamp_magnitude_ip",
}


def test_a_vector_has_the_same_methods(random):
    assert {name for name in dir(pygame.Vector2) if name[0] != "_"} <= set(dir(Vector2))
    makers = {
        "n": lambda: number(random),
        "p": lambda: number(random, 1),
        "a": lambda: number(random) * 30,
        "v": lambda: pair(random),
        "s": lambda: random.uniform(-0.1, 1.1),
    }
    for kinds, names in VECTOR_METHODS.items():
        for name, _ in itertools.product(names.split(), range(CASES // 3)):
            start, arguments = pair(random), [makers[kind]() for kind in kinds]
            expected = outcome(pygame.Vector2(start), name, arguments)
            result = outcome(Vector2(start), name, arguments)
            assert result == pytest.approx(expected, abs=1e-9), (name, start, arguments)


@pytest.mark.parametrize(
    "expression",
    [
        "V(3, 4).slerp((-1, 2), 0.3)",
        "V(3, 4).slerp((5, -2), -0.3)",
        "V(3, 4).elementwise() * V(2, -1)",
        "12 / V(3, 4).elementwise()",
        "V(3, 4).elementwise() > 3",
        "V.from_polar((2, 30))",
        "V(5).yx + V(x=1, y=2).yx + V()",
    ],
)
def test_a_vector_has_the_same_rarer_forms(expression):
    expected = plain(eval(expression, {"V": pygame.Vector2}))
    assert plain(eval(expression, {"V": Vector2})) == pytest.approx(expected)


def test_a_turned_picture_has_the_same_size(random):
    for _ in range(CASES * 5):
        size = random.randint(1, 40), random.randint(1, 40)
        angle = random.choice([random.randint(-48, 48) * 15, random.uniform(-400, 400), 90.000001])
        expected = pygame.transform.rotate(pygame.Surface(size), angle).get_size()
        assert turned_size(*size, angle) == expected, (size, angle)


def test_an_actor_keeps_the_same_box_through_any_changes(random, monkeypatch):
    pictures = {"tall": pygame.Surface((66, 92)), "flat": pygame.Surface((31, 7))}
    images = SimpleNamespace(load=pictures.get)
    monkeypatch.setattr(real_actor.loaders, "images", images)
    monkeypatch.setattr(current, "images", images, raising=False)
    anchors = [("left", "top"), ("middle", "bottom"), ("right", 3), (10, 2.5)]
    changes = {
        **dict.fromkeys(("x", "y", *MEASURES), lambda: random.uniform(0, 99)),
        **dict.fromkeys(("pos", *POINTS), lambda: pair(random)),
    }
    looks = {
        "angle": lambda: number(random) * 30,
        "image": lambda: random.choice(["tall", "flat"]),
        "anchor": lambda: random.choice(anchors),
    }
    for _ in range(CASES // 3):
        keywords = {random.choice(["pos", *POINTS]): pair(random), "anchor": looks["anchor"]()}
        keywords = dict(random.sample(list(keywords.items()), random.randint(0, 2)))
        actor, expected = Actor("tall", **keywords), real_actor.Actor("tall", **keywords)
        for _ in range(10):
            for name in [*changes, *looks]:
                assert getattr(actor, name) == getattr(expected, name), name
            target = pair(random)
            assert actor.angle_to(target) == expected.angle_to(target)
            assert actor.distance_to(target) == expected.distance_to(target)
            name, make_value = random.choice(list(random.choice([changes, looks]).items()))
            value = make_value()
            setattr(actor, name, value)
            setattr(expected, name, value)


def test_the_tweens_are_the_same():
    assert TWEENS.keys() == real_animation.TWEEN_FUNCTIONS.keys()
    for name, expected in real_animation.TWEEN_FUNCTIONS.items():
        for step in range(1, 201):
            assert TWEENS[name](step / 200) == pytest.approx(expected(step / 200), abs=1e-12), name


def animated_frames(animate, tick):
    """Start animations at random, and note every frame."""
    random, frames = Random(2), []
    thing = SimpleNamespace(x=0, pair=(0, 0), row=[0, 0])

    def start():
        targets = {"x": number(random), "pair": pair(random), "row": pair(random)}
        targets = dict(random.sample(list(targets.items()), random.randint(1, 2)))
        tween, duration = random.choice(list(TWEENS)), random.choice([0.1, 0.25, 0.5])
        started.append(animate(thing, tween, duration, lambda: frames.append("end"), **targets))

    started = []
    for frame in range(CASES * 2):
        if frame < CASES and random.random() < 0.1:
            start()
        tick(FRAME)
        frames += [thing.x, *thing.pair, *thing.row, sum(one.running for one in started)]
    return frames


def test_animations_take_over_and_end_in_the_same_frames():
    animations = Animations()
    expected = animated_frames(real_animation.animate, real_clock.tick)
    assert animated_frames(animations.animate, animations.tick) == pytest.approx(expected)


def timed_calls(clock, roots):
    """Schedule at random, with many ties, and note the calls and the frames in their order."""
    random, calls = Random(3), []
    functions = [lambda name=name: calls.append(name) for name in "abcdef"]
    roots.append(functions)
    for _ in range(CASES * 3):
        if random.random() < 0.4:
            schedule = random.choice(
                [clock.schedule, clock.schedule_unique, clock.schedule_interval]
            )
            schedule(random.choice(functions), random.choice([0.03, 0.05, 0.1, 0.5]))
        if random.random() < 0.05:
            clock.unschedule(random.choice(functions))
        clock.tick(FRAME)
        calls.append(clock.fired)
    return calls


def test_timers_fire_in_the_same_frames_and_order():
    roots = []
    assert timed_calls(Clock(roots), roots) == timed_calls(real_clock.Clock(), [])
