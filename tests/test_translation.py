"""A plugin's own catalogue, and the launcher's messages in the language of the moment."""

from importlib import import_module

import pytest

from launcher.cli import main
from launcher.cli.main import COMMANDS
from launcher.cli.translation import paragraphs_of
from launcher.contract.translation import LAUNCHER_FOLDER, set_language
from launcher.kit.check.sources import translations_in
from launcher.kit.drawing import Drawing
from launcher.loading.catalog import Failure
from tests.driver import CATCH, Driver, borne

VIEW = """    from launcher import ngettext, pgettext
    lives = [ngettext("{n} life", "{n} lives", n).format(n=n) for n in range(3)]
    canvas.text(", ".join([*lives, pgettext("answer", "Right")]), 0, 0)
    canvas.rect("""
FRENCH = """msgid "Catch"
msgstr "Attrape"

msgid "{n} life"
msgid_plural "{n} lives"
msgstr[0] "{n} vie"
msgstr[1] "{n} vies"

msgctxt "answer"
msgid "Right"
msgstr "Très bien"
"""


@pytest.fixture
def french_file(plugin):
    plugin("catch.py", CATCH, ("    canvas.rect(", VIEW))
    return plugin("locale/fr.po", FRENCH)


def shown(language):
    user = Driver()
    set_language(language)
    user.play("catch")
    return " ".join([*Drawing(user.round.frame()).texts, user.text])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_plurals_follow_the_language_and_a_context_tells_two_meanings_apart(french_file, encoding):
    french_file.write_text(FRENCH, encoding, newline="\r\n")
    assert "0 lives, 1 life, 2 lives, Right" in shown("en")
    assert "0 vie, 1 vie, 2 vies, Très bien" in shown("fr")
    assert "Droite" in shown("fr")  # the action of the same name


def test_check_names_a_plural_or_a_context_that_is_not_translated(french_file):
    french_file.write_text(
        FRENCH.replace('msgctxt "answer"\n', "").replace("{n} vies", ""), "utf-8"
    )
    said = borne("check", "catch", status=1)
    assert "“{n} life” has no translation" in said
    assert "“Right” has no translation" in said


def test_a_failure_follows_the_language_and_no_plugin_is_loaded_again(plugin):
    path = plugin("empty.py", "open(__file__ + '.runs', 'a').write('x')")
    user = Driver()
    assert "It registers nothing" in user.text
    user.click("options")
    user.top.focus = "field language"
    user.keys("Right", "Right", "Escape")
    assert "lui faut borne_games" in user.text
    assert path.with_name("empty.py.runs").read_text() == "x"


def commands_under(command):
    yield command
    for inner in getattr(command, "commands", {}).values():
        yield from commands_under(inner)


def test_the_help_of_every_command_has_its_french():
    own = [getattr(import_module(f"launcher.cli.{file}"), name) for name, file in COMMANDS.items()]
    commands = [one for command in [main.borne, *own] for one in commands_under(command)]
    texts = [text for one in commands for text in paragraphs_of(one.help)]
    texts += [x.help for one in commands for x in one.params if getattr(x, "help", None)]
    french = translations_in(LAUNCHER_FOLDER / "cli" / "locale" / "fr.po")
    assert [text for text in texts if (None, text) not in french] == []


def test_help_and_mistakes_in_a_command_line_are_in_french(in_french):
    assert "Le jeu auquel il joue." in borne("new", "bot", "--help")
    assert "Le pendu dans le terminal" in borne("--help")
    assert "faite de fonctions" in borne("pendu", "console", "--help")
    said = borne("results", "defi.json", "absent", status=2)
    assert said == "Valeur incorrecte pour 'DOSSIER'\xa0: «\xa0absent\xa0» n'existe pas.\n"


def test_french_has_a_space_before_a_colon(in_french):
    assert str(Failure("catch", "non")) == "catch\xa0: non"


def test_help_that_has_no_translation_keeps_its_layout(plugin):
    source = """
        import click
        from launcher import hookimpl

        @hookimpl
        def borne_commands():
            return [click.Command("hello", help="Greets.\\n\\n\\b\\none\\ntwo\\fhidden")]
    """
    plugin("hello.py", source)
    said = borne("hello", "--help")
    assert "  one\n  two\n" in said and "hidden" not in said
