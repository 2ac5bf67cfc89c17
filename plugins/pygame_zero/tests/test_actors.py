"""Actors and the stand-in modules, as a program meets them."""

import traceback
from textwrap import dedent

import pytest
from PIL import Image

from launcher import UserError, start


@pytest.fixture
def run(tmp_path):
    """Run a program that has the pictures "tall", of 66 × 92, and "flat", of 40 × 10."""
    (tmp_path / "images").mkdir()
    Image.new("RGB", (66, 92), "red").save(tmp_path / "images" / "tall.png")
    Image.new("RGB", (40, 10), "blue").save(tmp_path / "images" / "flat.png")

    def run(code):
        code = dedent(code).lstrip("\n")
        (tmp_path / "main.py").write_text(f"{code}\ndef draw():\n    pass\n", "utf-8")
        return start(tmp_path / "main.py", seed=0)

    return run


def test_turning_widens_the_box_around_the_anchor(run):
    actor = run("a = Actor('tall', (100, 100)); a.angle = 30").model.a
    assert actor.size == actor._surf.get_size() == (103, 112)
    assert actor.pos == (100, 100)


def test_actors_are_equal_only_to_themselves(run):
    assert run("a, b = Actor('tall'), Actor('tall'); index = [a, b].index(b)").model.index == 1


def test_a_set_of_actors_has_the_same_order_in_every_round(run):
    code = "order = [a.x for a in {Actor('flat', (x, 0)) for x in range(50)}]"
    first, second = run(code), run(code)
    assert first.model.order == second.model.order


def test_an_actor_serves_as_a_rectangle(run):
    play = run("""
        a, b = Actor('tall'), Actor('flat', topleft=(66, 0))
        hits = [a.colliderect(b), Rect(60, 0, 9, 9).collidelistall([a, b]), tuple(ZRect(b))]
    """)
    assert play.model.hits == [False, [0, 1], (66, 0, 40, 10)]


def test_a_plain_actor_leaves_the_names_of_pgzhelper_to_the_program(run):
    play = run("""
        class Ship(Actor):
            def __init__(self):
                self.images = ['flat']
                super().__init__('tall', lives=3)
                self.scale, self.rect = 2, None
        ship = Ship()
    """)
    assert play.model.ship.size == (66, 92)


def test_a_copy_of_an_actor_moves_on_its_own(run):
    assert run("import copy; a = Actor('flat'); copy.copy(a).x = 99").model.a.x == 20


def test_a_program_may_give_an_actor_a_surface(run):
    play = run("""
        import pygame
        a = Actor('tall', (100, 100))
        a._orig_surf = a._surf = pygame.transform.scale(a._surf, (10, 20))
        a._update_pos()
    """)
    assert tuple(play.model.a) == (95, 90, 10, 20)


def test_our_pgzhelper_stands_in_for_the_programs_own(run, tmp_path):
    (tmp_path / "pgzhelper.py").write_text("raise RuntimeError")
    play = run("""
        from pgzhelper import *
        a = Actor('flat', (100, 100))
        a.scale, a.angle, a.flip_x = 0.5, 90, True
        a.image = 'tall'
        a.move_forward(10)
        a.draw()
    """)
    assert tuple(play.model.a) == pytest.approx((77, 73.5, 46, 33))


def test_a_series_of_pictures_follows_the_ticks(run):
    play = run("""
        from pgzhelper import Actor
        a, shown = Actor('flat'), []
        a.images = ['tall', 'flat']
        def update():
            if a.animate() >= 0:
                shown.append(a.image)
    """)
    for _ in range(40):
        play.tick()
    assert play.model.shown == ["flat", "tall", "flat"]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("a.obb_collidepoint(12, -12)", True),
        ("a.obb_collidepoint((12, 12))", False),
        ("a.obb_collidepoints([(12, 12), (-12, 12)])", 1),
        ("a.obb_collideobb(Actor('flat', (30, -12)))", True),
        ("a.obb_collideobb(Actor('flat', (30, 12)))", False),
        ("a.circle_collidepoint(4, 4)", False),
        ("a.circle_collidepoint(6, (4, 4))", True),
        ("a.circle_collidepoints(6, [Actor('flat'), a])", 1),
        ("a.circle_collidecircle(Actor('flat', (9, 0)))", True),
        ("a.circle_colliderect(Rect(4, 4, 9, 9))", False),
        ("Actor('flat', (14, -14)).circle_collideobb(a)", True),
        ("a.direction_to((0, 5))", 270),
        ("a.load_images('tall', 3, 2) or a._orig_surf.get_size()", (22, 46)),
    ],
)
def test_pgzhelper_answers_without_pixels(run, question, answer):
    code = f"from pgzhelper import *\na = Actor('flat', (0, 0))\na.angle = 45\nanswer = {question}"
    assert run(code).model.answer == answer


def test_pgzero_gives_the_rounds_own_objects(run):
    play = run("""
        import pgzero, pgzero.game, pgzrun
        from pgzero import clock as timers, music as tunes
        from pgzero.builtins import *
        from pgzero.keyboard import keyboard as held
        calls = [pgzero.__version__, held is keyboard, pgzero.game.screen is screen.surface]
        def ring(): calls.append("rung")
        timers.schedule(ring, 0)
        tunes.stop()
    """)
    play.tick()
    assert play.model.calls == ["1.2.1", True, True, "rung"]


def test_pygame_tells_its_version(run):
    play = run("import pygame\nversions = pygame.__version__, pygame.version.vernum")
    assert play.model.versions == ("2.6.1", (2, 6, 1))


def test_pygame_reads_the_rounds_keys_and_time(run):
    play = run("""
        import pygame
        from pygame.locals import *
        pygame.init(); pygame.mixer.init(); pygame.display.set_caption("Hi")
        def update():
            global seen
            held = pygame.key.get_pressed()
            seen = held[K_a], pygame.time.get_ticks(), pygame.mouse.get_pressed()
    """)
    play.press("a")
    play.tick()
    assert play.model.seen == (True, 16, (False, False, False))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("pygame.Vecter2(1, 2)", "“Vector2”"),
        ("from pygame.math import Vector3", "no pygame.math.Vector3"),
        ("import pygame.sprite", "no pygame.sprite"),
        ("from pygame import mask", "works on pixels"),
        ("pygame.joystick.Joystick(0)", "a pad presses the keys"),
        ("pgzhelper.Actor('tall').collide_pixel(None)", "works on pixels"),
        ("Actor('tall', centre=(1, 2))", "“center”"),
        ("Actor('tall', (1, 2), topleft=(1, 2))", "one position"),
        ("Actor('tall', anchor=('top', 'left'))", "not “top”"),
        ("Actor('tall', 100, 200)", "Two numbers"),
        ("Actor('tall').colliderect((1, 2))", "A rectangle is"),
        ("Rect(0, 0, 1, 1).widht = 2", "“width”"),
        ("Rect('0', 0, 1, 1)", "made of numbers"),
    ],
)
def test_a_mistake_is_named_at_its_line(run, line, message):
    with pytest.raises(UserError, match=message) as caught:
        run(f"import pgzhelper, pygame\n{line}")
    frames = traceback.extract_tb(caught.tb)
    assert [frame.lineno for frame in frames if frame.filename.endswith("main.py")] == [2]
