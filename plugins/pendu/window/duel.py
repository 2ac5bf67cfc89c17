"""The rules of the duel: two players take turns to type a hidden word for the other.

A lost word can be contested, and one of ours then replaces it. The game cannot tell who is right.
So if the writer insists, the new word counts half, and nobody writes another: there is one such
quarrel at most, and a lie from either side gains half a word at most.
"""

import unicodedata
from typing import Annotated, Literal, NamedTuple

from msgspec import Struct

from launcher import Context, Ranking, _, hookimpl, ngettext, setting

from ..wordlist import LONGEST_ENTRY, flaw, tidy
from .model import Hangman, Setup, read_setup

Step = Literal["writing", "handing over", "guessing", "result", "contested"]
CONTROLS = {"confirm", "erase", "look", "contest", "hint", "clue"}
USEFUL_CONTROLS: dict[Step, set[str]] = {
    "writing": {"confirm", "erase", "look"},
    "handing over": set(),
    "guessing": {"hint"},
    "result": {"confirm", "contest"},
    "contested": {"confirm", "erase"},
}
MOST_WORDS_EACH = 5


class DuelSettings(Struct, frozen=True):
    words_each: Annotated[
        int, setting("How many words each player guesses", 1, MOST_WORDS_EACH)
    ] = 2
    contests: Annotated[
        bool, setting("Whether a lost word can be contested", splits_scores=False, before=False)
    ] = True


class WordResult(NamedTuple):
    """How one word of a duel has ended."""

    guesser: int  # the number of a seat
    word: str
    points: int


class Duel(Hangman):
    """A duel, step by step. No key ends two steps in a row, so a double press skips nothing."""

    ranking = Ranking()
    words_each, contests = DuelSettings().words_each, DuelSettings().contests

    def begin_round(self) -> None:
        self.setup = Setup(word="")
        self.spare_words: list[str] = []
        if self.context.setup:  # the records of version 2.0 have none
            spares = read_setup(self.context.setup)
            self.spare_words = [spares.word, *dict(spares.following)]
            self.setup.hint_may_win = spares.hint_may_win
        self.is_spare = False  # whether the word in play is one of ours
        self.counts_half = False
        self.has_quarrelled = False
        self.results: list[WordResult] = []
        self.writer, self.guesser = self.context.seats
        self.begin_writing()
        self.context.hook.pendu_duel_started(game=self)

    def go_to(self, step: Step) -> None:
        """Begin a step: give the turn to its player, and show only its controls."""
        self.step = step
        self.shows_draft = False
        self.context.turn = self.writer if step in ("writing", "contested") else self.guesser
        self.context.hidden_actions = CONTROLS - USEFUL_CONTROLS[step]
        if not self.can_contest():
            self.context.hidden_actions.add("contest")

    def begin_writing(self) -> None:
        self.clear_board()
        self.draft, self.is_spare = "", False
        self.go_to("writing")

    def deal_spare_word(self) -> None:
        self.clear_board()
        self.draft, self.is_spare = self.spare_words.pop(), True
        self.go_to("handing over")

    def begin_guessing(self) -> None:
        self.begin(self.draft, "")
        if not self.word_has_ended:  # an extension may have uncovered it all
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
        elif (self.step, action) == ("writing", "look") and self.draft:
            self.shows_draft = not self.shows_draft
            self.context.sound("move")
        elif (self.step, action) == ("writing", "confirm"):
            self.hand_over()
        elif (self.step, action) == ("handing over", "ready"):
            self.context.sound("move")
            self.begin_guessing()
        elif (self.step, action) == ("result", "confirm"):
            self.context.sound("move")
            self.go_on()
        elif (self.step, action) == ("result", "contest") and self.can_contest():
            self.context.sound("turn")
            self.go_to("contested")
        elif self.step == "contested" and action in ("erase", "confirm"):
            self.context.sound("move")
            self.replace_word(writer_insists=action == "confirm")

    def go_on(self) -> None:
        """Leave a word's result: for the other player's word, or for the end of the duel."""
        if self.is_last_word():
            self.name_winner()
            return
        self.writer, self.guesser = self.guesser, self.writer
        self.counts_half = False
        if self.has_quarrelled and self.spare_words:
            self.deal_spare_word()
        else:
            self.begin_writing()

    def can_contest(self) -> bool:
        """Whether the word on the board is lost, is a player's, and can be replaced."""
        return self.failed and not self.is_spare and self.contests and bool(self.spare_words)

    def replace_word(self, writer_insists: bool) -> None:
        self.results.pop()
        self.counts_half = self.has_quarrelled = writer_insists
        self.deal_spare_word()

    def worth(self) -> int:
        """Give the points that the word scores if it is found now. A half is rounded up."""
        return (self.tries + 1) // 2 if self.counts_half else self.tries

    def is_last_word(self) -> bool:
        return len(self.results) == 2 * self.words_each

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
        if self.word_has_ended:  # an extension may go on uncovering letters
            return
        self.solved, self.failed = solved, not solved
        points = self.worth() if solved else 0
        self.guesser.score += points
        self.results.append(WordResult(self.guesser.number, self.word, points))
        self.go_to("result")
        if self.is_last_word() and not self.can_contest():
            self.name_winner()
        else:
            self.context.sound("level" if solved else "drop")

    def name_winner(self) -> None:
        leader, other = sorted(self.context.seats, key=lambda seat: -seat.score)
        self.end(winners=[leader] if leader.score > other.score else [])

    def progress(self) -> str:
        number = len(self.results) if self.word_has_ended else len(self.results) + 1
        return _("Word {number} of {total}").format(number=number, total=2 * self.words_each)

    def stats(self) -> dict[str, object]:
        return {
            f"{number}. {self.context.seats[guesser].name}": f"{word} · {in_points(points)}"
            for number, (guesser, word, points) in enumerate(self.results, 1)
        }


def in_points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count).format(count=count)


class Options:
    """Hands the duel its settings, and the controls that no other mode has."""

    def __init__(self, context: Context) -> None:
        self.settings: DuelSettings = context.settings

    @hookimpl
    def pendu_duel_started(self, game: Duel) -> None:
        self.game = game
        game.words_each, game.contests = self.settings.words_each, self.settings.contests

    def press(self, action: str) -> None:
        self.game.press(action)
