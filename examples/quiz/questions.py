"""Reads the questions from a spreadsheet: a CSV, an .xlsx or an .ods file.

A header names the columns: "Question", "Answer", and up to three that begin with "Wrong". It may be
in French. The lines above it, and the other columns, are the teacher's own.
"""

import csv
from datetime import date, time, timedelta
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from anyascii import anyascii

from launcher import UserError, _, read_text, read_workbook

LARGEST_FILE, MOST_QUESTIONS, MOST_ANSWERS, LONGEST_TEXT = 2**20, 100, 4, 200
RIGHT = ("answer", "right answer", "correct answer", "reponse", "bonne reponse")
ROLES = {"question": "question", "questions": "question", **dict.fromkeys(RIGHT, "right")}
WRONG = {"wrong", "faux", "fausse", "mauvaise"}  # one of the words of a column's name
A_DATE = "\0"  # stands for a date or a time, whose look is unknown: "1/2" may have become one

Row = tuple[int, list[str]]  # the number of a line, and its cells


class Question(NamedTuple):
    text: str
    answers: list[str]  # the right one is first


def read_questions(file: str | Path) -> list[Question]:
    """Give a file's questions. Raise UserError, with the line, at its first mistake."""
    (header_line, header), *rows = rows_from_header(file)
    roles, questions = [role_of(name) for name in header], []
    if roles.count("question") != 1 or roles.count("right") != 1 or "wrong" not in roles:
        reason = _("the header needs one “Question”, one “Answer”, and “Wrong” columns")
        raise mistake(file, header_line, reason)
    for line, cells in rows:
        if any(cells[len(roles) :]):
            raise mistake(file, line, _("it has more cells than the header"))
        filled = [(role, cell) for role, cell in zip(roles, cells, strict=False) if role and cell]
        if filled:
            by_role, wrong = dict(filled), [cell for role, cell in filled if role == "wrong"]
            question = Question(by_role.get("question", ""), [by_role.get("right", ""), *wrong])
            if reason := flaw(question):
                raise mistake(file, line, reason)
            questions.append(question)
    if not 1 <= len(questions) <= MOST_QUESTIONS:
        reason = _("1 to {most} questions must follow the header").format(most=MOST_QUESTIONS)
        raise mistake(file, header_line, reason)
    return questions


def role_of(column: str) -> str:
    """Tell from a column's name what it holds: "question", "right", "wrong", or else ""."""
    name = anyascii(column).lower().replace("_", " ").strip(' "\n')
    return "wrong" if WRONG.intersection(name.split()) else ROLES.get(name, "")


def flaw(question: Question) -> str:
    """Say why a question cannot be asked, or give ""."""
    text, answers = question
    if not (text and answers[0]):
        return _("the question or its answer is missing")
    if A_DATE in [text, *answers]:
        return _("a cell holds a date or a time: type it again, after an apostrophe")
    if not 2 <= len(answers) <= MOST_ANSWERS:
        return _("a question has one to three wrong answers")
    if len(set(answers)) < len(answers):
        return _("two answers are the same")
    if max(map(len, [text, *answers])) > LONGEST_TEXT:
        return _("a cell has over {most} characters").format(most=LONGEST_TEXT)
    return ""


def rows_from_header(file: str | Path) -> list[Row]:
    """Give the rows from the header on, in the first of the file's sheets that has one."""
    is_workbook = Path(file).suffix.lower() in (".xlsx", ".ods", ".xls")
    for rows in sheets_of(file) if is_workbook else [rows_of_csv(file)]:
        for index, (_line, cells) in enumerate(rows):
            if is_header(cells):
                return rows[index:]
    raise UserError(_("{file} needs a header: Question, Answer, Wrong.").format(file=file))


def is_header(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell.strip()]
    return len(filled) > 1 and "question" in map(role_of, filled)


def rows_of_csv(file: str | Path) -> list[Row]:
    """Cut a CSV file into cells, at the sign that separates those of its header."""
    text = read_text(file, LARGEST_FILE)
    signs = (sign for line in StringIO(text) for sign in ";\t,|" if is_header(line.split(sign)))
    sign = next(signs, ",")
    reader = csv.reader(StringIO(text), delimiter=sign, skipinitialspace=True, strict=True)
    rows: list[Row] = []
    line = 1  # where the row begins: a cell may have several lines
    try:
        for cells in reader:
            if any(cells):
                rows.append((line, [*map(as_text, cells)]))
            line = reader.line_num + 1
    except csv.Error:
        raise mistake(file, line, _("a quotation mark is missing or misplaced")) from None
    return rows


def sheets_of(file: str | Path) -> list[list[Row]]:
    sheets = read_workbook(file, LARGEST_FILE).values()
    return [list(enumerate(([*map(as_text, row)] for row in sheet), 1)) for sheet in sheets]


def as_text(value: object) -> str:
    if isinstance(value, date | time | timedelta):
        return A_DATE
    if isinstance(value, bool):  # a French spreadsheet makes one of "Vrai"
        return _("True") if value else _("False")
    return f"{value:.15g}" if isinstance(value, float) else " ".join(str(value).split())


def mistake(file: str | Path, line: int, reason: str) -> UserError:
    message = _("{file}, line {line}: {reason}.")
    return UserError(message.format(file=file, line=line, reason=reason))
