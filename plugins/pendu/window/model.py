"""The rules of Pendu in the window."""

from typing import Annotated

import msgspec

from launcher import Context, Model, Ranking, UserError

from ..fonctions import motTrouve
from ..support import letters
from ..support.gallows import TRIES
from ..wordlist import flaw
from .choosing import keyboard_for


class Setup(msgspec.Struct):
    word: str
    category: Annotated[str, msgspec.Meta(max_length=200)] = ""
    keyboard: Annotated[str, msgspec.Meta(max_length=500)] = ""
    left_out: int = 0  # entries of the list
    dropped: list[str] = []  # the settings that no word of the list answers to


class Hangman(Model):
    ranking = Ranking(wins_only=True)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.setup = msgspec.convert(context.setup, Setup)
        self.word = self.setup.word
        if reason := flaw(self.word):  # a record may come from anyone
            raise UserError(f"{self.word[:80]!r}: {reason}")
        self.keyboard = keyboard_for(self.word, self.setup.keyboard)
        self.found: list[str] = []
        self.misses: list[str] = []
        self.tries = TRIES
        self.remark = ("", "")  # on the last move: what happened, and to which letter
        context.hook.pendu_started(game=self)

    def type(self, character: str) -> None:
        self.guess(character)

    def press(self, action: str) -> None:
        if action == "hint":
            self.hint()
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
        """Why a guess does not count, if it does not."""
        if not letter:
            return "no letter"
        if len(letter) > 1:
            return "several"
        if letter in self.found + self.misses:
            return "repeated"
        return "foreign" if letters.is_foreign(letter, self.word) else None

    def hint(self) -> None:
        """Uncover a letter for a try, but never for the last one."""
        if self.tries == 1:
            self.remark = "no hint", ""
            self.context.sound("error")
            return
        hidden = [letter for letter in letters.letters_in(self.word) if letter not in self.found]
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
            self.score = self.tries
            self.end(won=True)

    def lose_try(self) -> None:
        self.tries -= 1
        if self.tries == 0:
            self.end(won=False)
