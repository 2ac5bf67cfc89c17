"""What every screen does unless it says otherwise, and what it may ask of the launcher."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Protocol

from launcher.contract.record import Challenge, MouseButton
from launcher.contract.translation import Phrase
from launcher.loading.resolve import Request
from launcher.rounds.spec import RoundSpec
from launcher.ui.destinations import Destination
from launcher.ui.events import Sound, Touch, Voice
from launcher.ui.toolkit.focus import DIRECTIONS, menu_key, neighbour
from launcher.ui.toolkit.layout import Viewport
from launcher.ui.toolkit.pages import Pages
from launcher.ui.toolkit.widgets import Ui

QUIET_SECONDS = 0.7
DOUBLE_CLICK_SECONDS = 0.4
Invite = Callable[[Request | Challenge], None]


class InputCooldown:
    """Keeps from a screen that has just appeared what was meant for the one before it.

    It swallows the keys that `is_stray` picks, until none has come for a while.
    """

    def __init__(self, is_stray: Callable[[str], bool], seconds: float = QUIET_SECONDS) -> None:
        self.is_stray, self.seconds = is_stray, seconds
        self.is_over = False
        self.ends_at: float | None = None

    @classmethod
    def for_double_click(cls) -> "InputCooldown":
        return cls(lambda key: key.startswith("Mouse "), DOUBLE_CLICK_SECONDS)

    def swallows(self, key: str) -> bool:
        if self.is_over or not self.is_stray(key):
            return False
        self.ends_at = None  # the wait starts again
        return True

    def advance(self, now: float) -> None:
        if self.ends_at is None:
            self.ends_at = now + self.seconds
        self.is_over = now >= self.ends_at


class Navigator(Protocol):
    """All that a screen may ask of the launcher around it."""

    @property
    def viewport(self) -> Viewport: ...

    @property
    def pads(self) -> set[str]:
        """The pads that are plugged in."""

    @property
    def menu_label(self) -> Phrase | str:
        """What a button says that leaves a round for the first screen."""

    @property
    def invite(self) -> Invite | None:
        """What opens a room for a game or a challenge. None where there can be no room."""

    def go(self, destination: Destination) -> None:
        """Have the Router open the screen for a destination."""

    def open(self, screen: "Screen") -> None:
        """Open a screen that needs nothing of the session, such as a dialog."""

    def replace(self, screen: "Screen") -> None:
        """Close the screen on top, and open another in its place."""

    def back(self) -> None:
        """Close the screen on top, unless it is the menu."""

    def back_to_menu(self) -> None:
        """Close screens down to the menu, or to one that stands in for it."""

    def ignore_double_click(self) -> None:
        """Keep the second half of a double click from the screen that is now on top."""

    def sound(self, *sounds: Sound) -> None:
        """Play these sounds with the next picture."""

    def keys_down(self) -> list[str]: ...

    def quit(self) -> None: ...


def earliest(times: Iterable[float | None]) -> float | None:
    """Give the first of these times. None stands for never."""
    return min((time for time in times if time is not None), default=None)


def offers_controls(navigator: Navigator) -> bool:
    """Whether there is anything to rebind. On a touch screen, that takes a pad."""
    return not navigator.viewport.touch or bool(navigator.pads)


class Screen:
    """A screen draws itself on a `Ui`, and its buttons then work with keyboard, mouse and pad."""

    focus = ""  # the name of a button. If none has it, the first one has the focus.
    spec: RoundSpec | None = None  # of the round that it shows: a plugin's error ends only that
    pages: Pages[Any] | None = None  # the list that the wheel, Page Up and Page Down turn
    cooldown: InputCooldown | None = None  # on a screen that the player did not ask for
    remarks: Sequence[str] = ()  # shown at its foot for a while, like notices
    has_text_field = False
    stands_in_for_menu = False  # whether leaving a round leads back here, and no further
    _has_had_keys = False  # a touch screen shows the focus only once keys have moved it

    def __init__(self, navigator: Navigator) -> None:
        self.navigator = navigator

    # Questions. They change nothing.

    @property
    def has_way_back(self) -> bool:
        """Whether there is something before this screen. If not, a phone's Back leaves the page."""
        return True

    @property
    def quit_warning(self) -> str:
        """What others would lose if Borne were closed while this screen is open."""
        return ""

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def compose(self) -> Ui:
        """Draw the screen on a new `Ui`, with the focus on a button that exists."""
        viewport = self.navigator.viewport
        shows_focus = self._has_had_keys or not viewport.touch
        ui = Ui(viewport, self.focus, shows_focus)
        self.draw(ui)
        reachable = [name for name, button in ui.buttons.items() if not button.mouse_only]
        if reachable and self.focus not in reachable:
            first = next((name for name in reachable if name != "back"), "back")
            ui = Ui(viewport, first, shows_focus)
            self.draw(ui)
        return ui

    def voices(self) -> list[Voice]:
        """Give the music and the other tracks that go with the screen."""
        return []

    def touch(self, ui: Ui) -> Touch:
        """Say what fingers do on this picture of the screen, besides tapping and swiping."""
        return Touch()

    def choose_key(self, names: Sequence[str]) -> str:
        """Choose which of a key's names counts on this screen."""
        return names[0]

    def is_for_game(self, key: str) -> bool:
        """Whether the player would press this key, or mouse button, to play."""
        return False

    # What the player does

    def ignores(self, key: str) -> bool:
        """Whether the cooldown swallows this key or mouse button. If so, it starts again."""
        return self.cooldown is not None and self.cooldown.swallows(key)

    def key_down(self, key: str) -> bool:
        """Move the focus, press a button or go back. Gives whether the key did something."""
        key, ui = menu_key(key), self.compose()
        button = ui.buttons.get(ui.focus)
        if button:
            self.focus = ui.focus
        if key == "Escape":
            self.dismiss()
        elif key in ("PageUp", "PageDown"):
            self.scroll(1 if key == "PageDown" else -1)
        elif button and key in ("Enter", "Space"):
            button.press()
        elif button and button.adjust and key in ("Left", "Right"):
            button.adjust(DIRECTIONS[key][0])
        elif button and key in (*DIRECTIONS, "Tab"):
            boxes = {name: other.box for name, other in ui.buttons.items() if not other.mouse_only}
            self._has_had_keys = True
            self.move_focus(neighbour(boxes, ui.focus, key))
        else:
            return False
        return True

    def dismiss(self) -> None:
        """Leave the screen, as Escape asks. A screen may first ask a question."""
        self.navigator.back()

    def go_back(self) -> None:
        """The player presses a phone's Back."""
        self.key_down("Escape")

    def move_focus(self, name: str) -> None:
        self.focus = name

    def hover(self, x: float, y: float) -> None:
        ui = self.compose()
        if (name := ui.button_at(x, y)) and not ui.buttons[name].mouse_only:
            self.focus = name

    def mouse_down(self, x: float, y: float, button: MouseButton) -> None:
        self.hover(x, y)
        ui = self.compose()
        if button == "left" and (name := ui.button_at(x, y)):
            ui.buttons[name].press()

    def scroll(self, direction: int) -> None:
        if self.pages:
            self.pages.scroll(direction)

    def mouse_leave(self) -> None:
        """The mouse has left the window."""

    def aim(self, x: float, y: float, pad: str) -> None:
        """A pad's right stick has moved."""

    def pad_change(self, pad: str, plugged_in: bool) -> None:
        """A pad is plugged in or unplugged."""

    def key_up(self, key: str) -> None:
        """A key, a pad button or a mouse button ("Mouse left") goes up."""

    def text(self, text: str) -> None:
        """The player types."""

    def paste(self, text: str) -> None:
        """The player pastes a text. It only happens on a screen that has a text field."""

    def select_all(self) -> None:
        """The player selects the whole text of the screen's field."""

    def drop(self, file: Path) -> None:
        """A file is dropped on the window."""

    def lose_focus(self) -> None:
        """The player turns to another window."""

    # What happens to it

    def advance(self, now: float) -> float | None:
        """Go on to this time, in seconds. Gives when it must next be called, if ever."""
        return None

    def advance_in_background(self, now: float) -> float | None:
        """Do what cannot wait, even under other screens. Gives when it must next be called."""
        return None

    def come_back(self) -> None:
        """The screen above this one has closed."""

    def leave(self) -> None:
        """This screen closes."""

    def save_now(self) -> None:
        """The front end may be ended at any moment, with this screen still open."""

    def rescue(self) -> None:
        """Save what can be saved: a fault of the launcher's own is about to end this screen."""
