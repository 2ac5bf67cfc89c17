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
from launcher.host.left_out import left_out
from launcher.host.lineup import Lineup
from launcher.host.live import LiveRound
from launcher.host.watchdog import watchdog
from launcher.window.focus import menu_key
from launcher.window.game_input import GameInput
from launcher.window.hush import Hush
from launcher.window.inset import Inset
from launcher.window.key_labels import key_label, keys_label
from launcher.window.screens.base import Screen
from launcher.window.screens.end import End
from launcher.window.screens.message import Question, failure_screen
from launcher.window.stage import CATCH_UP_SECONDS, STAGE, take_sounds, tick_seconds
from launcher.window.ui import BAR_HEIGHT, HEIGHT, LARGE, SMALL, WIDTH, Button, Ui

if TYPE_CHECKING:
    from launcher.window.app import App


AUTOSAVE_SECONDS = 3
FIRST_SECONDS = 3  # of play: a round that is left sooner is not worth a save
LEFT_OUT = "left out"  # the subject of a notice


def start_round(app: "App", choose: Callable[[], Lineup], seed: int | None = None) -> None:
    """`choose` is asked again for each new round, so that changed settings count."""
    lineup = choose()
    try:
        with watchdog(app.session.catalog.found):
            live = LiveRound.begin(app.session, lineup, seed, stored=not app.watch)
        screen: Screen = Play(app, live, choose)
    except PLUGIN_ERRORS as error:
        screen = failure_screen(app, error, lineup)
    app.open(screen)


class Play(Screen):
    lineup: Lineup
    has_sound = True

    def __init__(self, app: "App", live: LiveRound, choose: Callable[[], Lineup]) -> None:
        super().__init__(app)
        self.choose = choose
        self.live, self.round, self.lineup = live, live.round, live.round.lineup
        self.input = GameInput(self.round, bindings_of(self.lineup.parts, self.session.preferences))
        self.pause_keys = pause_keys(self.round.game)
        self.waiting = self.round.paused and not live.steps
        self.interrupted = False  # paused, but not by the player, who may still be playing
        self._seconds = 0.0  # of play
        self._running_since: float | None = None
        self._next_tick: float | None = None
        self._next_save: float | None = None
        self._finished = False
        self.session.notices.replace(LEFT_OUT, left_out(self.session.catalog))

    @property
    def worth_saving(self) -> bool:
        live = self.live
        return live.stored and live.steps > 0 and (live.has_save or self._seconds >= FIRST_SECONDS)

    def is_for_game(self, key: str) -> bool:
        return self.input.is_for_game(key)

    def choose_key(self, names: list[str]) -> str:
        bound = {*self.pause_keys, *(key for one in self.input.bindings for key in one.keys)}
        return next((name for name in names if name in bound), names[0])

    def pause(self) -> None:
        self.round.pause()
        self.input.let_go()
        self.waiting, self._next_tick, self.focus = False, None, "resume"
        if self.worth_saving:
            self.live.autosave()

    def interrupt(self) -> None:
        self.pause()
        self.interrupted = True
        self.hush = Hush(self.is_for_game)

    def resume(self) -> None:
        self.round.resume()
        self.waiting = self.interrupted = False
        self.hush = None

    def again(self) -> None:
        self.give_up()
        start_round(self.app, self.choose, self.live.chosen_seed)

    def give_up(self) -> None:
        if not self.round.over:
            self.live.abandon()
        self.app.back()

    def ask_first(self, label: str, act: Callable[[], None]) -> None:
        if self.worth_saving:
            body = _("The round in play will be lost, and so will its save.")
            self.app.open(Question(self.app, label, body, _("Give it up"), act))
        else:
            act()

    def save_and_leave(self) -> None:
        if not self.worth_saving or self.live.save():
            self.app.back()
            return
        advice = _("If you leave, Borne goes on trying for as long as it is open.")
        body = "\n\n".join([*self.session.notices.all()[-1:], advice])
        title = _("This round cannot be saved")
        self.app.open(Question(self.app, title, body, _("Leave anyway"), self.app.back))

    def leave(self) -> None:
        if self.round.over and not self._finished:  # it ended in the instant before closing
            self._finished = True
            self.live.finish()
        if self.worth_saving:  # even if nothing has moved: another launcher may have discarded it
            self.live.save()

    def rescue(self) -> None:
        if self.round.over and self.live.stored:
            self.live.store()
        self.live.save()

    def lose_focus(self) -> None:
        if self.round.running:
            self.interrupt()

    def update(self, now: float) -> None:
        if self._running_since is not None:
            self._seconds += now - self._running_since
        if self._next_tick is not None and now - self._next_tick > CATCH_UP_SECONDS:
            self.interrupt()
        while self._next_tick is not None and self._next_tick <= now:
            self.round.tick()
            seconds = tick_seconds(self.round) if self.round.running else None
            self._next_tick = self._next_tick + seconds if seconds else None
        self._running_since = now if self.round.running else None
        if self._next_save is not None and self._next_save <= now:
            self._next_save = None
            if self.worth_saving:
                self.live.autosave()
        self.app.sounds += take_sounds(self.round)
        if self.round.over and not self._finished:
            self._finished = True
            end = End(self.app, self.live, self.live.finish(), self.again)
            end.hush = Hush(self.is_for_game)
            self.app.replace(end)
            self.app.sounds.append("win" if self.round.model.won else "lose")

    def next_update(self, now: float) -> float | None:
        if self._next_tick is None and self.round.running and (seconds := tick_seconds(self.round)):
            self._next_tick = now + seconds
        if self._next_save is None and self.live.unsaved and self.round.running:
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
        elif self.interrupted and not is_pause_key:
            self._key_while_interrupted(key)
        elif is_pause_key or menu_key(key) == "Escape":
            self.resume()
        else:
            return super().key_down(key)
        return True

    def _key_while_interrupted(self, key: str) -> None:
        """However long the player goes on pressing the game's keys, they choose nothing."""
        if self.is_for_game(key):
            return
        if menu_key(key) == "Enter":
            self.resume()
        elif menu_key(key) == "Tab":
            self.interrupted, self.hush = False, None
            super().key_down(key)

    def key_up(self, key: str) -> None:
        self.input.key_up(key)

    def text(self, text: str) -> None:
        self.input.text(text)

    def hover(self, x: float, y: float) -> None:
        if self.round.paused and not self.interrupted:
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
        restart, leave = _("Start again"), _("Leave without saving")
        choices: dict[str, tuple[str, Callable[[], object]]] = {
            "resume": (_("Resume"), self.resume),
            "again": (restart, partial(self.ask_first, restart, self.again)),
            "menu": (_("Menu"), self.save_and_leave),
        }
        if self.worth_saving:
            if not self.session.saver.failing:
                choices["menu"] = _("Save and leave"), self.save_and_leave
            choices["give up"] = leave, partial(self.ask_first, leave, self.give_up)
        height = 110 + 64 * len(choices)
        ui.panel(Box(0, 0, WIDTH, HEIGHT), palette.BACKGROUND + "90", radius=0)
        ui.panel(Box(318, 488 - height, 324, height + 4), palette.OUTLINE, radius=14)
        ui.panel(Box(320, 490 - height, 320, height))
        ui.canvas.text(_("Paused"), 480, 444, LARGE, align="center", bold=True)
        for row, (name, (label, press)) in enumerate(choices.items()):
            ui.button(name, label, Box(352, 346 - 64 * row, 256, 52), press, main=row == 0)
        if self.interrupted:
            ui.panel(Box(0, 0, WIDTH, BAR_HEIGHT), radius=0)
            hint = _("Esc or Start: resume   ·   Tab or Back: the other choices")
            ui.canvas.text(hint, WIDTH / 2, BAR_HEIGHT / 2, SMALL, align="center", width=WIDTH - 40)
