"""Watching a record, with pause, speed and seeking."""

import time
from functools import partial
from typing import TYPE_CHECKING

from launcher.contract import palette
from launcher.contract.errors import UserError
from launcher.contract.shapes import Box
from launcher.contract.translation import _
from launcher.host.blame import PLUGIN_ERRORS, reason_of
from launcher.host.playback import Playback, lineup_of
from launcher.window.screens.base import Screen
from launcher.window.screens.message import Message
from launcher.window.stage import CATCH_UP_SECONDS, take_sounds, tick_seconds
from launcher.window.ui import MARGIN, NORMAL, SMALL, Button, Ui

if TYPE_CHECKING:
    from launcher.window.app import App

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
TURN_SECONDS = 0.4  # between two moves of a turn-based game
SEEK_STEPS = 20  # from one end to the other, with the arrows
SLICE_SECONDS = 0.05  # of work between two frames
TIMELINE = Box(MARGIN, 66, 896, 24)


def watch_round(app: "App", number: int) -> None:
    try:
        record = app.session.store.record(number)
        screen: Screen = Replay(app, Playback(record, lineup_of(record, app.session.catalog)))
    except PLUGIN_ERRORS as error:
        screen = Message(app, _("This round cannot be shown"), reason_of(error))
    app.open(screen)


class Replay(Screen):
    focus = "timeline"
    has_sound = True

    def __init__(self, app: "App", playback: Playback) -> None:
        super().__init__(app)
        self.playback, self.lineup = playback, playback.lineup
        self.paused, self.speed = False, 1.0
        self.target: int | None = None  # while seeking
        self.mismatch = ""
        self._due: float | None = None

    def toggle(self) -> None:
        if self.playback.done:
            self.seek(0)
            self.paused = False
        else:
            self.paused, self._due = not self.paused, None

    def change_speed(self, direction: int) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + direction) % len(SPEEDS)]

    def seek(self, position: float) -> None:
        self.target, self._due = min(max(0, round(position)), self.playback.length), None
        if self.target < self.playback.position:
            self.playback.rewind()

    def skip(self, direction: int) -> None:
        here = self.playback.position if self.target is None else self.target
        self.seek(here + direction * max(1, self.playback.length / SEEK_STEPS))

    def mouse_down(self, x: float, y: float, button: str) -> None:
        if TIMELINE.contains(x, y):
            self.seek((x - TIMELINE.x) / TIMELINE.width * self.playback.length)
        else:
            super().mouse_down(x, y, button)

    def update(self, now: float) -> None:
        playback = self.playback
        if self.target is not None:
            playback.advance_for(SLICE_SECONDS, self.target)
            playback.round.sounds.clear()
            self.target = None if playback.position == self.target else self.target
        if self._due is not None:
            self._due = max(self._due, now - CATCH_UP_SECONDS)
            deadline = time.perf_counter() + SLICE_SECONDS
            while self._due <= now and not playback.done and time.perf_counter() < deadline:
                playback.advance(1)
                self._due += self._step_seconds()
            self.app.sounds += take_sounds(playback.round)
        if playback.done:
            self._due = None
            try:
                playback.verify()
            except UserError as error:
                self.mismatch = str(error)

    def next_update(self, now: float) -> float | None:
        if self.target is not None:
            return now
        if self._due is None and not (self.paused or self.playback.done):
            self._due = now + self._step_seconds()
        return self._due

    def _step_seconds(self) -> float:
        """How long to wait before the next step."""
        seconds = tick_seconds(self.playback.round)
        if self.playback.ticks_to_input:
            return (seconds or 0) / self.speed
        return 0 if seconds else TURN_SECONDS / self.speed

    def draw(self, ui: Ui) -> None:
        playback = self.playback
        ui.picture(playback.round.frame(), Box(MARGIN, 100, 896, 528))
        ui.hotspot("timeline", Button(TIMELINE, self.toggle, self.skip), None)
        here = playback.position if self.target is None else self.target
        ui.progress(Box(MARGIN + 4, 74, 888, 8), here / max(1, playback.length))
        label = _("Watch again") if playback.done else _("Resume") if self.paused else _("Pause")
        ui.button("pause", label, Box(MARGIN, 14, 150, 40), self.toggle)
        ui.button("slower", "−", Box(198, 14, 44, 40), partial(self.change_speed, -1))
        ui.canvas.text(f"× {self.speed:g}", 282, 34, NORMAL, align="center")
        ui.button("faster", "+", Box(322, 14, 44, 40), partial(self.change_speed, 1))
        if self.mismatch:
            ui.canvas.text(self.mismatch, 386, 43, SMALL, palette.RED, width=386, lines=2)
        else:
            caption = _("Replay: {name}").format(name=playback.record.player)
            ui.canvas.text(caption, 386, 34, NORMAL, palette.MUTED, width=386)
        ui.button("back", _("Back"), Box(788, 14, 140, 40), self.app.back)
