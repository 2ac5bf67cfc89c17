"""The screen of a round in play: its phases, its keys and mouse, and its picture."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto

from launcher.contract.keys import same_key
from launcher.contract.record import MouseButton
from launcher.contract.translation import _
from launcher.host.bindings import pause_keys
from launcher.host.live import LiveRound
from launcher.host.lobby import Lobby
from launcher.rounds.runner import Runner
from launcher.rounds.spec import RoundSpec
from launcher.ui.destinations import ToControls, ToDevices
from launcher.ui.events import Touch, Voice
from launcher.ui.screens.dialogs.choices import Choice, behind_one_button
from launcher.ui.screens.round import overlays, pause
from launcher.ui.screens.round.end import End
from launcher.ui.screens.round.game_input import GameInput
from launcher.ui.screens.round.game_touch import gesture_lines, touch_of
from launcher.ui.screens.round.key_bar import Reminder, draw_key_bar, draw_status
from launcher.ui.screens.round.leaving import Leaving
from launcher.ui.screens.round.outcome import finish_round
from launcher.ui.screens.round.passing import draw_passing, lone_viewer, needs_screen_alone
from launcher.ui.screens.round.saving import Saving
from launcher.ui.screens.round.stage import PlayArea, Stage, take_sounds, voices_of
from launcher.ui.screens.round.starting import LONG_ROUND_SECONDS, Countdown, RestartKey
from launcher.ui.toolkit.focus import is_menu_key, menu_key
from launcher.ui.toolkit.key_labels import device_label, key_label, keys_label
from launcher.ui.toolkit.layout import Inset
from launcher.ui.toolkit.screen import InputCooldown, Navigator, Screen, earliest
from launcher.ui.toolkit.widgets import Ui

ALONG_THE_ROW = {"Up": "Left", "Down": "Right"}  # where the pause's buttons are all in one row
GESTURES_SECONDS = 8  # of play: after that, their list no longer hides the game
PASSING_SECONDS = 0.4  # without a key, before the screen can be taken


class Phase(Enum):
    """The states of the play screen. The round's clock runs only while it is PLAYING."""

    WAITING = auto()  # for the player to press a key and start
    COUNTDOWN = auto()
    PLAYING = auto()
    PASSING = auto()  # hidden, until the person whose turn it is has the screen to themselves
    PAUSED = auto()
    INTERRUPTED = auto()  # paused, but not by the player, who may still be pressing the game's keys
    FINISHED = auto()  # over, and stored


class Play(Screen):
    """A round in play. When the round is over, the End screen takes its place."""

    spec: RoundSpec

    def __init__(
        self,
        navigator: Navigator,
        live: LiveRound,
        lobby: Lobby,
        has_animations: Callable[[], bool],
        waits: bool = False,
    ) -> None:
        """With `waits`, a real-time round does not start until its player presses a key."""
        super().__init__(navigator)
        self.live, self.round, self.spec, self.lobby = live, live.round, live.round.spec, lobby
        self._has_animations = has_animations
        lobby.devices.note_start()
        self._area = PlayArea(self.round, navigator, lambda: self.stage.seat)
        self.input = GameInput(self.round, lobby.keys(), self._area)
        self.runner = Runner(self.round, [self.input], bots=live.bots)
        self.stage: Stage = Stage(self.runner, has_animations(), lobby.wardrobe().chosen)
        self.saving = Saving(live)
        self.leaving = Leaving(navigator, live, lobby, self.saving)
        self.countdown = Countdown(navigator)
        self.pause_keys = pause_keys(self.round.game)
        self._best, self._was_resumed = live.best_to_beat(), live.has_save
        self._best_shown = self._best or live.hidden_best()
        self._reason_for_pause = ""
        is_real_time = bool(self.round.model.ticks_per_second)
        self._awaited_player = self.round.player if waits and is_real_time else ""
        self.phase = self._first_phase()
        if self.phase is not Phase.PLAYING:
            self.round.pause()
        self.stage.seat = lone_viewer(self.spec)
        self._follow_turn()
        self.come_back()

    def _first_phase(self) -> Phase:
        if self.live.steps:  # a saved round goes on
            return Phase.PAUSED if self.round.paused else Phase.PLAYING
        if self._awaited_player:
            return Phase.WAITING
        if self._has_countdown:
            return Phase.COUNTDOWN
        return Phase.WAITING if self.round.paused else Phase.PLAYING

    @property
    def _has_countdown(self) -> bool:
        return bool(self.spec.mode and self.spec.mode.countdown)

    @property
    def _can_be_paused(self) -> bool:
        return self.phase in (Phase.COUNTDOWN, Phase.PLAYING, Phase.PASSING)

    def come_back(self) -> None:
        """Read the keys and the options again: the pause leads to screens that change them."""
        self.input.keys = self.lobby.keys()
        self.stage.animations = self._has_animations()
        self._restart = RestartKey(self.lobby.restart_binding(), self.round)

    # Time

    def advance(self, now: float) -> float | None:
        if self._restart.has_been_held(now):
            self.leaving.start_again()
            return None
        if self.phase is Phase.COUNTDOWN and self.countdown.advance(now):
            self._start_playing(self.countdown.seconds_held)
        self.saving.count_time(now)
        if self.runner.is_late(now):
            self.interrupt()
        self.input.move_pointers(now)
        self._take_inputs()
        self.runner.advance(now)
        self._follow_turn()
        self.stage.advance(now, self.round.paused)
        self.saving.advance(now)
        self.navigator.sound(*take_sounds(self.round))
        if self.round.over and self.phase is not Phase.FINISHED:
            self._finish()
        next_number = self.countdown.next_time if self.phase is Phase.COUNTDOWN else None
        return earliest([self.runner.next_time, self.saving.next_time, next_number])

    def voices(self) -> list[Voice]:
        return voices_of(self.round, self.round.running or self.phase is Phase.PASSING)

    def touch(self, ui: Ui) -> Touch:
        if self.phase is Phase.PASSING:
            return super().touch(ui)
        return touch_of(self.input, ui.canvas, self._can_be_paused)

    def _finish(self) -> None:
        """Store the round, and show its end screen."""
        self.phase = Phase.FINISHED
        outcome = finish_round(self.live, self.lobby, self._best)
        end = End(self.navigator, self.live, self.lobby, self.stage, outcome)
        end.cooldown = InputCooldown(self._may_be_stray)
        self.navigator.replace(end)
        self.navigator.sound("win" if outcome.is_a_win else "lose")

    # Whose screen it is

    def _take_inputs(self) -> None:
        self.runner.take_inputs()
        self._follow_turn()

    def _follow_turn(self) -> None:
        """Ask for the screen to be passed on, if someone else must now see it alone."""
        if self.phase is not Phase.PLAYING:
            return
        if not needs_screen_alone(self.round, self._area):
            self.stage.seat = lone_viewer(self.spec)
        elif self.input.turn != self.stage.seat:
            self._stop(Phase.PASSING, "take screen")
            if self.round.inputs:  # a double press must not uncover the next player's frame
                self.cooldown = InputCooldown(lambda key: not self._pauses(key), PASSING_SECONDS)

    def _take_screen(self) -> None:
        self.stage.seat = self.input.turn
        self._start_playing({})
        self.navigator.ignore_double_click()

    # From one phase to another

    def _stop(self, phase: Phase, focus: str) -> None:
        """Stop the round, and show nobody's secrets to the others."""
        self.phase, self.focus, self.cooldown = phase, focus, None
        self.stage.seat = lone_viewer(self.spec)
        self.round.pause()
        self.runner.stop_clock()
        self.input.let_go()

    def pause(self) -> None:
        self._stop(Phase.PAUSED, "resume")
        self.saving.autosave()

    def interrupt(self) -> None:
        """Pause without being asked to, and ignore the game's keys for a moment."""
        self.pause()
        self.phase, self.cooldown = Phase.INTERRUPTED, InputCooldown(self.is_for_game)

    def resume(self) -> None:
        """Start a round that waits, or go on with one that is paused."""
        if self.phase is Phase.WAITING and self._has_countdown:
            self.phase = Phase.COUNTDOWN
        else:
            self._start_playing({})

    def _start_playing(self, seconds_held: Mapping[str, float]) -> None:
        """Let the round run. `seconds_held` says how long each key was down in the countdown."""
        self.phase, self.cooldown, self._reason_for_pause = Phase.PLAYING, None, ""
        self.round.resume()
        for key in self.navigator.keys_down():
            may_have_resumed = menu_key(key) in ("Enter", "Space", "Escape") or self._pauses(key)
            if not may_have_resumed:
                self.input.hold(key, self.input.actions_of(key))
                if seconds := seconds_held.get(key):
                    self.input.tell_time_held(key, seconds)
        self._take_inputs()

    # Leaving

    def leave(self) -> None:
        if self.round.over and self.phase is not Phase.FINISHED:  # it ended in the last instant
            self.phase = Phase.FINISHED
            self.live.finish()
        self.live.remember_now()
        # It is saved even if nothing has moved, since another window may have discarded its save.
        if self.saving.is_worth_saving:
            self.live.save()

    def save_now(self) -> None:
        self.saving.save_now()

    def rescue(self) -> None:
        self.live.save()

    # Keys

    def choose_key(self, names: Sequence[str]) -> str:
        known = {*self.pause_keys, *self._restart.binding.keys, *self.input.keys_in_use()}
        return next((name for name in names if name in known), names[0])

    def is_for_game(self, key: str) -> bool:
        return self.input.is_for_game(key)

    def _may_be_stray(self, key: str) -> bool:
        """Whether it may be meant for a round that has just ended, as any tap may."""
        return self.is_for_game(key) or (self.navigator.viewport.touch and key == "Mouse left")

    def _pauses(self, key: str) -> bool:
        return any(same_key(key, pause_key) for pause_key in self.pause_keys)

    def _restarts(self, key: str) -> bool:
        is_for_buttons = self.phase is not Phase.PLAYING and is_menu_key(key)
        is_free = not is_for_buttons and self.phase is not Phase.INTERRUPTED
        return is_free and self._restart.binding.uses(key)

    def key_down(self, key: str) -> bool:
        if self._restarts(key):
            self._press_restart_key()
        elif self._pauses(key):
            self._press_pause_key(key)
        elif self.phase is Phase.COUNTDOWN:
            return False
        elif self.phase is Phase.PLAYING:
            was_used = self.input.key_down(key)
            self._take_inputs()
            return was_used
        elif self.phase is Phase.PASSING:
            return super().key_down(key)
        elif self.phase is Phase.INTERRUPTED:
            self._press_key_while_interrupted(key)
        elif menu_key(key) == "Escape":
            self.resume()
        elif self.navigator.viewport.is_small:
            return super().key_down(key)
        else:
            return super().key_down(ALONG_THE_ROW.get(menu_key(key), key))
        return True

    def _press_restart_key(self) -> None:
        if self._was_resumed or self.saving.seconds_played >= LONG_ROUND_SECONDS:
            self._restart.hold()
        else:
            self.leaving.start_again()

    def _press_pause_key(self, key: str) -> None:
        """Pause or resume. Any pause key starts a round that waits, except Escape."""
        if self._can_be_paused or (self.phase is Phase.WAITING and key == "Escape"):
            self.pause()
        else:
            self.resume()

    def _press_key_while_interrupted(self, key: str) -> None:
        """Take only Enter and Tab, so that a player who goes on playing chooses nothing."""
        if self.is_for_game(key):
            return
        if menu_key(key) == "Enter":
            self.resume()
        elif menu_key(key) == "Tab":
            self.phase, self.cooldown = Phase.PAUSED, None
            super().key_down(key)

    def key_up(self, key: str) -> None:
        if self._restart.binding.uses(key):
            self._restart.let_go()
        self.input.key_up(key)
        self._take_inputs()

    def text(self, text: str) -> None:
        self.input.text(text)
        self._take_inputs()

    def dismiss(self) -> None:
        """Pause: a pad's B, while the screen is being passed on, must not end the round."""
        self.pause()

    def go_back(self) -> None:
        """Pause. From the pause, save the round and leave it."""
        if self._can_be_paused:
            self.pause()
        else:
            self.leaving.save_and_leave()

    def lose_focus(self) -> None:
        self._restart.let_go()
        if self._can_be_paused:
            self.interrupt()

    def pad_change(self, pad: str, plugged_in: bool) -> None:
        if plugged_in:
            self._reason_for_pause = ""
        elif self.input.has_used(pad):
            self.lose_focus()
            self._reason_for_pause = _("{pad} is unplugged.").format(pad=device_label(pad))
        self.come_back()

    # The mouse and the pads' sticks

    def hover(self, x: float, y: float) -> None:
        self.input.move_mouse(*self.input.area.on_canvas(x, y))
        self._take_inputs()
        if self.phase in (Phase.WAITING, Phase.PASSING, Phase.PAUSED):
            super().hover(x, y)

    def mouse_leave(self) -> None:
        self.input.mouse_pointer.is_on_canvas = False

    def mouse_down(self, x: float, y: float, button: MouseButton) -> None:
        self.hover(x, y)
        if self.phase is Phase.PLAYING and self.input.mouse_pointer.is_on_canvas:
            self.input.click(f"Mouse {button}", button)
        elif self.phase is Phase.WAITING and self.navigator.viewport.touch:
            self.resume()
        else:
            super().mouse_down(x, y, button)
        self._take_inputs()

    def scroll(self, direction: int) -> None:
        if self.phase is Phase.PLAYING:
            self.input.scroll(direction)
            self._take_inputs()

    def aim(self, x: float, y: float, pad: str) -> None:
        if self.phase is Phase.PLAYING:
            self.input.aim(x, y, pad)

    # The picture

    def draw(self, ui: Ui) -> None:
        if self.phase is Phase.PASSING and (turn := self.round.context.turn):
            draw_passing(ui, turn, self._take_screen)
            return
        is_playing = self.phase is Phase.PLAYING
        mouse = self.input.mouse_pointer.position_for_view if is_playing else None
        frame = self.stage.frame(ui, ui.viewport.stage, mouse)
        if self._restart.share_held is not None:
            ui.picture(frame, ui.viewport.stage)
            overlays.draw_restart(ui, self._restart.label, self._restart.share_held)
        elif self.phase in (Phase.PAUSED, Phase.INTERRUPTED):
            room = pause.draw_pause(ui, self._pause_choices())
            ui.picture(frame, room)
            is_interrupted = self.phase is Phase.INTERRUPTED
            overlays.draw_pause_notes(ui, room, self._reason_for_pause, is_interrupted)
        else:
            self._draw_round(ui, ui.picture(frame, ui.viewport.stage))

    def _draw_round(self, ui: Ui, inset: Inset) -> None:
        """Draw what goes around and over the picture, unless the round is paused."""
        if ui.viewport.touch:
            draw_status(ui, self.round, inset.box_on_canvas, self._best_shown)
            if self._teaches_gestures and (lines := gesture_lines(self.input)):
                overlays.draw_gestures(ui, lines, is_raised=self.phase is not Phase.PLAYING)
        else:
            best, reminders = self._best_shown, self._reminders()
            draw_key_bar(ui, self.input, inset.frame, best, reminders, self._open_controls)
        if self.phase is Phase.COUNTDOWN:
            overlays.draw_countdown(ui, self.countdown.number)
        elif self.phase is Phase.WAITING:
            key = key_label(self.pause_keys[0] if self.round.game.pause_keys else "Enter")
            overlays.draw_start(ui, key, self._awaited_player, self.resume)
        else:
            overlays.draw_pointers(ui, self.input, inset)

    @property
    def _teaches_gestures(self) -> bool:
        """Whether the round has just begun, and its player has made no move."""
        is_young = not self._was_resumed and self.saving.seconds_played < GESTURES_SECONDS
        return is_young and self.input.is_untouched

    def _reminders(self) -> list[Reminder]:
        """Give the launcher's own keys, for the bar."""
        again = self.leaving.start_again_button()
        return [
            Reminder(_("Pause"), keys_label(self.pause_keys, most=1), self.pause),
            Reminder(again.label, self._restart.label, again.press),
        ]

    def _pause_choices(self) -> list[Choice]:
        finish = [Choice("finish", _("Finish"), self.round.finish)]
        rest = pause.adjustments(self.navigator, self.live, self._open_controls)
        rest += pause.gestures(self.navigator, self.input)
        if self.saving.is_worth_saving:
            rest.append(self.leaving.give_up_button())
        return [
            Choice("resume", _("Resume"), self.resume),
            self.leaving.start_again_button(),
            *(finish if self.round.game.endless else []),
            self.leaving.leave_button(),
            behind_one_button(self.navigator, rest),
        ]

    def _open_controls(self) -> None:
        if self._can_be_paused:
            self.pause()
        if len(self.spec.people) > 1:
            takes_turns = self.round.context.turn is not None
            self.navigator.go(ToDevices(self.lobby, takes_turns))
        else:
            self.navigator.go(ToControls(self.round.game, self.lobby.lone_player()))
