"""The rules of the duel: two players take turns to type a hidden word for the other."""

import unicodedata
from typing import Annotated, Literal, NamedTuple

from msgspec import Struct

from launcher import Context, Ranking, _, hookimpl, ngettext, setting

from ..wordlist import LONGEST_ENTRY, flaw, tidy
from .model import Hangman, Setup

Step = Literal["writing", "handing over", "guessing", "result"]
CONTROLS = {"confirm", "erase", "hint", "clue"}
USEFUL_CONTROLS: dict[Step, set[str]] = {
    "writing": {"confirm", "erase"},
    "handing over": set(),
    "guessing": {"hint"},
    "result": {"confirm"},
}


class DuelSettings(Struct, frozen=True):
    words_each: Annotated[int, setting("How many words each player guesses", 1, 5)] = 2


class WordResult(NamedTuple):
    """How one word of a duel has ended."""

    guesser: int  # the number of a seat
    word: str
    points: int


class Duel(Hangman):
    """A duel, step by step. No key ends two steps in a row, so a double press skips nothing."""

    ranking = Ranking()
    words_each = DuelSettings().words_each

    def begin_round(self) -> None:
        self.setup = Setup(word="")
        self.results: list[WordResult] = []
        self.writer, self.guesser = self.context.seats
        self.begin_writing()
        self.context.hook.pendu_duel_started(game=self)

    def go_to(self, step: Step) -> None:
        """Begin a step: give the turn to its player, and show only its controls."""
        self.step = step
        self.context.turn = self.writer if step == "writing" else self.guesser
        self.context.hidden_actions = CONTROLS - USEFUL_CONTROLS[step]

    def begin_writing(self) -> None:
        self.clear_board()
        self.draft = ""
        self.go_to("writing")

    def begin_guessing(self) -> None:
        self.begin(self.draft, "")
        if not (self.solved or self.failed):  # an extension may have uncovered it all
            self.go_to("guessing")

    def type(self, character: str) -> None:
        if character == " " and self.step != "writing":
            self.press("ready")
        else:
            self.press(f"letter {character}")

    def press(self, action: str) -> None:
        if self.step == "guessing":
            super().press(action)
        elif self.step == "writing" and action.startswith("letter "):
            self.write(action.removeprefix("letter "))
        elif (self.step, action) == ("writing", "erase"):
            self.draft, self.remark = self.draft[:-1], ("", "")
            self.context.sound("move")
        elif (self.step, action) == ("writing", "confirm"):
            self.hand_over()
        elif (self.step, action) == ("handing over", "ready"):
            self.context.sound("move")
            self.begin_guessing()
        elif (self.step, action) == ("result", "confirm"):
            self.context.sound("move")
            self.writer, self.guesser = self.guesser, self.writer
            self.begin_writing()

    def write(self, text: str) -> None:
        """Add to the word that is being written, unless that makes it too long."""
        draft = unicodedata.normalize("NFC", self.draft + text).lstrip().replace("  ", " ")
        if len(draft) > LONGEST_ENTRY:
            self.remark = "too long", ""
            self.context.sound("error")
        else:
            self.draft, self.remark = draft, ("", "")
            self.context.sound("click")

    def hand_over(self) -> None:
        """Pass the written word to the guesser, if it can be played."""
        if not self.draft:
            return
        if flaw(tidy(self.draft)):
            self.remark = "refused", ""
            self.context.sound("error")
        else:
            self.draft, self.remark = tidy(self.draft), ("", "")
            self.context.sound("turn")
            self.go_to("handing over")

    def end_word(self, solved: bool) -> None:
        if self.solved or self.failed:  # an extension may go on uncovering letters
            return
        self.solved, self.failed = solved, not solved
        points = self.tries if solved else 0
        self.guesser.score += points
        self.results.append(WordResult(self.guesser.number, self.word, points))
        self.go_to("result")
        if len(self.results) < 2 * self.words_each:
            self.context.sound("level" if solved else "drop")
        else:
            leader, other = sorted(self.context.seats, key=lambda seat: -seat.score)
            self.end(winners=[leader] if leader.score > other.score else [])

    def progress(self) -> str:
        number = len(self.results) if self.step == "result" else len(self.results) + 1
        return _("Word {number} of {total}").format(number=number, total=2 * self.words_each)

    def stats(self) -> dict[str, object]:
        return {
            f"{number}. {self.context.seats[guesser].name}": f"{word} · {in_points(points)}"
            for number, (guesser, word, points) in enumerate(self.results, 1)
        }


def in_points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count).format(count=count)


class Options:
    """Hands the duel its setting, and the controls that no other mode has."""

    def __init__(self, context: Context) -> None:
        self.settings: DuelSettings = context.settings

    @hookimpl
    def pendu_duel_started(self, game: Duel) -> None:
        self.game = game
        game.words_each = self.settings.words_each

    def press(self, action: str) -> None:
        self.game.press(action)
