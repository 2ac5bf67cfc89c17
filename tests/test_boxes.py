"""A box's edges, and the size of a picture."""

from random import Random

import pytest
from PIL import Image

from launcher import Box, Session
from tests.driver import CATCH


@pytest.mark.parametrize(
    ("edge", "value", "corner"),
    [
        ("left", 50, (50, 2)),
        ("right", 50, (40, 2)),
        ("bottom", 50, (1, 50)),
        ("top", 50, (1, 30)),
        ("center", (50, 60), (45, 50)),
    ],
)
def test_setting_an_edge_moves_a_box_and_keeps_its_size(edge, value, corner):
    box = Box(1, 2, 10, 20)
    setattr(box, edge, value)
    assert box == Box(*corner, 10, 20)
    assert getattr(box, edge) == value


def test_a_box_that_is_put_against_a_wall_never_overlaps_it():
    random = Random(1)
    for _try in range(5000):
        wall = Box(random.uniform(-99, 99), random.uniform(-99, 99), 5, 5)
        box = Box(wall.x, wall.y, random.uniform(1, 99), random.uniform(1, 99))
        box.right = wall.left
        assert not box.overlaps(wall)
        box.left, box.top = wall.left, wall.bottom
        assert not box.overlaps(wall)


def test_picture_size_reads_the_picture_of_the_plugin_that_asks(plugin):
    code = CATCH + "\nfrom launcher import picture_size\nassert picture_size('a.png') == (7, 3)\n"
    Image.new("RGB", (7, 3)).save(plugin("catch.py", code).with_name("a.png"))
    assert "catch" in Session().catalog.games
