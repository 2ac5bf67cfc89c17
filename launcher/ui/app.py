"""The launcher as a front end sees it: `handle` takes events, and `advance` gives the picture."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from launcher.contract.keys import FULL_SCREEN_KEY, is_pad
from launcher.contract.translation import _
from launcher.host.session import Session
from launcher.host.terminal import complain
from launcher.loading.blame import PLUGIN_ERRORS, blame_round
from launcher.loading.watchdog import watchdog
from launcher.ui import events
from launcher.ui.events import Event, Output
from launcher.ui.hush import Hush
from launcher.ui.layout import Viewport
from launcher.ui.notice_bar import NoticeBar
from launcher.ui.routes import Routes
from launcher.ui.screen import Screen
from launcher.ui.screens.message import Question
from launcher.ui.sounds import sound_files
from launcher.ui.stack import Stack
from launcher.ui.upkeep import Upkeep
from launcher.ui.watch import Watch
from launcher.ui.widgets import Ui

# What the two front ends give. Each scales the picture to the room that it really has.
WINDOW_VIEWPORT = Viewport(960, 640, "window")
PAGE_VIEWPORT = Viewport(960, 640, "page")


class App:
    def __init__(self, session: Session, has_a_window: bool = True) -> None:
        self.session = session
        self.stack = Stack(self._quit, has_a_window)
        self.routes = Routes(self.stack, session, self.stack.pads)
        self.watch: Watch | None = None
        self.closed = False
        self.frame_seconds = 1 / 60  # a front end that knows its screen's pace sets it
        self._upkeep = Upkeep(self.stack, session)
        self._bar = NoticeBar()
        self.key_was_used = False
        self._quit_question: Screen | None = None
        self.stack.open(self.routes.menu)

    def handle(self, event: Event) -> None:
        screen = self.stack.top
        with self._guard():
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
                case events.Aim(x, y):
                    screen.aim(x, y)
                case events.PadChange(pad, plugged_in):
                    (self.stack.pads.add if plugged_in else self.stack.pads.discard)(pad)
                    screen.pad_change(pad, plugged_in)
                case events.MouseDown(x, y, button) if not _is_hushed(screen, f"Mouse {button}"):
                    screen.mouse_down(x, y, button)
                case events.MouseUp(button):
                    screen.key_up(f"Mouse {button}")
                case events.Scroll(direction):
                    screen.scroll(direction)
                case events.Drop(file):
                    screen.drop(file)
                case events.FocusLost():
                    screen.lose_focus()
                case events.MayClose():
                    self._save_round_in_play()
                case events.Quit():
                    self._quit()

    def has_right_click(self, x: float, y: float) -> bool:
        with self._guard(only_looks=True):
            return self.stack.top.has_right_click(x, y)
        return False

    def tell(self, trouble: events.Trouble) -> None:
        """Unlike `handle`, any thread may call it."""
        self.session.notices.replace(trouble.subject, [trouble.message] if trouble.message else [])

    def _key_down(self, screen: Screen, key: str) -> None:
        if key == FULL_SCREEN_KEY:
            screen.lose_focus()  # the picture is gone for a moment
            options = self.session.options
            options.update({"full_screen": not options.values()["full_screen"]})
        else:
            self.key_was_used = _is_hushed(screen, key) or screen.key_down(key)

    def advance(self, now: float) -> Output:
        """Go on to this time, in seconds."""
        times = [self.watch.advance(now) if self.watch else None]
        times += [self._advance_screen(now), self._upkeep.advance(now)]
        if hush := self.stack.top.hush:
            hush.advance(now)
        ui = self._compose()
        times.append(now + self.frame_seconds if ui.is_moving else None)
        screen, notices = self.stack.top, self.session.notices
        for notice in notices.fresh():
            complain(notice)
        said = notices.all() + [remark for one in self.stack.screens for remark in one.remarks]
        times.append(self._bar.advance(now, said, hidden=self.stack.at_menu))  # the menu lists them
        self._bar.draw(ui)
        if screen.hush and not screen.hush.over:
            times.append(screen.hush.until or now)
        options = self.session.options.values()
        return Output(
            picture=ui.canvas,
            sounds=self.stack.take_sounds(),
            next_time=min((time for time in times if time is not None), default=None),
            coming_sounds=sound_files(screen.spec) if screen.spec else None,
            music=self._music(),
            music_volume=options["music_volume"] / 100 if options["sound"] else 0,
            volume=options["volume"] / 100 if options["sound"] else 0,
            full_screen=options["full_screen"],
            has_text_field=screen.has_text_field,
            closed=self.closed,
        )

    def _advance_screen(self, now: float) -> float | None:
        screen, next_time = self.stack.top, None
        with self._guard():
            next_time = screen.advance(now)
        return next_time if screen is self.stack.top else self._advance_screen(now)

    def _compose(self) -> Ui:
        with self._guard(only_looks=True):
            return self.stack.top.compose()
        return self.stack.top.compose()  # a view has failed, and another screen says so

    def _music(self) -> events.Music | None:
        """That of the round on screen, or of one that is paused under a question."""
        with self._guard(only_looks=True):
            return self._round_screen().music()
        return None

    def _round_screen(self) -> Screen:
        return next((one for one in reversed(self.stack.screens) if one.spec), self.stack.top)

    def _save_round_in_play(self) -> None:
        for screen in self.stack.screens:  # it may be under its settings, or a question
            screen.save_now()

    def _quit(self) -> None:
        """Close, but ask first if rounds would be lost. Quitting a second time is a yes."""
        has_asked = self.stack.top is self._quit_question
        self.close()
        if not has_asked and (count := self.session.history.flush()):
            self.closed = False
            body = _("Rounds that could not be saved: {count}.").format(count=count)
            body += "\n\n" + self.session.history.why_failing()
            question = Question(self.stack, _("Quit?"), body, _("Quit anyway"), self.close)
            self._quit_question = question
            self.stack.open(question)

    def close(self) -> None:
        """The round in play is saved."""
        self.closed = True
        while not self.stack.at_menu:
            with self._guard():
                self.stack.back()
        self.routes.menu.leave()
        self.session.history.flush()

    @contextmanager
    def _guard(self, only_looks: bool = False) -> Iterator[None]:
        """A plugin that raises or hangs ends its round, and nothing else."""
        catalog = self.session.catalog
        screen = self._round_screen()
        try:
            with watchdog(catalog.found):
                yield
        except KeyboardInterrupt as error:
            if screen.spec and not only_looks and blame_round(error, screen.spec, catalog):
                self.stack.drop(screen)  # half a tick cannot be played again: the last save stays
            raise
        except PLUGIN_ERRORS as error:
            if screen.spec is None:
                raise
            if not blame_round(error, screen.spec, catalog):
                with suppress(*PLUGIN_ERRORS):  # the same fault again, which is told below
                    screen.rescue()
            self.stack.drop(screen)
            self.routes.failure(error, screen.spec, Hush(screen.is_for_game))


def _is_hushed(screen: Screen, key: str) -> bool:
    return screen.hush is not None and screen.hush.swallows(key)
