"""The lines that say what a list's columns hold: a header, or the first lines of an Anki export."""

import html
import re

from anyascii import anyascii

from launcher import _

from .layout import ITEM, Layout
from .lines import Line, Unclear, cells_of, separator_in

NAMES = {  # of columns, without capitals, accents or a final s
    "word": "mot word wort terme term",
    "category": "categorie category theme topic kategorie",
    "clue": "indice clue hint definition traduction translation question",
    "language": "francai french anglai english allemand german deutsch espagnol spanish espanol "
    "italien italian italiano latin",
}
ROLES = {name: role for role, names in NAMES.items() for name in names.split()}
ANKI_OPTION = re.compile(r"(?i)#(separator|html|columns|tags|deck|notetype|\w+ column):")
ANKI_SEPARATORS = {"tab": "\t", "pipe": "|", "semicolon": ";", "comma": ","}


def role_of(title: str) -> str:
    name = re.sub(r"\(.*| a deviner$", "", anyascii(title[:40]).lower())
    return ROLES.get(name.strip().removesuffix("s"), "")


def header_layout(line: Line, is_first: bool) -> Layout | None:
    """Read a header. Below the first line, it must name the words' column and another kind."""
    separator = separator_in(line.text)
    cells = cells_of(line.text, separator)
    roles = [role_of(cell) for cell in cells]
    named = [role for role in roles if role]
    if not (is_first or ("word" in named and len(set(named)) > 1)):
        return None
    is_prose = separator == " : " or ", " in line.text
    if len(named) < 2 and (named in ([], ["language"]) or not separator or is_prose):
        return None
    if "word" not in roles:
        unnamed = [index for index, cell in enumerate(cells) if cell and not roles[index]]
        # "question;frage" may be a pair to play, which would turn the columns round.
        if "language" not in roles and (len(unnamed) != 1 or roles[0] == "clue"):
            raise Unclear(line, _("no column is named “word”: give that title to one"))
        roles[roles.index("language") if "language" in roles else unnamed[0]] = "word"
    if "language" in roles and "clue" not in roles:
        roles[roles.index("language")] = "clue"
    if roles.count("word") > 1 and set(named) != {"word"}:
        raise Unclear(line, _("these tables stand side by side: put one under the other"))
    holds_several = "category" in roles[: roles.index("word")] or set(roles) == {"word"}
    rest = [""] if roles[-1] == "category" else []  # or further cells would join its name
    return Layout(roles + rest, separator, ITEM if holds_several else None)


def anki_layout(options: list[Line], note: Line) -> Layout:
    """Read Anki's options: the word and its clue are the first two columns that they leave."""
    pairs = [line.text.lower().replace(" ", "").split(":", 1) for line in options]
    named = ANKI_SEPARATORS.get(dict(pairs).get("#separator", ""), "")
    separator = named if named and named in note.text else separator_in(note.text)
    taken = [number for name, number in pairs if name.endswith("column")]
    fields = [index for index in range(len(taken) + 2) if str(index + 1) not in taken]
    roles = [""] * (fields[1] + 2)
    roles[fields[0]], roles[fields[1]] = "word", "clue"
    return Layout(roles, separator, is_html=True)


def without_html(field: str) -> str:
    """Give the text of a field of an Anki note, which may hold tags and sounds."""
    field = re.sub(r"</?(br|div|p|li)\b[^<>]*>", " ", field)
    return html.unescape(re.sub(r"<[^<>]*>|\[sound:[^][]*\]", "", field)).strip()
