"""What every screen does unless it says otherwise: buttons for keyboard, mouse and pad."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

from launcher.contract.record import MouseButton
from launcher.rounds.spec import RoundSpec
from launcher.ui.events import Music, Sound, Touch
from launcher.ui.focus import DIRECTIONS, menu_key, neighbour
from launcher.ui.hush import Hush
from launcher.ui.pages import Pages
from launcher.ui.widgets import Ui


class Navigator(Protocol):
    """All that a screen may ask of the launcher around it."""

    def open(self, screen: "Screen") -> None: ...

    def replace(self, screen: "Screen") -> None: ...

    def back(self) -> None: ...

    def back_to_menu(self) -> None: ...

    def ignore_double_click(self) -> None:
        """On the screen that is now showing."""

    def sound(self, *sounds: Sound) -> None: ...

    def keys_down(self) -> list[str]: ...

    def quit(self) -> None: ...

    @property
    def has_a_window(self) -> bool:
        """A page can be neither closed nor sized."""


class Screen:
    focus = ""  # the name of a button. If none has it, the first one has the focus.
    spec: RoundSpec | None = None  # the plugins whose code it runs: their errors end only it
    pages: Pages[Any] | None = None
    hush: Hush | None = None  # on a screen that the player did not ask for
    remarks: Sequence[str] = ()  # shown at its foot for a while, like notices
    has_text_field = False

    def __init__(self, navigator: Navigator) -> None:
        self.navigator = navigator

    # Questions. They change nothing.

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def compose(self) -> Ui:
        ui = Ui(self.focus)
        self.draw(ui)
        reachable = [name for name, button in ui.buttons.items() if not button.mouse_only]
        if reachable and self.focus not in reachable:
            ui = Ui(next((name for name in reachable if name != "back"), "back"))
            self.draw(ui)
        return ui

    def music(self) -> Music | None:
        return None

    def touch_keys(self) -> Touch | None:
        return None

    def has_right_click(self, x: float, y: float) -> bool:
        """Whether a finger that rests there stands for it."""
        return False

    def choose_key(self, names: Sequence[str]) -> str:
        """Which of a key's names counts here."""
        return names[0]

    def is_for_game(self, key: str) -> bool:
        """Whether the player would press this key, or mouse button, to play."""
        return False

    # What the player does

    def key_down(self, key: str) -> bool:
        """Whether the key did something."""
        key, ui = menu_key(key), self.compose()
        button = ui.buttons.get(ui.focus)
        if button:
            self.focus = ui.focus
        if key == "Escape":
            self.navigator.back()
        elif key in ("PageUp", "PageDown"):
            self.scroll(1 if key == "PageDown" else -1)
        elif button and key in ("Enter", "Space"):
            button.press()
        elif button and button.adjust and key in ("Left", "Right"):
            button.adjust(DIRECTIONS[key][0])
        elif button and key in (*DIRECTIONS, "Tab"):
            boxes = {name: one.box for name, one in ui.buttons.items() if not one.mouse_only}
            self.move_focus(neighbour(boxes, ui.focus, key))
        else:
            return False
        return True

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

    def aim(self, x: float, y: float) -> None:
        """A pad's right stick has moved."""

    def pad_change(self, pad: str, plugged_in: bool) -> None:
        """A pad comes or goes."""

    def key_up(self, key: str) -> None:
        """A key, a pad button or a mouse button ("Mouse left") goes up."""

    def text(self, text: str) -> None:
        """The player types."""

    def paste(self, text: str) -> None:
        """Only for a screen that has a text field, like the next."""

    def select_all(self) -> None:
        """The field's whole text."""

    def drop(self, file: Path) -> None:
        """A file is dropped on the window."""

    def lose_focus(self) -> None:
        """The player turns to another window."""

    # What happens to it

    def advance(self, now: float) -> float | None:
        """Go on to this time, in seconds. Gives when it must next be called, if ever."""
        return None

    def come_back(self) -> None:
        """The screen above this one has closed."""

    def leave(self) -> None:
        """This screen closes."""

    def save_now(self) -> None:
        """The front end may be ended at any moment, with this screen still open."""

    def rescue(self) -> None:
        """This screen is about to be dropped, for a fault that is not its plugins'."""
