"""What every screen does unless it says otherwise: buttons for keyboard, mouse and pad."""

from typing import TYPE_CHECKING

from launcher.host.lineup import Lineup
from launcher.window.focus import DIRECTIONS, menu_key, neighbour
from launcher.window.hush import Hush
from launcher.window.ui import Pages, Ui

if TYPE_CHECKING:
    from launcher.window.app import App


class Screen:
    focus = ""  # the name of a button
    lineup: Lineup | None = None  # the plugins whose code it runs: their errors end only it
    pages: Pages | None = None
    has_sound = False
    has_text_field = False  # then it also has `paste` and `select_all`
    hush: Hush | None = None  # on a screen that the player did not ask for

    def __init__(self, app: "App") -> None:
        self.app, self.session = app, app.session

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def compose(self) -> Ui:
        ui = Ui(self.focus)
        self.draw(ui)
        reachable = [name for name, button in ui.buttons.items() if not button.mouse_only]
        if reachable and self.focus not in reachable:
            self.focus = next((name for name in reachable if name != "back"), "back")
            return self.compose()
        return ui

    def key_down(self, key: str) -> bool:
        """Whether the key did something."""
        key, buttons = menu_key(key), self.compose().buttons
        button = buttons.get(self.focus)
        if key == "Escape":
            self.app.back()
        elif key in ("PageUp", "PageDown"):
            self.scroll(1 if key == "PageDown" else -1)
        elif button and key in ("Enter", "Space"):
            button.press()
        elif button and button.adjust and key in ("Left", "Right"):
            button.adjust(DIRECTIONS[key][0])
        elif button and key in (*DIRECTIONS, "Tab"):
            boxes = {name: one.box for name, one in buttons.items() if not one.mouse_only}
            self.move_focus(neighbour(boxes, self.focus, key))
        else:
            return False
        return True

    def choose_key(self, names: list[str]) -> str:
        """Which of a key's names counts here: its label is the first, and may be & for 1."""
        return names[0]

    def is_for_game(self, key: str) -> bool:
        """Whether the player would press this key, or mouse button, to play."""
        return False

    def move_focus(self, name: str) -> None:
        self.focus = name

    def hover(self, x: float, y: float) -> None:
        ui = self.compose()
        if (name := ui.button_at(x, y)) and not ui.buttons[name].mouse_only:
            self.focus = name

    def mouse_down(self, x: float, y: float, button: str) -> None:
        self.hover(x, y)
        ui = self.compose()
        if button == "left" and (name := ui.button_at(x, y)):
            ui.buttons[name].press()

    def scroll(self, direction: int) -> None:
        if self.pages:
            self.pages.scroll(direction)

    def key_up(self, key: str) -> None:
        """A key, a pad button or a mouse button ("Mouse left") goes up."""

    def text(self, text: str) -> None:
        """The player types."""

    def lose_focus(self) -> None:
        """The player turns to another window."""

    def update(self, now: float) -> None:
        """Time has passed; `now` is in seconds."""

    def next_update(self, now: float) -> float | None:
        """When `update` must next be called, if ever."""
        return None

    def come_back(self) -> None:
        """The screen above this one has closed."""

    def leave(self) -> None:
        """This screen closes."""

    def rescue(self) -> None:
        """This screen is about to be dropped, for a fault that is not its plugins'."""
