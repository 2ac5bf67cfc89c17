"""The launcher as a front end sees it: `handle` takes events, and `advance` gives the picture."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from launcher.contract.keys import FULL_SCREEN_KEY, is_pad
from launcher.contract.translation import _
from launcher.host.session import Session
from launcher.host.terminal import complain
from launcher.loading.blame import comes_from
from launcher.loading.guard import PluginFailed, guard
from launcher.rounds.spec import RoundSpec
from launcher.ui import events
from launcher.ui.events import Event, Output
from launcher.ui.router import Router
from launcher.ui.screens.dialogs.message import Question
from launcher.ui.screens.round.stage import files_to_load
from launcher.ui.storage_retry import StorageRetry
from launcher.ui.toolkit.layout import DESK, Viewport
from launcher.ui.toolkit.notice_bar import NoticeBar
from launcher.ui.toolkit.screen import InputCooldown, Screen, earliest
from launcher.ui.toolkit.widgets import Ui
from launcher.ui.watch_mode import WatchMode

# What a front end starts with, until it knows its real size
WINDOW_VIEWPORT = Viewport(*DESK, "window")
PAGE_VIEWPORT = Viewport(*DESK, "page")


class App:
    """Passes events to the screen on top, and puts together what the front end shows and plays."""

    def __init__(
        self,
        session: Session,
        viewport: Viewport = WINDOW_VIEWPORT,
        router_type: type[Router] = Router,
    ) -> None:
        """Open the menu. `viewport` holds until `advance` is given another."""
        self.session = session
        self.router = router_type(session, viewport, self._quit)
        self.stack = self.router.stack
        self.watch_mode: WatchMode | None = None
        self.closed = False
        self.frame_seconds = 1 / 60  # a front end that knows its screen's pace sets it
        self.key_was_used = False  # whether the key that has just gone down did something
        self.background_time: float | None = None  # when `advance_in_background` is next due
        self._storage_retry = StorageRetry(self.stack, session)
        self._notice_bar = NoticeBar()
        self._quit_question: Screen | None = None
        self._spec_on_screen: RoundSpec | None = None
        self._files_to_load: list[Path] | None = None

    def handle(self, event: Event) -> None:
        """Pass an event on to the screen on top."""
        screen = self.stack.top
        with self._ending_round_on_error():
            match event:
                case events.KeyDown(names):
                    self.stack.pads.update(key.partition(":")[0] for key in names if is_pad(key))
                    self.stack.keys[names] = screen.choose_key(names)
                    self._key_down(screen, self.stack.keys[names])
                case events.KeyUp(names):
                    self.key_was_used = False
                    screen.key_up(self.stack.keys.pop(names, names[0]))
                # A key that has done something must not also type its character.
                case events.Typing(text) if not self.key_was_used:
                    screen.text(text)
                case events.Paste(text):
                    screen.paste(text)
                case events.SelectAll():
                    screen.select_all()
                case events.MouseMove(x, y):
                    screen.hover(x, y)
                case events.MouseLeave():
                    screen.mouse_leave()
                case events.Aim(x, y, pad):
                    screen.aim(x, y, pad)
                case events.PadChange(pad, plugged_in):
                    if plugged_in:
                        self.stack.pads.add(pad)
                    else:
                        self.stack.pads.discard(pad)
                    screen.pad_change(pad, plugged_in)
                case events.MouseDown(x, y, button) if not screen.ignores(f"Mouse {button}"):
                    screen.mouse_down(x, y, button)
                case events.MouseUp(button):
                    screen.key_up(f"Mouse {button}")
                case events.Scroll(direction):
                    screen.scroll(direction)
                case events.Drop(file):
                    screen.drop(file)
                case events.Back():
                    screen.go_back()
                case events.FocusLost():
                    screen.lose_focus()
                case events.MayClose():
                    self._save_round_in_play()
                case events.Quit():
                    self._quit()

    def tell(self, trouble: events.Trouble) -> None:
        """Show a front end's trouble as a notice. Unlike `handle`, any thread may call it."""
        self.session.notices.replace(trouble.subject, [trouble.message] if trouble.message else [])

    def _key_down(self, screen: Screen, key: str) -> None:
        if key == FULL_SCREEN_KEY:
            screen.lose_focus()  # the picture is gone for a moment
            options = self.session.options
            options.update({"full_screen": not options.values()["full_screen"]})
        else:
            self.key_was_used = screen.ignores(key) or screen.key_down(key)

    def advance(self, now: float, viewport: Viewport) -> Output:
        """Go on to this time, in seconds, and draw the screen for this viewport."""
        self.stack.viewport = viewport
        self.advance_in_background(now)
        times = [self.watch_mode.advance(now) if self.watch_mode else None]
        times += [self._advance_screen(now), self._storage_retry.advance(now)]
        if cooldown := self.stack.top.cooldown:
            cooldown.advance(now)
        ui = self._compose()
        times.append(now + self.frame_seconds if ui.is_moving else None)
        times.append(self._show_notices(now, ui))
        screen = self.stack.top
        if screen.cooldown and not screen.cooldown.is_over:
            times.append(screen.cooldown.ends_at or now)
        options = self.session.options.values()
        return Output(
            picture=ui.canvas,
            sounds=self.stack.take_sounds(),
            next_time=earliest(times),
            coming_sounds=self._coming_sounds(screen.spec),
            voices=self._voices(),
            music_volume=options["music_volume"] / 100 if options["sound"] else 0,
            volume=options["volume"] / 100 if options["sound"] else 0,
            full_screen=options["full_screen"],
            has_text_field=screen.has_text_field,
            uses_f5=viewport.kind == "page" and screen.is_for_game("F5"),
            touch=screen.touch(ui) if viewport.touch else events.Touch(),
            can_go_back=screen.has_way_back,
            closed=self.closed,
        )

    def advance_in_background(self, now: float) -> None:
        """Advance what runs under any screen, such as a room, and draw nothing."""
        times = [screen.advance_in_background(now) for screen in list(self.stack.screens)]
        self.background_time = earliest(times)

    def _show_notices(self, now: float, ui: Ui) -> float | None:
        """Write new notices on the terminal, and draw the notice bar. Gives its next change."""
        notices = self.session.notices
        for notice in notices.fresh():
            complain(notice)
        remarks = [remark for screen in self.stack.screens for remark in screen.remarks]
        is_hidden = self.stack.at_menu  # the menu lists them itself
        next_time = self._notice_bar.advance(now, notices.all() + remarks, is_hidden)
        self._notice_bar.draw(ui)
        return next_time

    def _advance_screen(self, now: float) -> float | None:
        """Advance the screen on top and, if another has come in its place, that one too."""
        screen, next_time = self.stack.top, None
        with self._ending_round_on_error():
            next_time = screen.advance(now)
        return next_time if screen is self.stack.top else self._advance_screen(now)

    def _compose(self) -> Ui:
        with self._ending_round_on_error(read_only=True):
            return self.stack.top.compose()
        return self.stack.top.compose()  # a view has failed, and another screen says so

    def _coming_sounds(self, spec: RoundSpec | None) -> list[Path] | None:
        """Give the files to load in advance. They are only listed once for a round."""
        if spec is not self._spec_on_screen:
            self._spec_on_screen, self._files_to_load = spec, files_to_load(spec) if spec else None
        return self._files_to_load

    def _voices(self) -> list[events.Voice]:
        """Give the tracks of the round on screen, or of one that is paused under a question."""
        with self._ending_round_on_error(read_only=True):
            return self._round_screen().voices()
        return []

    def _round_screen(self) -> Screen:
        """Give the highest screen that shows a round, or else the one on top."""
        for screen in reversed(self.stack.screens):
            if screen.spec:
                return screen
        return self.stack.top

    def _save_round_in_play(self) -> None:
        for screen in self.stack.screens:  # the round may be under its settings, or a question
            screen.save_now()

    def _quit(self) -> None:
        """Close, but ask first if something would be lost. Quitting a second time is a yes."""
        has_asked = self.stack.top is self._quit_question
        warning = "".join(screen.quit_warning for screen in self.stack.screens)
        if warning and not has_asked:
            self.stack.top.lose_focus()
            self._ask_before_quitting(warning)
            return
        self.close()
        if not has_asked and (count := self.session.history.flush()):
            self.closed = False
            body = _("Rounds that could not be saved: {count}.").format(count=count)
            self._ask_before_quitting(f"{body}\n\n{self.session.history.why_failing()}")

    def _ask_before_quitting(self, body: str) -> None:
        self._quit_question = Question(self.stack, _("Quit?"), body, _("Quit anyway"), self.close)
        self.stack.open(self._quit_question)

    def close(self) -> None:
        """Close every screen, which saves the round in play."""
        self.closed = True
        while not self.stack.at_menu:
            with self._ending_round_on_error():
                self.stack.back()
        self.router.menu.leave()
        self.session.history.flush()

    @contextmanager
    def _ending_round_on_error(self, read_only: bool = False) -> Iterator[None]:
        """If a plugin raises or hangs in the block, end its round and say why. Borne goes on.

        A `read_only` block does not change the round, so Ctrl-C there leaves it fit to save.
        """
        catalog, screen = self.session.catalog, self._round_screen()
        plugins = catalog.plugins_of(screen.spec) if screen.spec else catalog.found
        try:
            with guard(plugins):
                yield
        except KeyboardInterrupt as error:
            if screen.spec and not read_only and comes_from(plugins, error):
                self.stack.drop(screen)  # half a tick cannot be played again: the last save stays
            raise
        except Exception as error:
            if screen.spec is None:
                raise
            is_plugins_doing = isinstance(error, PluginFailed) or comes_from(plugins, error)
            if not is_plugins_doing:
                with suppress(Exception), guard(plugins):  # the same fault again is shown below
                    screen.rescue()
            self.stack.drop(screen)
            self.router.show_failure(error, screen.spec, InputCooldown(screen.is_for_game))
