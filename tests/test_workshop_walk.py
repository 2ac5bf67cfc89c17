"""The random walk over the workshop's frame, which has a screen of its own in place of the menu."""

import pytest

from launcher.loading.resolve import Request
from launcher.ui.app import PAGE_VIEWPORT, App
from launcher.web.workshop.screens import WorkshopRouter
from tests.driver import EXAMPLES, Driver
from tests.walk import SEEDS, Walk, screens_in


class FrameWalk(Walk):
    def drop(self):
        """Drop nothing: the editor takes the files."""


@pytest.mark.parametrize("seed", SEEDS)
def test_no_event_raises_in_the_frame_and_no_screen_is_a_dead_end(seed):
    user = Driver(EXAMPLES, frame_seconds=0.2)
    user.app = App(user.session, PAGE_VIEWPORT, WorkshopRouter)
    walk = FrameWalk(user, seed, {})
    walk.explore("Stopped", [])
    walk.explore("Play", [lambda user: user.start(Request("catch"))])
    assert walk.missed(screens_in("launcher.web.workshop")) == []
    assert user.app.router.errors == []
