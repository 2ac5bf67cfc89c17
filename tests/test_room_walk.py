"""The random walk over a room's screens, while visitors come, go and send anything."""

from collections import defaultdict
from itertools import product

import pytest

from launcher.loading.resolve import Request
from launcher.room.messages import Place
from launcher.ui import events
from tests.driver import EXAMPLES, Driver
from tests.room_window import hosted
from tests.walk import (
    CHARACTERS,
    KEYS,
    LAYOUTS,
    SEEDS,
    WINDOW_LAYOUTS,
    Walk,
    layout_of,
    raise_failures,
    screens_in,
)

ARENA, SPRINT = Request("snake", "arena"), Request("tetris", "sprint")


def screen_of(visitor):
    """Name what a visitor's page shows."""
    place = visitor.last(Place)
    if visitor.visitor.table is None:
        return "waiting"
    if place.is_still:
        return "over" if place.is_over else "paused"
    return "watching" if visitor.visitor.seat is None else "playing"


class RoomWalk(Walk):
    """The host has a window, which nobody touches. A visitor has any screen."""

    layouts = WINDOW_LAYOUTS

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.seen_by_visitors = defaultdict(set)

    def take(self, step):
        if isinstance(step, Request):
            self.fake = hosted(self.user, step)
            self.visitors = [self.fake.join(name) for name in ["Zoé", "Léo"]]
        else:
            super().take(step)
            self.user.settle()

    def weights(self):
        return super().weights() | {self.come_or_go: 8, self.visitors_events: 30}

    def staying(self):
        """Give the visitors whom the host has not sent away."""
        room, is_closed = self.fake.room, self.fake.server.is_closed
        return [
            guest for guest in self.visitors if guest.visitor in room.visitors and not is_closed
        ]

    def come_or_go(self):
        if self.fake.server.is_closed:
            return
        visitors = self.staying()
        if len(visitors) < 3 and not self.fake.room.locked:
            self.visitors.append(self.fake.join("Zoé"))
        elif visitors:
            guest = self.random.choice(visitors)
            guest.leave() if guest.visitor.is_present else guest.come_back()

    def visitors_events(self):
        for guest in self.staying():
            if guest.visitor.is_present:
                self.visitors_event(guest)

    def visitors_event(self, guest):
        """Turn a visitor's screen, if possible to a new layout, and send an event."""
        random, seen = self.random, self.seen_by_visitors[screen_of(guest)]
        layout = random.choice([layout for layout in LAYOUTS if layout not in seen] or [*LAYOUTS])
        viewport = random.choice(LAYOUTS[layout])
        seen.add(layout_of(viewport))
        guest.resize(viewport.width, viewport.height, viewport.touch)
        place = self.point_in(viewport.width, viewport.height)
        random.choice(
            [
                lambda: guest.press(random.choice(KEYS)),
                lambda: guest.key_down(random.choice(KEYS)),
                lambda: guest.click(*place, random.choice(["left", "right"])),
                lambda: guest.type(random.choice(CHARACTERS)),
                lambda: guest.command(random.choice([*guest.status.commands, "unknown"])),
                lambda: guest.send(random.choice([events.FocusLost(), events.Scroll(1)])),
            ]
        )()

    def explore_visitors_screen(self, screen, steps):
        """Go to where a visitor has this screen, until it has had an event in each layout."""
        for _layout in LAYOUTS:
            self.go_home()
            for step in steps:
                self.take(step)
            while len(self.seen_by_visitors[screen]) < len(LAYOUTS):
                if not (
                    guests := [guest for guest in self.staying() if screen_of(guest) == screen]
                ):
                    break
                self.visitors_event(guests[0])
            else:
                return


def count_down(user):
    user.wait(3.5)


def end_round(user):
    if user.screen == "RoomPlay":
        user.round.model.end(winners=[0])
        user.wait(2)


def show_an_entrant(user):
    if user.screen == "RankingScreen":
        user.click(f"entrant {user.top.pages.shown()[0].name}")


TOGETHER = ARENA, "together", "start", count_down
HOSTS_WAYS_IN = [  # a screen, and the steps to it. A request opens a room, with two visitors.
    ("RoomScreen", [SPRINT]),
    ("ChoiceList", [SPRINT, "game"]),
    ("VisitorList", [SPRINT, "visitors"]),
    ("ContestSetup", [SPRINT, "everyone"]),
    ("InvitationScreen", [SPRINT, "everyone", "invitation"]),
    ("RankingScreen", [SPRINT, "everyone", "start", count_down]),
    ("EntrantScreen", [SPRINT, "everyone", "start", count_down, show_an_entrant]),
    ("RoomSeats", [ARENA, "together"]),
    ("RoomPlay", TOGETHER),
    ("RoomPlay", [Request("pendu", "duel"), "together", "start", count_down]),
    ("RoomEnd", [*TOGETHER, end_round]),
]


@pytest.mark.parametrize("seed", SEEDS)
def test_no_event_raises_in_a_room_and_no_screen_is_a_dead_end(monkeypatch, tmp_path, seed):
    raise_failures(monkeypatch)
    files = {"catch.py": EXAMPLES / "catch.py", "gone.json": tmp_path / "gone.json"}
    walk = RoomWalk(Driver(frame_seconds=0.2), seed, files)
    for screen, steps in HOSTS_WAYS_IN:
        walk.explore(screen, steps)
    assert walk.missed(screens_in("launcher.room.screens")) == []

    def latecomer(_user):
        walk.visitors.append(walk.fake.join("Inès"))

    visitors_ways_in = {
        "waiting": [SPRINT],
        "playing": TOGETHER,
        "watching": [*TOGETHER, latecomer],
        "paused": [*TOGETHER, lambda user: user.keys("Escape")],
        "over": [*TOGETHER, end_round],
    }
    for screen, steps in visitors_ways_in.items():
        walk.explore_visitors_screen(screen, steps)
    seen = walk.seen_by_visitors
    assert [
        pair for pair in product(visitors_ways_in, LAYOUTS) if pair[1] not in seen[pair[0]]
    ] == []
