"""The kind of screen that most are: a title, a Back button, and a list that has pages."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from launcher.ui.toolkit.pages import Pages
from launcher.ui.toolkit.screen import Navigator, Screen
from launcher.ui.toolkit.widgets import Subject, Ui, title_of

T = TypeVar("T")


class ListScreen(Screen, ABC, Generic[T]):
    """Draws the heading and the button that turns the pages. Each list draws its own rows."""

    pages: Pages[T]

    def __init__(
        self, navigator: Navigator, items: Callable[[], Sequence[T]], *subjects: Subject
    ) -> None:
        """`items` gives the whole list as it is now. The `subjects` make the title."""
        super().__init__(navigator)
        self.pages, self._subjects = Pages(items), subjects

    def draw(self, ui: Ui) -> None:
        ui.heading(title_of(*self._subjects), self.navigator.back)
        self.draw_list(ui)
        self.pages.draw(ui)

    @abstractmethod
    def draw_list(self, ui: Ui) -> None:
        """Draw the items that `pages.lay_out` gives, and any tool or footnote."""
