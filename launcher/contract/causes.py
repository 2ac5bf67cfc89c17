"""Rewords Python's usual errors for a beginner, in their language."""

import keyword
import re

from launcher.contract.translation import _


def usual_cause(error: BaseException) -> str:
    """Give the cause of an error in plain words, or "" if it is none of the usual ones."""
    if isinstance(error, SyntaxError):
        line = (error.text or "").strip()
        cause = _slip_in(line, error.msg) or _syntax_cause(error.msg)
        return cause or _slip_in_code(line) or _("Python cannot read this line.")
    causes = {
        r"concatenate str|for \+=?: '(int|float)' and 'str'": _(
            "A text and a number cannot be added. Put str() around the number."
        ),
        r"operand.*'(int|float)' and 'tuple'": _(
            "One number is needed here, not several. A decimal has a point, as in 4.5."
        ),
        "index out of range|pop from empty": _("The list has no item at this position."),
        "division.* by zero|modulo by zero": _("A number is divided by 0."),
        "x not in list": _("It is not in the list. It may have been removed already."),
        "positional argument": _("The function is given too many values, or too few."),
        "'NoneType' object": _("A value here is None. A function may lack its return."),
        "'(str|tuple)' object is not callable": _("A comma may be missing before a bracket."),
        "empty range": _("There is no number to pick from. Put the smaller one first."),
    }
    return _first_match(causes, str(error))


def _slip_in(line: str, complaint: str) -> str:
    """Find the slips for which Python's own complaint would mislead."""
    if re.search("[“”«»‘’]", complaint) or ("unterminated" in complaint and "”" in line):
        return _('Python only takes straight quotes, as in "text".')
    if "expected ':'" in complaint and re.match(r"else +\w", line):
        return _("else takes no condition. With one, write elif.")
    return ""


def _syntax_cause(complaint: str) -> str:
    causes = {
        "expected ':'": _("This line must end with a colon (:)."),
        r"expected '\('": _("A function's name is followed by brackets, as in: def draw():"),
        "expected an indented block": _(
            "This line must begin with more spaces than the one above."
        ),
        "indent|tabs": _("The spaces at the start of this line do not match the lines around it."),
        "never closed": _("A bracket is opened here, and never closed."),
        "unmatched|does not match opening": _("A bracket is closed here, but was not opened."),
        "unterminated": _("A text is missing its closing quote."),
        "'=='": _("To compare, write == instead of =."),
        "forgot a comma": _("A comma may be missing."),
        "global declaration": _("Put the line with global at the top of the function."),
        "invalid.* character": _("Python does not take one of this line's characters."),
    }
    return _first_match(causes, complaint)


def _slip_in_code(line: str) -> str:
    """Look at the line itself, when Python says no more than "invalid syntax"."""
    word = re.split(r"\W", line)[0]
    if keyword.iskeyword(word.lower()) and not word.islower():
        return _("Write “{word}” in small letters.").format(word=word.lower())
    slips = {
        r"[-+*/<>=!] +=": _("Put no space inside a sign such as += or ==."),
        r"\([^)]*;": _("Put a comma between two values, not a semicolon."),
        r"^(else|elif)\b": _("This line must begin with as many spaces as its if."),
    }
    return _first_match(slips, re.sub(r"""("[^"]*"|'[^']*'|#.*)""", "0", line))


def _first_match(causes: dict[str, str], text: str) -> str:
    return next((cause for pattern, cause in causes.items() if re.search(pattern, text)), "")
