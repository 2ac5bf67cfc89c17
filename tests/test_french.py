"""In French: settings' errors, the names of keys, decimals, and the errors of drawing."""

import json
import re
import sys
import tomllib

import pytest

import launcher
from launcher import Canvas, Ranking, format_number
from launcher.contract.keys import KEYS
from launcher.contract.settings import Field, as_on_screen
from launcher.contract.translation import LAUNCHER_FOLDER
from launcher.host.start import installed
from launcher.kit.check.sources import translations_in
from launcher.kit.drawing import Drawing
from launcher.storage import folders
from launcher.ui.toolkit.key_labels import WORDS, key_label
from tests.driver import SAMPLES, Driver, borne

pytestmark = pytest.mark.usefixtures("in_french")


def type_in_snakes_setting(name, text):
    user = Driver()
    user.choose("snake")
    user.click("mode classic", "settings", f"field {name}", "clear")
    user.type(text)
    user.click("done")
    return user


def test_an_error_on_a_screen_uses_the_settings_label():
    assert "Vitesse ne peut pas valoir 99." in type_in_snakes_setting("speed", "99").text


def test_an_error_in_a_file_gives_the_label_and_the_name_to_mend():
    folders.plugin_settings().mkdir(parents=True)
    (folders.plugin_settings() / "snake.toml").write_text("[snake]\nspeed = 99\n")
    assert "Vitesse (speed) ne peut pas" in borne("paths")


def test_an_error_in_a_command_gives_the_label_and_the_name_to_mend():
    assert "Vitesse (speed) ne peut pas" in borne("play", "snake", "--set", "speed=99", status=1)


@pytest.mark.parametrize("language, words", [("fr", "pas d'option"), ("en", "No such option")])
def test_clicks_own_messages_follow_the_players_language(language, words, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de")
    folders.launcher_settings().parent.mkdir(parents=True, exist_ok=True)
    folders.launcher_settings().write_text(f'language = "{language}"')
    assert words in borne("scores", "--nothing", status=2)


@pytest.mark.skipif(sys.platform != "linux", reason="the cache folder is found otherwise")
def test_a_command_runs_in_french_when_no_cache_can_be_written(tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "a file"))
    assert "Jouer sous" in borne("--help")


def test_an_error_on_a_screen_has_decimal_commas():
    text = type_in_snakes_setting("disc_interval", "0,1").text
    assert "0,1. Valeurs permises\xa0: un nombre de 0,5 à 60." in text


@pytest.mark.parametrize("typed", ["2,5", "2.5"])
def test_a_decimal_is_shown_with_a_comma_and_stored_with_a_point(typed):
    user = type_in_snakes_setting("disc_interval", typed)
    assert "2,5" in user.text
    assert not re.search(r"\d\.\d", user.text)
    stored = tomllib.loads((folders.plugin_settings() / "snake.toml").read_text("utf-8"))
    assert stored["snake"]["disc_interval"] == 2.5


@pytest.mark.parametrize("value", [(1.5,), (1.5, 2.0), (1.0, 5.0)])
def test_a_list_of_decimals_can_be_typed_as_it_is_shown(value):
    field = Field("gaps", "tuple", tuple[float, ...], ())
    assert field.parse(as_on_screen(value)) == value


@pytest.mark.parametrize(
    ("number", "places", "text"), [(9.25, None, "9,25"), (2.0, None, "2"), (-1.5, 2, "-1,50")]
)
def test_a_number_has_a_decimal_comma(number, places, text):
    assert format_number(number, places) == text


@pytest.mark.parametrize(("score", "text"), [(62_509, "1:02,50"), (59_999, "0:59,99")])
def test_a_time_has_a_decimal_comma(score, text):
    assert Ranking(unit="ms").format(score) == text


def bundled_modes():
    return [(mode.game, mode.name) for mode in installed().modes]


@pytest.mark.parametrize(("game", "mode"), bundled_modes())
def test_no_bundled_game_shows_a_decimal_point(game, mode):
    play = launcher.start(game, seed=1, mode=mode)
    play.resume()
    play.tick(20)
    texts = [*Drawing(play.frame()).texts, *play.stats().values()]
    assert [text for text in texts if re.search(r"\d\.\d", text)] == []


def test_a_record_keeps_the_point():
    play = launcher.start("snake", settings={"disc_interval": 2.5})
    assert json.loads(play.record().encoded())["game"]["settings"]["disc_interval"] == 2.5


@pytest.mark.parametrize(
    ("key", "label"),
    [("Semicolon", "Point-virgule"), ("Home", "Début"), ("NumAdd", "Pavé +"), ("Num4", "Pavé 4")],
)
def test_a_key_has_a_french_name(key, label):
    assert key_label(key) == label


def test_every_key_that_is_named_by_a_word_has_its_french():
    french = translations_in(LAUNCHER_FOLDER / "locale" / "fr.po")
    named = [key for key in KEYS if re.search("[a-z]", key_label(key)) and key[:3] != "Num"]
    assert [key for key in named if (None, WORDS[key].text) not in french] == []


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (lambda canvas: canvas.rect(0, 0, 1, 1, "rouge"), "'rouge' n'est pas une couleur"),
        (lambda canvas: canvas.rect(0, 0, 1, 1, ("1", "2", "3")), "n'est pas une couleur"),
        (lambda canvas: canvas.rect(0, 0, 1, 1e12, "red"), "ces nombres"),
        (lambda canvas: canvas.rect(0, 0, 1, 1, "red", action=3), "une action est un texte"),
        (lambda canvas: canvas.polygon([(0, 0)], "red"), "trois points"),
        (lambda canvas: canvas.text("a", 0, 0, align="centre"), "align vaut"),
        (lambda canvas: canvas.camera(0, 0, zoom=0).__enter__(), "zoom doit"),
        (lambda canvas: canvas.image("absent.png", 0, 0), "pas de fichier 'absent.png'"),
        (lambda canvas: canvas.image("ghost.png", 0, 0, 1e12), "ces nombres"),
        (lambda canvas: canvas.image("ghost.png", 0, 0, part=(0, 0, 999, 9)), "dépasse de"),
        (lambda canvas: canvas.image("__init__.py", 0, 0), "PNG, JPEG, GIF, BMP ou WebP"),
    ],
)
def test_an_error_of_drawing_is_in_french(draw, words):
    with pytest.raises((ValueError, TypeError), match=words):
        draw(Canvas(100, 100, SAMPLES / "pics"))
