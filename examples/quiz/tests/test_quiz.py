from pathlib import Path
from zipfile import ZipFile

import pytest

from launcher import UserError

CLEAN = "Question,Answer,Wrong 1,Wrong 2\nSummer in French?,été,hiver,thé\n2 + 2?,4,5,\n"
QUESTIONS = [["Summer in French?", ["été", "hiver", "thé"]], ["2 + 2?", ["4", "5"]]]
STYLES = """<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0.0%"/>
<numFmt numFmtId="165" formatCode="0&quot;%&quot;"/></numFmts>
<cellStyleXfs><xf numFmtId="9"/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="9"/>
<xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="14"/></cellXfs></styleSheet>"""
SHOWN = 30  # the ticks for which a right answer stays


@pytest.fixture
def quiz(begin, tmp_path):
    def quiz(text=CLEAN, encoding="utf-8", **options):
        file = tmp_path / "questions.csv"
        file.write_bytes(text.encode(encoding))
        return begin("quiz", settings={"file": str(file)}, **options)

    return quiz


def answer(play, text, seat=0):
    play.press(next(key for key, shown in play.model.answers.items() if shown == text), seat)


def test_it_conforms(conforms):
    conforms("quiz")


def test_each_question_has_its_result(quiz):
    play = quiz()
    for text in ("thé", "4"):
        answer(play, text)
        play.tick(SHOWN)
    assert (play.over, play.score) == (True, 1)
    assert play.stats() == {"1. Summer in French?": "0", "2. 2 + 2?": "1"}


def test_an_answer_after_the_time_counts_for_nothing(quiz):
    play = quiz()
    play.tick(300)
    answer(play, "été")
    assert play.stats() == {"1. Summer in French?": "0"}
    assert play.score == 0


def test_no_frame_depends_on_which_answer_is_right_until_all_have_answered(quiz):
    plays = [quiz(players=["Zoé", "Léo"]) for _twin in range(2)]
    plays[1].model.right = "thé"
    for play in plays:
        answer(play, "été")
    assert plays[0].frames() == plays[1].frames()
    assert not plays[0].sounds
    for play in plays:
        answer(play, "été", seat=1)
    assert plays[0].frame() != plays[1].frame()


def test_a_choice_shows_only_to_its_own_seat(quiz):
    plays = [quiz(players=["Zoé", "Léo"]) for _twin in range(2)]
    answer(plays[0], "été")
    answer(plays[1], "thé")
    same = [plays[0].frame(seat=seat) == plays[1].frame(seat=seat) for seat in (0, 1, None)]
    assert same == [False, True, True]


def test_forty_seats_answer_once_each(quiz):
    play = quiz(players=["guest"] * 40)
    answer(play, "thé", seat=0)
    for seat in play.seats:
        answer(play, "été", seat)
    play.tick(1000)
    assert play.winners == list(range(1, 40))


def test_a_french_excel_file_with_a_title_and_notes_gives_the_same_questions(quiz):
    text = (
        "Contrôle, 5e B;;;;\r\n\r\nN°;QUESTION;Mauvaise réponse;Bonne réponse;Faux 2\r\n"
        '1;"Summer\nin French?";hiver; été ;thé\r\n;;;;\r\n2;2 + 2?;5;4\r\n3;;;;\r\n'
    )
    assert quiz(text, "cp1252").context.setup == QUESTIONS


@pytest.mark.parametrize("name", ["questions.xlsx", "questions.ods"])
def test_a_workbook_gives_the_same_questions(begin, name):
    play = begin("quiz", settings={"file": str(Path(__file__).parent / name)})
    assert play.context.setup == QUESTIONS


def changed(name, folder, end, row):
    """Copy a workbook, with one more row before the tag `end`, and give it as the settings."""
    with ZipFile(Path(__file__).parent / name) as old, ZipFile(folder / name, "w") as new:
        for part in old.namelist():
            new.writestr(part, old.read(part).decode().replace(end, row + end))
        new.writestr("xl/styles.xml", STYLES)
    return {"file": str(folder / name)}


def test_a_workbooks_true_and_false_follow_the_language(begin, tmp_path, in_french):
    row = (
        '<row r="9"><c r="A9"><v>1</v></c><c r="B9" t="b"><v>1</v></c>'
        '<c r="C9" t="b"><v>0</v></c></row>'
    )
    play = begin("quiz", settings=changed("questions.xlsx", tmp_path, "</sheetData>", row))
    assert play.context.setup[-1] == ["1", ["Vrai", "Faux"]]


def test_a_percentage_in_an_xlsx_is_shown_as_one(begin, tmp_path):
    row = (
        '<row r="9"><c r="A9"><v>0.5</v></c><c r="B9" s="1"><v>0.07</v></c>'
        '<c r="C9" s="2"><v>0.125</v></c><c r="D9" s="3"><v>3</v></c></row>'
    )
    play = begin("quiz", settings=changed("questions.xlsx", tmp_path, "</sheetData>", row))
    assert play.context.setup[-1] == ["0.5", ["7%", "12.5%", "3"]]


def test_a_chart_on_a_sheet_of_its_own_takes_no_percentage_away(begin, tmp_path):
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/chartsheet"
    link = f'<Relationship Id="r2" Type="{kind}" Target="chartsheets/sheet1.xml"/>'
    additions = {
        "</sheets>": '<sheet name="Chart" sheetId="2" r:id="r2"/>',
        "</Relationships>": link,
        "</sheetData>": '<row><c><v>1</v></c><c s="1"><v>0.5</v></c><c><v>2</v></c></row>',
    }
    file = tmp_path / "chart.xlsx"
    with ZipFile(Path(__file__).parent / "questions.xlsx") as old, ZipFile(file, "w") as new:
        for part in old.namelist():
            text = old.read(part).decode()
            for end, addition in additions.items():
                text = text.replace(end, addition + end)
            new.writestr(part, text)
        new.writestr("xl/styles.xml", STYLES)
        new.writestr("xl/chartsheets/sheet1.xml", "<chartsheet/>")
    assert begin("quiz", settings={"file": str(file)}).context.setup[-1] == ["1", ["50%", "2"]]


def test_a_percentage_in_an_ods_is_shown_as_one(begin, tmp_path):
    cell = '<table:table-cell office:value-type="{}" office:value="0.5" {}/>'
    cells = cell.format("percentage", 'table:number-columns-repeated="2"') + cell.format(
        "float", ""
    )
    row = f"<table:table-row>{cells}</table:table-row>"
    play = begin("quiz", settings=changed("questions.ods", tmp_path, "</table:table>", row))
    assert play.context.setup[-1] == ["50%", ["50%", "0.5"]]


def test_an_answer_that_has_become_a_date_is_refused(begin, tmp_path):
    row = '<row><c><v>1</v></c><c s="4"><v>46054</v></c><c><v>2</v></c></row>'
    with pytest.raises(UserError, match="line 4: a cell holds a date"):
        begin("quiz", settings=changed("questions.xlsx", tmp_path, "</sheetData>", row))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "Why?,,no\n", "line 4: the question or its answer is missing"),
        (CLEAN + "Why?,yes\n", "line 4: a question has one to three wrong"),
        (CLEAN + "Why?,yes,yes\n", "line 4: two answers are the same"),
        (CLEAN + "Why, then?,a,b,c\n", "line 4: it has more cells"),
        (CLEAN + 'Why?,a,"b\nWho?,c,d\n', "line 4: a quotation mark"),
        ("Question,A,B,Answer\nWhy?,a,b,A\n", "line 1: the header needs"),
        ("Why?,yes,no\n", "needs a header"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(quiz, text, message):
    with pytest.raises(UserError, match=rf"questions\.csv,? {message}"):
        quiz(text)


def test_the_sample_follows_the_language(begin, in_french):
    assert begin("quiz").model.right == "Mercure"
