"""A round being played: its picture, its clock, and the bar that names its keys."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from launcher.contract import palette
from launcher.contract.keys import same_key
from launcher.contract.shapes import Box
from launcher.contract.translation import _
from launcher.host.bindings import bindings_of, pause_keys
from launcher.host.blame import PLUGIN_ERRORS
from launcher.host.lineup import Lineup
from launcher.host.live import LiveRound
from launcher.window.focus import menu_key
from launcher.window.game_input import GameInput
from launcher.window.inset import Inset
from launcher.window.key_labels import key_label, keys_label
from launcher.window.screens.base import Screen
from launcher.window.screens.end import End
from launcher.window.screens.message import failure_screen
from launcher.window.stage import CATCH_UP_SECONDS, STAGE, take_sounds, tick_seconds
from launcher.window.ui import HEIGHT, LARGE, SMALL, WIDTH, Button, Ui

if TYPE_CHECKING:
    from launcher.window.app import App


AUTOSAVE_SECONDS = 3


def start_round(app: "App", choose: Callable[[], Lineup], seed: int | None = None) -> None:
    """`choose` is asked again for each new round, so that changed settings count."""
    lineup = choose()
    try:
        live = LiveRound.begin(app.session, lineup, seed, stored=not app.watch)
        screen: Screen = Play(app, live, choose)
    except PLUGIN_ERRORS as error:
        screen = failure_screen(app, error, lineup)
    app.open(screen)


class Play(Screen):
    lineup: Lineup
    has_sound = True

    def __init__(
        self, app: "App", live: LiveRound, choose: Callable[[], Lineup] | None = None
    ) -> None:
        super().__init__(app)
        self.choose = choose or (lambda: live.round.lineup)
        self.live, self.round, self.lineup = live, live.round, live.round.lineup
        self.input = GameInput(self.round, bindings_of(self.lineup.parts, self.session.preferences))
        self.pause_keys = pause_keys(self.round.game)
        self.waiting = self.round.paused and not (self.round.ticks or self.round.inputs)
        self._next_tick: float | None = None
        self._next_save: float | None = None
        self._finished = False

    def pause(self) -> None:
        self.round.pause()
        self.input.let_go()
        self.waiting, self._next_tick, self.focus = False, None, "resume"
        self.live.autosave()

    def resume(self) -> None:
        self.round.resume()
        self.waiting = False

    def again(self) -> None:
        if not self.round.over:
            self.live.abandon()
        self.app.back()
        start_round(self.app, self.choose)

    def leave(self) -> None:
        if self.round.over and not self._finished:  # it ended in the instant before closing
            self._finished = True
            self.live.finish()
        self.live.save()

    def lose_focus(self) -> None:
        if self.round.running:
            self.pause()

    def update(self, now: float) -> None:
        if self._next_tick is not None and now - self._next_tick > CATCH_UP_SECONDS:
            self.pause()
        while self._next_tick is not None and self._next_tick <= now:
            self.round.tick()
            seconds = tick_seconds(self.round) if self.round.running else None
            self._next_tick = self._next_tick + seconds if seconds else None
        if self._next_save is not None and self._next_save <= now:
            self._next_save = None
            self.live.autosave()
        self.app.sounds += take_sounds(self.round)
        if self.round.over and not self._finished:
            self._finished = True
            self.app.replace(End(self.app, self.live, self.live.finish(), self.again))
            self.app.sounds.append("win" if self.round.model.won else "lose")

    def next_update(self, now: float) -> float | None:
        if self._next_tick is None and self.round.running and (seconds := tick_seconds(self.round)):
            self._next_tick = now + seconds
        if self._next_save is None and self.live.unsaved:
            self._next_save = now + AUTOSAVE_SECONDS
        return min(
            (due for due in (self._next_tick, self._next_save) if due is not None), default=None
        )

    def key_down(self, key: str) -> bool:
        is_pause_key = any(same_key(key, other) for other in self.pause_keys)
        if self.round.running and not is_pause_key:
            return self.input.key_down(key)
        if self.round.running or (self.waiting and key == "Escape"):
            self.pause()
        elif is_pause_key or menu_key(key) == "Escape":
            self.resume()
        else:
            return super().key_down(key)
        return True

    def key_up(self, key: str) -> None:
        self.input.key_up(key)

    def text(self, text: str) -> None:
        self.input.text(text)

    def hover(self, x: float, y: float) -> None:
        if self.round.paused:
            super().hover(x, y)

    def mouse_down(self, x: float, y: float, button: str) -> None:
        stage = Inset.of(self.round.frame(), STAGE)
        if self.round.running and stage.area.contains(x, y):
            self.input.click(*stage.inner(x, y), button)
        else:
            super().mouse_down(x, y, button)

    def draw(self, ui: Ui) -> None:
        stage = ui.picture(self.round.frame(), STAGE)
        if self.round.paused and not self.waiting:
            self._draw_pause(ui)
            return
        self._draw_bar(ui)
        if self.waiting:
            key = key_label(self.pause_keys[0] if self.round.game.pause_keys else "Enter")
            prompt = _("Press {key} to start").format(key=key)
            ui.button("start", prompt, Box(320, 150, 320, 52), self.resume, main=True)
        elif cursor := self.input.cursor():
            ui.ring(stage.outer(cursor.box), palette.GOLD)

    def _draw_bar(self, ui: Ui) -> None:
        """Each reminder of a key is also a button, for those who only have a mouse."""
        chips: list[tuple[str, str, Callable[[], object]]] = [
            (
                one.label,
                keys_label(one.keys, most=1),
                partial(self.input.hold, "Mouse left", [one.action]),
            )
            for one in self.input.bindings
        ]
        chips.append((_("Pause"), keys_label(self.pause_keys, most=1), self.pause))
        width = min(160, WIDTH / len(chips))
        for index, (label, key, press) in enumerate(chips):
            box = Box((WIDTH - width * len(chips)) / 2 + width * index + 3, 2, width - 6, 35)
            ui.hotspot(f"chip {index}", Button(box, press, mouse_only=True), palette.PANEL)
            for text, y, color in [(key, 28, palette.TEXT), (label, 12, palette.MUTED)]:
                ui.canvas.text(
                    text, box.center[0], y, SMALL - 1, color, align="center", width=box.width - 6
                )

    def _draw_pause(self, ui: Ui) -> None:
        ui.panel(Box(0, 0, WIDTH, HEIGHT), palette.BACKGROUND + "90", radius=0)
        ui.panel(Box(318, 168, 324, 324), palette.OUTLINE, radius=14)
        ui.panel(Box(320, 170, 320, 320))
        ui.canvas.text(_("Paused"), 480, 444, LARGE, align="center", bold=True)
        ui.button("resume", _("Resume"), Box(352, 346, 256, 52), self.resume, main=True)
        ui.button("again", _("Start again"), Box(352, 276, 256, 52), self.again)
        leave = _("Save and leave") if self.live.stored else _("Menu")
        ui.button("menu", leave, Box(352, 206, 256, 52), self.app.back)
