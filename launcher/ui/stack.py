"""The screens that are open, from the menu upwards. It is each one's Navigator."""

from collections.abc import Callable

from launcher.ui.events import Sound
from launcher.ui.hush import Hush
from launcher.ui.screen import Screen


class Stack:
    def __init__(self, on_quit: Callable[[], None], has_a_window: bool) -> None:
        self.has_a_window = has_a_window
        self.screens: list[Screen] = []
        self.keys: dict[tuple[str, ...], str] = {}  # those that are down: the name that counted
        self.pads: set[str] = set()  # those that are plugged in
        self._sounds: list[Sound] = []
        self._on_quit = on_quit

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def at_menu(self) -> bool:
        return len(self.screens) == 1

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
        while not self.at_menu:
            self.back()

    def drop(self, screen: Screen) -> None:
        """With those above it, and without leaving it: a broken round is not saved."""
        if screen in self.screens[1:]:
            del self.screens[self.screens.index(screen) :]

    def ignore_double_click(self) -> None:
        self.top.hush = Hush.of_double_click()

    def sound(self, *sounds: Sound) -> None:
        self._sounds += sounds

    def take_sounds(self) -> list[Sound]:
        sounds, self._sounds = self._sounds, []
        return sounds

    def keys_down(self) -> list[str]:
        return list(self.keys.values())

    def quit(self) -> None:
        self._on_quit()
