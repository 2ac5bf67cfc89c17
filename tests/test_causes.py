"""Python's usual errors, in a beginner's words."""

import pytest

from launcher import usual_cause
from launcher.loading.blame import reason_of


def error_of(code):
    with pytest.raises(Exception) as caught:  # noqa: PT011
        exec(code, {})
    return caught.value


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def draw:\n    pass", "followed by brackets"),
        ("If True:\n    pass", "“if” in small letters"),
        ("x = “a”", "straight quotes"),
        ("x = « a »", "straight quotes"),
        ('x = "a”', "straight quotes"),
        ('x = "l’eau', "closing quote"),
        ("x + = 1", "no space"),
        ("x = (1; 2)", "not a semicolon"),
        ("x = ('a; b' if)", "cannot read"),
        ("if 1:\n    pass\nelse x > 1:\n    pass", "write elif"),
        ("if 1:\n    pass\n    else:\n    pass", "as its if"),
        ("x = 1\nx += 4,5", "as in 4.5"),
        ("x = 'a'\nx (1, 2)", "comma"),
        ("import random\nrandom.randint(9, 1)", "smaller one first"),
    ],
)
def test_a_usual_slip_has_its_own_cause(code, words):
    assert words in usual_cause(error_of(code))


def test_another_error_has_no_usual_cause():
    assert usual_cause(RuntimeError("boom")) == ""


def test_a_half_typed_attribute_is_completed():
    assert reason_of(error_of("[].app")).endswith("Did you mean “append”?")


def test_a_tablets_curly_quotes_are_explained_in_english_too():
    assert "straight quotes" in reason_of(error_of("x = “a”"))


@pytest.mark.parametrize(
    ("code", "start"),
    [
        ("if 1\n    pass", "Cette ligne doit finir"),
        ("[].apend", "« apend » n'existe pas dans list. Vouliez-vous dire « append »"),
        ("import randon", "« randon » est inconnu."),
        ("{}[1]", "Cette clé"),
        ("len(1)", "Une valeur n'est pas du type"),
    ],
)
def test_a_french_reader_gets_french_before_pythons_words(code, start, in_french):
    assert reason_of(error_of(code)).replace("\xa0", " ").startswith(start)
