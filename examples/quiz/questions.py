"""Reads the questions from a spreadsheet: a CSV, an .xlsx or an .ods file.

A header names the columns: "Question", "Answer", and up to three that begin with "Wrong". It may be
in French. The lines above it, and the other columns, are the teacher's own.
"""

import csv
import io
from pathlib import Path
from typing import NamedTuple

from anyascii import anyascii

from launcher import UserError, _, read_bytes, read_text

LARGEST_FILE, MOST_QUESTIONS, MOST_ANSWERS, LONGEST_TEXT = 2**20, 100, 4, 200
QUESTION = ("question", "questions")
RIGHT = ("answer", "right answer", "correct answer", "reponse", "bonne reponse")
WRONG = ("wrong", "faux", "fausse", "mauvaise")  # one of the words of a column's name

Row = tuple[int, list[str]]  # the number of a line, and its cells


class Question(NamedTuple):
    text: str
    answers: list[str]  # the right one is first


def read_questions(file: str | Path) -> list[Question]:
    """Give a file's questions. Raise UserError, with the line, at its first mistake."""
    rows = rows_from_header(file)
    names, questions = names_in(rows[0][1]), []
    asked = next(column for column, name in enumerate(names) if name in QUESTION)
    right = [column for column, name in enumerate(names) if name in RIGHT]
    wrong = [column for column, name in enumerate(names) if set(name.split()) & set(WRONG)]
    if len(right) != 1 or not wrong:
        raise mistake(file, rows[0][0], _("the header needs one “Answer”, and “Wrong” columns"))
    for line, cells in rows[1:]:
        if any(cells[len(names) :]):
            raise mistake(file, line, _("it has more cells than the header"))
        cells += [""] * len(names)
        others = [cells[column] for column in wrong if cells[column]]
        question = Question(cells[asked], [cells[right[0]], *others])
        if question != ("", [""]):
            if reason := flaw(question):
                raise mistake(file, line, reason)
            questions.append(question)
    if not 1 <= len(questions) <= MOST_QUESTIONS:
        reason = _("1 to {most} questions must follow the header").format(most=MOST_QUESTIONS)
        raise mistake(file, rows[0][0], reason)
    return questions


def flaw(question: Question) -> str:
    """Say why a question cannot be asked, or give ""."""
    text, answers = question
    if not (text and answers[0]):
        return _("the question or its answer is missing")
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
    names = set(names_in(cells)) - {""}
    return len(names) > 1 and not names.isdisjoint(QUESTION)


def rows_of_csv(file: str | Path) -> list[Row]:
    """Cut a CSV file into cells, at the sign that separates those of its header."""
    lines = read_text(file, LARGEST_FILE).split("\n")
    signs = (sign for line in lines for sign in ";\t,|" if is_header(line.split(sign)))
    ended = (f"{line}\n" for line in lines)
    reader = csv.reader(ended, delimiter=next(signs, ","), skipinitialspace=True, strict=True)
    rows: list[Row] = []
    line = 1  # where the row begins: a cell may have several lines
    try:
        for cells in reader:
            rows.append((line, [*map(as_text, cells)]))
            line = reader.line_num + 1
    except csv.Error:
        raise mistake(file, line, _("a quotation mark is missing or misplaced")) from None
    return rows


def sheets_of(file: str | Path) -> list[list[Row]]:
    from python_calamine import CalamineError, CalamineWorkbook  # a CSV does not wait for it

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(read_bytes(file, LARGEST_FILE)))
        found = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
        sheets = [sheet.to_python(skip_empty_area=False) for sheet in found]
    except CalamineError as error:
        message = _("{file} cannot be read: {reason}.")
        raise UserError(message.format(file=file, reason=error)) from None
    return [list(enumerate(([*map(as_text, row)] for row in sheet), 1)) for sheet in sheets]


def as_text(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else " ".join(str(value).split())


def names_in(header: list[str]) -> list[str]:
    """Give the names of columns without their capitals and accents."""
    return [anyascii(cell).lower().replace("_", " ").strip(' "') for cell in header]


def mistake(file: str | Path, line: int, reason: str) -> UserError:
    message = _("{file}, line {line}: {reason}.")
    return UserError(message.format(file=file, line=line, reason=reason))
