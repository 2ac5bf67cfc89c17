"""The rules of the modes that have several words: streak and lesson."""

from launcher import Context, Ranking, _

from ..support.letters import plain_text
from ..wordlist import LONGEST_ENTRY
from .model import Hangman

STREAK_WORDS, LESSON_WORDS = 50, 20


class Series(Hangman):
    """A round of several words. One that has ended stays in view until the player goes on."""

    ranking = Ranking()

    def __init__(self, context: Context) -> None:
        self.index = 0  # in `cards`
        self.words_found: list[str] = []
        self.words_lost: list[str] = []
        super().__init__(context)

    def begin(self, word: str, clue: str) -> None:
        self.typed = ""  # the last characters
        self.context.awaited_inputs = ()
        super().begin(word, clue)

    def type(self, character: str) -> None:
        self.typed = self.typed[-2 * LONGEST_ENTRY :] + character
        self.press(f"letter {character}")

    def press(self, action: str) -> None:
        # A player can give only the awaited inputs here. Release 2.0's records hold letters too.
        if self.word_has_ended:
            self.index += 1
            self.context.sound("move")
            self.begin(*self.cards[self.index])
        else:
            super().press(action)

    def end_word(self, solved: bool) -> None:
        if self.word_has_ended:  # an extension may go on uncovering letters
            return
        self.solved, self.failed = solved, not solved
        if solved:
            self.score += self.worth()
            self.words_found.append(self.word)
        elif self.word not in self.words_lost:
            self.words_lost.append(self.word)
            self.lose_word()
        if self.over or self.index + 1 == len(self.cards):
            self.end(won=set(self.words_lost) <= set(self.words_found))
        else:
            self.context.sound("level" if solved else "drop")
            self.context.hidden_actions = {"hint", "clue"}
            self.context.awaited_inputs = ("next",) if self.is_mid_phrase() else ("next", " ")

    def worth(self) -> int:
        """Give the points that the word on the board scores if it is found now."""
        return self.tries

    def tally(self) -> str:
        """Say how well the round is going."""
        return _("Points: {count}").format(count=self.score)

    def is_mid_phrase(self) -> bool:
        """Whether a phrase is being typed whole, with a space to come: "pas" wins "pas à pas"."""
        phrase, typed = plain_text(self.word), plain_text(self.typed)
        return any(typed.endswith(phrase[:end]) for end in range(2, phrase.rfind(" ") + 1))

    def lose_word(self) -> None:
        """Do what the mode does when a word is lost for the first time."""

    def recap(self) -> tuple[str, list[str]]:
        """Give a title and words to show between two words and at the end."""
        title = _("Words found: {count}").format(count=len(self.words_found))
        return title, self.words_found[-LESSON_WORDS:]

    def stats(self) -> dict[str, object]:
        return {_("Words found"): len(self.words_found), _("Hints"): self.hints}


class Streak(Series):
    """Word after word, until one is lost."""

    def lose_word(self) -> None:
        self.end(won=False)

    def progress(self) -> str:
        return _("Word {number}").format(number=self.index + 1)


class Lesson(Series):
    """A list of words, in which a lost one comes back at the end."""

    streak = best_streak = 0  # words found in a row

    def bonus(self) -> int:
        """Give the points for going without the clue: none once it is shown, or if it is empty."""
        is_earned = self.clue and not self.shows_clue and self.word not in self.words_lost
        return self.context.settings.clue_bonus if is_earned else 0

    def worth(self) -> int:
        return 0 if self.word in self.words_lost else self.tries + self.bonus()

    def end_word(self, solved: bool) -> None:
        if not self.word_has_ended:
            self.streak = self.streak + 1 if solved else 0
            self.best_streak = max(self.best_streak, self.streak)
        super().end_word(solved)

    def tally(self) -> str:
        return super().tally() + " · " + _("Streak: {count}").format(count=self.streak)

    def lose_word(self) -> None:
        self.cards.append((self.word, self.clue))

    def progress(self) -> str:
        total = 1 + len(self.setup.following)
        if self.index >= total:
            return _("Second chance")
        return _("{number} of {total}").format(number=self.index + 1, total=total)

    def recap(self) -> tuple[str, list[str]]:
        return (_("To revise"), self.words_lost) if self.words_lost else super().recap()

    def stats(self) -> dict[str, object]:
        return super().stats() | {
            _("Best streak"): self.best_streak,
            _("To revise"): ", ".join(self.words_lost) or _("Nothing"),
        }
