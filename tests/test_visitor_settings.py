"""A new edition of a page leaves no mistake in the settings that its visitors have stored."""

import itertools
import zlib

import pytest

from launcher import Session
from launcher.loading import importing
from launcher.web.edition import Edition, mark_file
from launcher.web.visitor_settings import defaults_of, fit_settings

GAME = """
    from typing import Annotated, Literal
    from msgspec import Struct
    from launcher import Extension, Game, Model, hookimpl, read_text, setting

    class Settings(Struct, frozen=True):
        speed: Annotated[int, setting("", 1, 30)] = 5
        color: Literal["red", "blue"] = "red"
        delay: Annotated[int, setting("", 0, 500, personal=True)] = 100
        words: Annotated[str, setting("", reads=read_text)] = ""
        theme: Annotated[str, setting("", offers=lambda settings: {"sea": "Sea"})] = ""
        size: int = 1

        def __post_init__(self):
            pass

    @hookimpl
    def borne_games():
        controls = {"left": ["Left"], "jump": ["Up"]}
        return [Game("toy", "Toy", Model, print, controls=controls, settings=Settings)]

    @hookimpl
    def borne_extensions():
        return [Extension("wind", "Wind", "toy", view=print)]
"""
CHOSEN = {"speed": 20, "color": "blue", "delay": 300, "theme": "sea", "size": 2}


@pytest.fixture
def visit(plugin, monkeypatch):
    """Starts an edition as a page does. Its game is the same as before, but for some texts."""
    digests = itertools.count()
    monkeypatch.setattr("sys.dont_write_bytecode", True)  # it misses an edit within a second

    def visit(*replacements, **rules):
        plugin("toy.py", GAME, *replacements)
        importing.forget("plugins.toy")
        edition = Edition([], {"toy": rules}, {}, digest=str(next(digests)))
        session = Session(defaults=defaults_of(edition))
        fit_settings(session, edition)
        return session

    return visit


def section(session, *inner):
    return session.preferences.section(session.catalog.game("toy"), *inner)


def problems_of_each_player(session):
    problems = []
    for name in session.players.names():
        session.players.choose(name)
        session.preferences.check()
        problems += session.problems()
    return problems


@pytest.fixture
def _zoe_has_chosen(visit):
    """She has her own values and keys, and is not the player of the next visit."""
    session = visit()
    session.players.choose("Zoé")
    section(session).update(CHOSEN)
    section(session, "controls").update({"jump": ("J",)})
    session.preferences.section(session.catalog.extension("wind")).update({"enabled": True})
    session.players.choose("Léo")


def refuses(condition):
    return "pass", f"assert not {condition}"


@pytest.mark.usefixtures("_zoe_has_chosen")
@pytest.mark.parametrize(
    "change",
    [
        pytest.param(("speed:", "pace:"), id="a renamed setting"),
        pytest.param(("    size: int = 1\n", ""), id="a removed setting"),
        pytest.param(("1, 30", "1, 10"), id="a narrowed range"),
        pytest.param(('"blue"', '"green"'), id="changed choices"),
        pytest.param(("delay:", "wait:"), id="a renamed personal setting"),
        pytest.param(("0, 500", "0, 200"), id="a narrowed personal range"),
        pytest.param((", personal=True", ""), id="a setting that is no longer personal"),
        pytest.param(('"jump"', '"leap"'), id="a renamed action"),
        pytest.param(('["Up"]', '["Up"], "fire": ["J"]'), id="a new action on her key"),
        pytest.param(('["Left"]', '["A"], "back": ["Left"]'), id="a default key that has moved"),
        pytest.param(('"wind"', '"gale"'), id="a renamed extension"),
        pytest.param(('"toy"', '"top"'), id="a renamed game"),
        pytest.param(refuses("self.speed > 9 * self.size"), id="values that clash"),
        pytest.param(refuses("self.delay > 10 * self.speed + 50"), id="a personal one that does"),
    ],
)
def test_no_change_of_a_plugin_leaves_a_problem(visit, change):
    assert problems_of_each_player(visit(change)) == []


@pytest.mark.usefixtures("_zoe_has_chosen")
def test_what_still_has_a_meaning_is_kept(visit):
    session = visit(("speed:", "pace:"))
    session.players.choose("Zoé")
    kept = {"pace": 5, "color": "blue", "delay": 300, "theme": "sea", "size": 2}
    assert kept.items() <= section(session).values().items()
    assert section(session, "controls").values()["jump"] == ("J",)


@pytest.mark.usefixtures("_zoe_has_chosen")
def test_new_rules_replace_the_shared_values_and_not_the_personal_ones(visit):
    session = visit(speed=7)
    session.players.choose("Zoé")
    assert {"speed": 7, "color": "red", "delay": 300}.items() <= section(session).values().items()


@pytest.mark.usefixtures("_zoe_has_chosen")
def test_a_value_that_is_no_longer_on_offer_goes_back_to_the_default(visit):
    assert section(visit(('"sea"', '"sky"'))).values()["theme"] == ""


@pytest.mark.parametrize("is_still_there", [True, False])
def test_a_file_stays_chosen_only_while_the_page_holds_it(visit, tmp_path, is_still_there):
    (file := tmp_path / "words.txt").write_text("sea\n")
    section(visit()).update({"words": str(file)})
    if not is_still_there:
        file.unlink()
    assert section(visit()).values()["words"] == (str(file) if is_still_there else "")


@pytest.mark.usefixtures("_zoe_has_chosen")
def test_settings_that_2_0_has_stored_under_the_same_rules_are_kept(visit):
    mark_file().write_text(str(zlib.crc32(b'{"toy":{}}')))
    assert section(visit()).values()["speed"] == 20


def test_f5_is_not_offered_for_starting_again(visit):
    assert section(visit(), "launcher-keys").values() == {"start_again": ("R",)}
