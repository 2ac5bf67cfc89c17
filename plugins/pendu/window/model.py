"""The rules of Pendu in the window."""

from typing import Annotated

import msgspec

from launcher import Context, Model, Ranking, UserError, _

from ..fonctions import motTrouve
from ..support import letters
from ..wordlist import flaw
from .choosing import keyboard_for

Clue = Annotated[str, msgspec.Meta(max_length=2000)]
Cards = Annotated[list[tuple[str, Clue]], msgspec.Meta(max_length=1000)]  # words with their clues


class Setup(msgspec.Struct):
    """What `prepare` has chosen for a round."""

    word: str
    category: Annotated[str, msgspec.Meta(max_length=200)] = ""
    keyboard: Annotated[str, msgspec.Meta(max_length=500)] = ""
    left_out: int = 0  # entries of the list
    dropped: list[str] = []  # the settings that no word of the list answers to
    clue: Clue = ""
    following: Cards = []  # the other words of a streak or a lesson
    hint_may_win: bool = True  # only in the records of version 1.0, which lack this field


def read_setup(data: object) -> Setup:
    """Check a setup, since a record or a challenge may come from anyone."""
    message = _("The setup of this round is wrong: {reason}.")
    try:
        setup = msgspec.convert(data, Setup)
    except msgspec.ValidationError as error:
        raise UserError(message.format(reason=error)) from None
    for word in [setup.word, *dict(setup.following)]:
        if reason := flaw(word):
            raise UserError(message.format(reason=f"{word[:80]!r}: {reason}"))
    return setup


class Hangman(Model):
    """A round of one word. The other modes inherit from it."""

    ranking = Ranking(wins_only=True)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.hints = 0
        context.music("trail")
        self.begin_round()

    def begin_round(self) -> None:
        self.setup = read_setup(self.context.setup)
        self.cards = [(self.setup.word, self.setup.clue), *self.setup.following]
        self.begin(*self.cards[0])

    def begin(self, word: str, clue: str) -> None:
        self.clear_board()
        self.word, self.clue = word, clue
        self.keyboard = keyboard_for(word, self.setup.keyboard)
        self.context.hidden_actions = set() if clue else {"clue"}
        self.context.hook.pendu_started(game=self)

    def clear_board(self) -> None:
        self.word = self.clue = ""
        self.found: list[str] = []
        self.misses: list[str] = []
        self.tries: int = self.context.settings.tries
        self.shows_clue = False
        self.solved = self.failed = False
        self.remark = ("", "")  # on the last move: what happened, and to which letter

    @property
    def word_has_ended(self) -> bool:
        return self.solved or self.failed

    def type(self, character: str) -> None:
        self.guess(character)

    def press(self, action: str) -> None:
        if action == "hint":
            self.hint()
        elif action == "clue":
            self.shows_clue = True
            self.remark = "" if self.clue else "no clue", ""
            self.context.sound("turn" if self.clue else "error")
        elif action.startswith("letter "):
            self.guess(action.removeprefix("letter "))

    def guess(self, text: str) -> None:
        letter = letters.as_guess(text)
        if objection := self._objection(letter):
            self.remark = objection, letter
            self.context.sound("error")
            return
        right = letter in letters.letters_in(self.word)
        self.remark = "right" if right else "wrong", letter
        self.context.sound("eat" if right else "hit")
        if right:
            self.uncover(letter)
        else:
            self.misses.append(letter)
            if not self.context.hook.pendu_forgives(game=self, letter=letter):
                self.lose_try()
        self.context.hook.pendu_guessed(game=self, letter=letter, right=right)

    def _objection(self, letter: str) -> str | None:
        """Say why a guess does not count, if it does not."""
        if not letter:
            return "no letter"
        if len(letter) > 1:
            return "several"
        if letter in self.found + self.misses:
            return "repeated"
        return "foreign" if letters.is_foreign(letter, self.word) else None

    def hint(self) -> None:
        """Uncover a letter for a try: never for the last try, and never the last letter."""
        hidden = [letter for letter in letters.letters_in(self.word) if letter not in self.found]
        if self.tries == 1 or (len(hidden) == 1 and not self.setup.hint_may_win):
            self.remark = "no hint" if self.tries == 1 else "last letter", ""
            self.context.sound("error")
            return
        self.hints += 1
        letter = self.context.random.choice(hidden)
        self.remark = "hint", letter
        self.context.sound("bonus")
        self.lose_try()
        self.uncover(letter)

    def uncover(self, letter: str) -> None:
        """Show a letter of the word, free of charge. The last one wins."""
        if letter in letters.letters_in(self.word) and letter not in self.found:
            self.found.append(letter)
        if motTrouve(self.word, self.found):
            self.end_word(solved=True)

    def lose_try(self) -> None:
        self.tries -= 1
        if self.tries == 0:
            self.end_word(solved=False)

    def end_word(self, solved: bool) -> None:
        self.solved, self.failed = solved, not solved
        if solved:
            self.score = self.tries
        self.end(won=solved)

    def bonus(self) -> int:
        """Give the points that asking for the clue would lose."""
        return 0

    def progress(self) -> str:
        """Say how far a round of several words has come."""
        return ""

    def stats(self) -> dict[str, object]:
        return {_("Word"): self.word, _("Misses"): len(self.misses), _("Hints"): self.hints}
