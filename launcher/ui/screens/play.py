"""A round being played: its keys and its pause."""

from collections.abc import Sequence
from functools import partial

from launcher.contract.drawing import palette
from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.geometry import Box, Point
from launcher.contract.keys import same_key
from launcher.contract.record import MouseButton
from launcher.contract.translation import _
from launcher.host.bindings import pause_keys
from launcher.host.live import LiveRound
from launcher.rounds.runner import Runner
from launcher.rounds.spec import RoundSpec
from launcher.ui.countdown import Countdown
from launcher.ui.events import Music, Touch
from launcher.ui.focus import is_menu_key, menu_key
from launcher.ui.game_buttons import button_at, light_up
from launcher.ui.game_input import GameInput
from launcher.ui.hush import Hush
from launcher.ui.inset import Inset
from launcher.ui.key_labels import device_label, key_label, keys_label
from launcher.ui.layout import STAGE
from launcher.ui.restart_key import LONG_ROUND_SECONDS, RestartKey
from launcher.ui.screen import Navigator, Screen
from launcher.ui.screens import overlays
from launcher.ui.screens.end import End
from launcher.ui.screens.key_bar import Reminder, draw_key_bar
from launcher.ui.screens.outcome import Score, Winners
from launcher.ui.screens.pause_choices import pause_choices
from launcher.ui.screens.round_links import RoundLinks
from launcher.ui.screens.saving import Saving
from launcher.ui.sounds import music_of, take_sounds
from launcher.ui.stage import Stage
from launcher.ui.touch_keys import touch_keys
from launcher.ui.widgets import Ui

ALONG_THE_BAR = {"Up": "Left", "Down": "Right"}


class Play(Screen):
    spec: RoundSpec

    def __init__(self, navigator: Navigator, live: LiveRound, links: RoundLinks) -> None:
        super().__init__(navigator)
        self.live, self.round, self.spec, self._links = live, live.round, live.round.spec, links
        self.input = GameInput(self.round, links.keys())
        self.runner = Runner(self.round, [self.input], bots=live.bots)
        self.stage = Stage(self.runner, links.animations())
        self.pause_keys = pause_keys(self.round.game)
        self.waiting = self.round.paused and not live.steps  # for the player to start
        self.interrupted = False  # paused, but not by the player, who may still be playing
        self._best, self._was_resumed = live.best_to_beat(), live.has_save
        self.saving = Saving(navigator, live)
        self._finished = False
        self._trouble = ""  # that has paused it
        self._newcomer = ""  # to whom the game has just been handed
        mode = self.spec.mode
        self._counts_down = bool(mode and mode.countdown and not live.steps)
        self.countdown = Countdown(navigator, self._counts_down)
        if self.countdown.number:
            self.round.pause()
            self.waiting = False
        self.come_back()

    def come_back(self) -> None:
        """The pause leads to screens that change these."""
        self.input.keys, self.stage.animations = self._links.keys(), self._links.animations()
        self._restart = RestartKey(self._links.restart_binding(), self.round)

    # Time

    def advance(self, now: float) -> float | None:
        if self._restart.has_been_held(now):
            self.again()
            return None
        if self.countdown.advance(now):
            self.resume()
        self.saving.count_time(now)
        if self.runner.is_late(now):
            self.interrupt()
        self.input.pointer.advance(now)
        self._follow_pointer()
        self.runner.advance(now)
        self.stage.advance(now, self.round.paused)
        self.saving.advance(now)
        self.navigator.sound(*take_sounds(self.round))
        if self.round.over and not self._finished:
            self._finish()
        times = self.runner.next_time, self.saving.next_time, self.countdown.next_time
        return min((time for time in times if time is not None), default=None)

    def music(self) -> Music | None:
        return music_of(self.round, self.round.running)

    def touch_keys(self) -> Touch:
        return touch_keys(self.input, self.round.running or bool(self.countdown.number))

    def _finish(self) -> None:
        self._finished = True
        placing, lobby = self.live.finish(), self._links.lobby
        outcome: Score | Winners = Score(self.live, placing, self._best)
        is_happy = self.round.model.won
        if len(self.round.seats) > 1:
            lobby.count(self.round)
            outcome = Winners(self.live, lobby, lobby.tally())
            is_happy = outcome.calls_for_a_party
        end = End(self.navigator, self.live, self.stage, self._links, outcome)
        end.hush = Hush(self.is_for_game)
        self.navigator.replace(end)
        self.navigator.sound("win" if is_happy else "lose")

    # Pausing and leaving

    def wait_for_start(self) -> None:
        """While the next player takes the chair."""
        if self.round.model.ticks_per_second:
            self.round.pause()
            self.countdown.stop()
            self.waiting, self._newcomer = True, self.round.player

    def pause(self) -> None:
        self.round.pause()
        self.runner.stop_clock()
        self.input.let_go()
        self.countdown.stop()
        self.waiting, self.focus = False, "resume"
        self.saving.autosave()

    def interrupt(self) -> None:
        self.pause()
        self.interrupted, self.hush = True, Hush(self.is_for_game)

    def resume(self) -> None:
        if self.waiting and self._counts_down:
            self.waiting, self.countdown = False, Countdown(self.navigator, True)
            return
        self.round.resume()
        self._trouble = ""
        self.waiting, self.interrupted, self.hush = False, False, None
        for key in self.navigator.keys_down():  # they count, but not one that may have resumed
            if menu_key(key) not in ("Enter", "Space", "Escape") and not self._pauses(key):
                self.input.hold(key, self.input.actions_of(key))
                if seconds := self.countdown.seconds_held.get(key):
                    self.input.tell_time_held(key, seconds)
        self.countdown.seconds_held.clear()
        self.runner.take_inputs()

    def again(self) -> None:
        self.give_up()
        self._links.start_again()

    def give_up(self) -> None:
        if not self.round.over:
            self.live.abandon()
        self.navigator.back()

    def leave(self) -> None:
        if self.round.over and not self._finished:  # it ended in the instant before closing
            self._finished = True
            self.live.finish()
        if self.saving.is_worth_it:  # even if nothing has moved: it may have been discarded since
            self.live.save()

    def save_now(self) -> None:
        self.saving.save_now()

    def rescue(self) -> None:
        self.live.save()

    # Keys and mouse

    def choose_key(self, names: Sequence[str]) -> str:
        bindings = [*self.input.bindings, self._restart.binding]
        bound = {*self.pause_keys, *(key for one in bindings for key in one.keys)}
        return next((name for name in names if name in bound), names[0])

    def is_for_game(self, key: str) -> bool:
        return self.input.is_for_game(key)

    def lose_focus(self) -> None:
        self._restart.let_go()
        if self.round.running or self.countdown.number:
            self.interrupt()

    def pad_change(self, pad: str, plugged_in: bool) -> None:
        if self.input.has_used(pad) and not plugged_in:
            self.lose_focus()
            self._trouble = _("{pad} is unplugged.").format(pad=device_label(pad, False))
        elif plugged_in:
            self._trouble = ""
        self.come_back()

    def _pauses(self, key: str) -> bool:
        return any(same_key(key, other) for other in self.pause_keys)

    def _press_restart(self) -> None:
        if self._was_resumed or self.saving.seconds >= LONG_ROUND_SECONDS:
            self._restart.hold()
        else:
            self.again()

    def key_down(self, key: str) -> bool:
        is_pause_key = self._pauses(key)
        is_for_buttons = self.round.paused and is_menu_key(key)
        if self._restart.binding.uses(key) and not (self.interrupted or is_for_buttons):
            self._press_restart()
            return True
        if self.countdown.number and not is_pause_key:
            return False
        if self.round.running and not is_pause_key:
            used = self.input.key_down(key)
            self.runner.take_inputs()
            return used
        if self.round.running or self.countdown.number or (self.waiting and key == "Escape"):
            self.pause()
        elif self.interrupted and not is_pause_key:
            self._key_while_interrupted(key)
        elif is_pause_key or menu_key(key) == "Escape":
            self.resume()
        else:
            return super().key_down(ALONG_THE_BAR.get(menu_key(key), key))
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
        if self._restart.binding.uses(key):
            self._restart.let_go()
        self.input.key_up(key)
        self.runner.take_inputs()

    def text(self, text: str) -> None:
        self.input.text(text)
        self.runner.take_inputs()

    def _on_canvas(self, x: float, y: float) -> Point:
        return Inset.of(Canvas(*self.round.game.size), STAGE).camera.inner(x, y)

    def has_right_click(self, x: float, y: float) -> bool:
        button = self.round.running and button_at(self.round.frame(), *self._on_canvas(x, y))
        return bool(button and button.secondary_action)

    def hover(self, x: float, y: float) -> None:
        self.input.pointer.move_to(*self._on_canvas(x, y))
        self._follow_pointer()
        if self.round.paused and not self.interrupted:
            super().hover(x, y)

    def mouse_leave(self) -> None:
        self.input.pointer.is_over = False

    def aim(self, x: float, y: float) -> None:
        if self.round.running and self.input.wants_pointer:
            self.input.pointer.stick = x, y

    def _follow_pointer(self) -> None:
        self.input.follow_pointer()
        self.runner.take_inputs()

    def mouse_down(self, x: float, y: float, button: MouseButton) -> None:
        self.hover(x, y)
        if self.round.running and self.input.pointer.is_over:
            self.input.click(f"Mouse {button}", button)
        else:
            super().mouse_down(x, y, button)
        self.runner.take_inputs()

    # The picture

    def draw(self, ui: Ui) -> None:
        mouse = self.input.mouse if self.round.running else None
        inset = self.stage.draw(ui, STAGE, mouse)
        if self._restart.share is not None:
            overlays.draw_restart(ui, self._restart.label, self._restart.share)
            ui.is_moving = True
            return
        if self.round.paused and not (self.waiting or self.countdown.number):
            choices = pause_choices(
                self.live, self.saving, self._links, self.resume, self.again, self.give_up
            )
            overlays.draw_pause(ui, choices, self.interrupted, self._trouble)
            return
        draw_key_bar(ui, self.input, self._best, self._reminders())
        if self.countdown.number:
            overlays.draw_countdown(ui, self.countdown.number)
        elif self.waiting:
            key = key_label(self.pause_keys[0] if self.round.game.pause_keys else "Enter")
            overlays.draw_start(ui, key, self._newcomer, self.resume)
        elif cursor := self.input.cursor():
            ui.ring(inset.camera.outer(cursor.box_on_canvas), palette.GOLD)
        if mouse and not self.input.is_dragging:
            light_up(inset.frame, *mouse)
        if mouse and self.input.pointer.is_steered:
            overlays.draw_pointer(ui, *inset.camera.outer(Box(*mouse, 0, 0)).center)
        ui.is_moving |= self.input.pointer.is_moving

    def _reminders(self) -> list[Reminder]:
        pause = keys_label(self.pause_keys, most=1)
        restart = partial(self.saving.ask_first, _("Start again"), self.again)
        return [
            Reminder(_("Pause"), pause, self.pause),
            Reminder(_("Start again"), self._restart.label, restart),
        ]
