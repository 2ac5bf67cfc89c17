"""A quiz from a spreadsheet, for 1 to 40 seats, with a result for each question."""

from pathlib import Path
from typing import Annotated

from msgspec import Struct

from launcher import Canvas, Context, Game, Model, Player, _, hookimpl, language, palette, setting

from .questions import Question, read_questions

TICKS_PER_SECOND, SECONDS_SHOWN = 10, 3  # for which the right answer stays
LETTERS = "ABCD"
SAMPLES = {"en": "sample.csv", "fr": "exemple.csv"}


class Settings(Struct, frozen=True):
    file: Annotated[
        str, setting("A spreadsheet of questions", reads=read_questions, empty="The sample")
    ] = ""
    seconds: Annotated[int, setting("The time for each question", 5, 300)] = 30


def prepare(context: Context, _player: Player) -> list[Question]:
    return read_questions(context.settings.file or Path(__file__).parent / SAMPLES[language()])


class Quiz(Model):
    ticks_per_second = TICKS_PER_SECOND

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.questions = [Question(*question) for question in context.setup]
        self.found: list[int] = []  # for each question that is closed, how many seats were right
        self.ask(0)

    def ask(self, number: int) -> None:
        self.number, (self.text, answers) = number, self.questions[number]
        shuffled = self.context.random.sample(answers, len(answers))
        self.answers, self.right = dict(zip(LETTERS, shuffled, strict=False)), answers[0]
        self.context.hidden_actions = set(LETTERS) - set(self.answers)
        self.choices: dict[int, str] = {}  # by seat
        self.ticks_left = self.context.settings.seconds * TICKS_PER_SECOND

    @property
    def is_closed(self) -> bool:
        return len(self.found) > self.number

    def press(self, action: str) -> None:
        if action in self.answers and not self.is_closed:
            self.choices.setdefault(self.context.seat.number, self.answers[action])
            if len(self.choices) == len(self.context.seats):
                self.close()

    def close(self) -> None:
        """Count the points. Until now, even a score would have given the answer away."""
        right = [seat for seat in self.context.seats if self.choices.get(seat.number) == self.right]
        for seat in right:
            seat.score += 1
        self.found.append(len(right))
        self.ticks_left = SECONDS_SHOWN * TICKS_PER_SECOND
        self.context.sound("bonus" if right else "error")

    def tick(self) -> None:
        self.ticks_left -= 1
        if self.ticks_left > 0:
            return
        if not self.is_closed:
            self.close()
        elif self.number + 1 < len(self.questions):
            self.ask(self.number + 1)
        else:
            seats = self.context.seats
            to_win = len(self.questions) / 2 if len(seats) == 1 else 1
            best = max(to_win, *(seat.score for seat in seats))
            self.end(winners=[seat for seat in seats if seat.score == best])

    def stats(self) -> dict[str, object]:
        """Give how many seats have answered each question rightly: alone, 1 or 0."""
        results = enumerate(zip(self.questions, self.found, strict=False), 1)
        return {f"{number}. {question.text}": count for number, (question, count) in results}


def draw(game: Quiz, canvas: Canvas) -> None:
    top, width, seats, me = canvas.height, canvas.width - 24, game.context.seats, canvas.seat
    canvas.rect(0, 0, canvas.width, top, palette.PANEL, radius=14)
    canvas.text(f"{game.number + 1} / {len(game.questions)}", 14, top - 24, 18, palette.MUTED)
    notes = [] if me is None else [_("Score: {score}").format(score=me.score)]
    if len(seats) > 1:
        notes.insert(0, _("Answers: {count}").format(count=f"{len(game.choices)}/{len(seats)}"))
    canvas.text("  ·  ".join(notes), width + 10, top - 24, 18, palette.GOLD, align="right")
    canvas.rect(12, top - 52, width, 8, palette.RAISED, radius=4)
    if not game.is_closed:
        share = game.ticks_left / TICKS_PER_SECOND / game.context.settings.seconds
        canvas.rect(12, top - 52, width * share, 8, palette.GOLD, radius=4)
    lines = 5 if top > canvas.width else 3
    canvas.text(game.text, 14, top - 88, 25, bold=True, width=width - 4, lines=lines)
    mine = None if me is None else game.choices.get(me.number)
    for row, (letter, answer) in enumerate(game.answers.items()):
        y, fill, ink, sign = 228 - 72 * row, palette.RAISED, palette.TEXT, letter
        if game.is_closed and answer == game.right:
            fill, ink, sign = palette.GREEN, palette.BACKGROUND, "✓"
        elif answer == mine:
            fill, sign = (palette.RED, "✗") if game.is_closed else (palette.BLUE, letter)
            ink = palette.BACKGROUND
        canvas.rect(12, y, width, 64, fill, radius=12, action=letter)
        canvas.circle(42, y + 32, 18, ink, outline=2)
        canvas.text(sign, 42, y + 32, 20, ink, align="center", bold=True)
        lines = 2 if len(answer) > width / 15 else 1
        canvas.text(answer, 72, y + 20 + 12 * lines, 20, ink, width=width - 70, lines=lines)


@hookimpl
def borne_games() -> list[Game]:
    game = Game(
        "quiz",
        "Quiz",
        Quiz,
        draw,
        description="Pick the right answer before the time is up.",
        settings=Settings,
        prepare=prepare,
        controls={letter: [letter, str(number)] for number, letter in enumerate(LETTERS, 1)},
        players=(1, 40),
        upright_size=(360, 540),
    )
    return [game]
