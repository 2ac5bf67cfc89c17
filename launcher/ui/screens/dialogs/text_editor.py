"""What the screens on which a text is typed have in common."""

from collections.abc import Callable

from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.ui.toolkit.screen import Navigator, Screen
from launcher.ui.toolkit.text_field import KeyRepeat, TextField

Accept = Callable[[str], object]  # closes the screen, or raises UserError to say what is wrong


class TextEditor(Screen):
    """A screen with one field, whose held keys repeat, and whose text may be refused."""

    focus = "field"
    has_text_field = True

    def __init__(self, navigator: Navigator, title: str, field: TextField, accept: Accept) -> None:
        super().__init__(navigator)
        self.title, self.field, self._accept = title, field, accept
        self._repeat = KeyRepeat()
        self._refused_text = self._reason = ""

    @property
    def why_refused(self) -> str:
        """What is wrong with the text. It no longer holds once the text has changed."""
        return self._reason if self.field.text == self._refused_text else ""

    def refuse(self, reason: str) -> None:
        self._refused_text, self._reason, self.focus = self.field.text, reason, "field"

    def insert(self, text: str) -> None:
        """Put a text at the caret, unless the field would then be too long."""
        if not self.field.has_room_for(text):
            self.refuse(self.too_long())
        elif text:
            self.field.insert(text)

    def too_long(self) -> str:
        return _("That is too long: {count} characters at most.").format(count=self.field.longest)

    def text(self, text: str) -> None:
        if printable := "".join(filter(str.isprintable, text)):
            self.focus = "field"
            self.insert(printable)

    def done(self) -> None:
        try:
            self._accept(self.field.text)
        except UserError as error:
            self.refuse(str(error))

    def select_all(self) -> None:
        self.field.select_all()

    def hover(self, x: float, y: float) -> None:
        """Leave the focus where it is: a mouse that lies on a button must not take Enter."""

    def key_up(self, key: str) -> None:
        self._repeat.release(key)

    def lose_focus(self) -> None:
        self._repeat.stop()

    def come_back(self) -> None:
        self._repeat.stop()

    def advance(self, now: float) -> float | None:
        return self._repeat.advance(now)
