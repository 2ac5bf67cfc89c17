"""The screens that are open, from the menu upwards. It is each one's Navigator."""

from collections.abc import Callable

from launcher.contract.translation import Phrase
from launcher.ui.destinations import Destination
from launcher.ui.events import Sound
from launcher.ui.toolkit.layout import Viewport
from launcher.ui.toolkit.screen import InputCooldown, Invite, Screen


class Stack:
    """The open screens, and what they share. `Navigator` says what each method is for."""

    def __init__(
        self, viewport: Viewport, on_go: Callable[[Destination], None], on_quit: Callable[[], None]
    ) -> None:
        self.viewport = viewport
        self.screens: list[Screen] = []
        self.menu_label: Phrase | str = Phrase("Menu")
        self.keys: dict[tuple[str, ...], str] = {}  # each key that is down, and its chosen name
        self.pads: set[str] = set()  # those that are plugged in
        self.invite: Invite | None = None
        self.wake: Callable[[], None] = lambda: None  # any thread may ask for a background turn
        self._sounds: list[Sound] = []
        self._on_go, self._on_quit = on_go, on_quit

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def at_menu(self) -> bool:
        return len(self.screens) == 1

    def go(self, destination: Destination) -> None:
        self._on_go(destination)

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)

    def replace(self, screen: Screen) -> None:
        self.top.leave()
        self.screens[-1] = screen

    def back(self) -> None:
        if not self.at_menu:
            self.top.leave()
            self.screens.pop()
            self.top.come_back()

    def back_to_menu(self) -> None:
        while not (self.at_menu or self.top.stands_in_for_menu):
            self.back()

    def drop(self, screen: Screen) -> None:
        """Remove a screen and those above it without `leave`, so a broken round is not saved."""
        if screen in self.screens[1:]:  # the menu always stays
            del self.screens[self.screens.index(screen) :]

    def ignore_double_click(self) -> None:
        self.top.cooldown = InputCooldown.for_double_click()

    def sound(self, *sounds: Sound) -> None:
        self._sounds += sounds

    def take_sounds(self) -> list[Sound]:
        """Give the sounds that screens have asked for since the last call."""
        sounds, self._sounds = self._sounds, []
        return sounds

    def keys_down(self) -> list[str]:
        return list(self.keys.values())

    def quit(self) -> None:
        self._on_quit()
