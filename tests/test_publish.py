"""What goes into a page, what does not, and where Pyodide comes from."""

import base64
import gzip
import json
import re
import shutil
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from PIL import Image

from launcher import Session, UserError, start
from launcher.storage import folders
from launcher.web.packing import runtime
from launcher.web.packing.contents import Contents
from launcher.web.packing.runtime import Runtime
from tests.driver import CATCH, EXAMPLES, ROOT, borne

LIBRARY = "python_stdlib.zip"


def files_in(page):
    text = page.read_text("utf-8")
    data = gzip.decompress(base64.b64decode(re.search(r'id="files"[^>]*>([^<]*)', text)[1]))
    facts = json.loads(re.search(r'id="facts">([^<]*)', text)[1])
    return {name: data[start:end] for name, start, end in facts["files"]}


def contents_of(game, *plugin_folders):
    session = Session(plugin_folders)
    contents = Contents(session, Runtime())
    contents.add_games([session.catalog.game(game)])
    return contents


def test_a_page_has_the_rules_and_the_licences_and_nothing_else_of_the_authors(
    plugin, borne_home, tmp_path
):
    home = plugin("catch/__init__.py").parent
    for name in (
        ".env",
        ".git/config",
        "tests/test_it.py",
        "test_it.py",
        "CV.PDF",
        "__pycache__/old",
    ):
        plugin(f"catch/{name}", "# SECRET")
    (tmp_path / "diary.txt").write_text("SECRET")
    (home / "link.txt").symlink_to(tmp_path / "diary.txt")
    plugin("other.py", CATCH + "# SECRET", ('"catch"', '"other"'))
    (words := tmp_path / "liste.txt").write_text("girafe\n")
    session = Session()
    session.players.choose("SECRET")
    session.preferences.section(session.catalog.game("pendu")).update({"words": str(words)})
    borne("publish", "catch", "pendu", "-o", page := tmp_path / "page.html")

    files = files_in(page)
    everything = b"".join([page.read_bytes()[:200_000], *files.values()])
    private = ["SECRET", str(tmp_path), str(borne_home), str(ROOT)]
    assert [text for text in private if text.encode() in everything] == []
    assert [name for name in files if "catch" in name] == ["more-1/catch/__init__.py"]
    inside = json.loads(files["edition.json"])["rules"]["pendu"]["words"]
    assert files[inside.removeprefix("/borne/")].split()[3:] == [b"girafe"]
    licences = re.search(r'id="licences"[^>]*>([^<]*)', page.read_text("utf-8"))[1]
    libraries = ["Mozilla Public", "PYTHON SOFTWARE", "msgspec-", "pluggy-", "click-", "polib-"]
    libraries += ["beautifulsoup4-", "tomlkit-", "filelock-", "anyascii-", "python_calamine-"]
    assert [name for name in libraries if name not in licences] == []


def test_a_file_that_is_only_named_like_a_test_goes_along(plugin):
    plugin("catch/__init__.py")
    plugin("catch/test_level.txt", "")
    assert "more-1/catch/test_level.txt" in contents_of("catch").files


def test_what_a_folder_holds_besides_its_code_is_listed(plugin):
    plugin("catch/__init__.py")
    notes = plugin("catch/notes.txt", "")
    assert contents_of("catch").taken == [notes]


def test_a_plugin_of_one_file_takes_only_what_it_names(plugin):
    names = 'from . import _rules\nNAMES = [f"card-{n}.png" for n in "12"], "levels"\n'
    folder = plugin("catch.py", CATCH + names).parent
    plugin("_rules.py", "")
    plugin("levels/one.txt", "")
    for name in ("card-1.png", "holiday.png"):
        Image.new("RGB", (3, 2)).save(folder / name)
    contents = contents_of("catch")
    taken = {name.removeprefix("more-1/") for name in contents.files}
    assert taken == {"catch.py", "_rules.py", "card-1.png", "levels/one.txt"}
    assert contents.edition.pictures["more-1/card-1.png"] == (3, 2)


def test_the_authors_extensions_come_only_if_they_are_switched_on():
    borne("--plugins-dir", EXAMPLES, "enable", "walls")
    contents = contents_of("snake", EXAMPLES)
    assert [one.name for one in contents.plugins if one.source != "bundled"] == ["walls"]
    assert contents.edition.rules["walls"]["enabled"]


@pytest.mark.parametrize(
    "code", ["import PIL.Image", "def f(): import tkinter", "def f(): __import__('numpy')"]
)
def test_an_import_that_the_page_lacks_is_refused_with_its_line(plugin, code):
    plugin("catch.py", CATCH + code)
    with pytest.raises(UserError, match=r"which a page does not have.*catch.py, line 32"):
        contents_of("catch")


def test_an_import_that_may_fail_is_let_through(plugin):
    plugin("catch.py", CATCH + "import math, json\ntry: import numpy\nexcept ImportError: pass")
    assert "more-1/catch.py" in contents_of("catch").files


def test_a_game_that_cannot_be_drawn_or_loaded_stops_the_page(plugin, tmp_path):
    plugin("catch.py", CATCH, ("canvas.rect(", 'canvas.image("Flag.png", 0, 0); canvas.rect('))
    page = tmp_path / "page.html"
    assert "catch.py, line 24" in borne("publish", "catch", "-o", page, status=1)
    (tmp_path / "twin.py").write_text(CATCH)
    assert "already used" in borne("--plugins-dir", tmp_path, "publish", "-o", page, status=1)
    assert not page.exists()


def test_only_a_page_of_ours_is_replaced(tmp_path):
    (page := tmp_path / "index.html").write_text("<p>My site")
    assert "already exists" in borne("publish", "snake", "-o", page, status=1)


@pytest.fixture
def cdn(tmp_path, monkeypatch):
    """With no npm, an empty cache, and a folder that stands for the CDN."""
    (served := tmp_path / "cdn").mkdir()
    (served / LIBRARY).write_bytes(Runtime().read(LIBRARY))
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served))
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(runtime, "CDN", f"http://127.0.0.1:{server.server_port}/")
    monkeypatch.setattr(shutil, "which", lambda _name: None)
    monkeypatch.setattr(folders, "cache", lambda: tmp_path / "cache")
    yield served
    server.shutdown()
    server.server_close()


def test_without_npm_it_is_fetched_once_and_again_if_the_cache_is_damaged(cdn):
    told, right = [], (cdn / LIBRARY).read_bytes()
    source = Runtime(tell=told.append)
    assert [source.read(LIBRARY), source.read(LIBRARY), len(told)] == [right, right, 1]
    (source.cache / LIBRARY).write_bytes(b"cut short")
    assert (source.read(LIBRARY), len(told)) == (right, 2)


@pytest.mark.parametrize("name", [LIBRARY, "pyodide.mjs"])
def test_a_wrong_or_missing_file_is_not_kept_and_the_message_says_what_to_do(cdn, name):
    (cdn / LIBRARY).write_bytes(b"another")
    for source in (Runtime(), Runtime(cdn)):
        with pytest.raises(UserError, match="npm pack pyodide@.*--runtime"):
            source.read(name)
        assert not source.cache.exists()


def test_a_runtime_folder_needs_no_network(cdn, monkeypatch):
    monkeypatch.setattr(runtime, "CDN", "none:")
    assert Runtime(cdn).read(LIBRARY) == (cdn / LIBRARY).read_bytes()


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("source", ["catch.py", "catch/__init__.py"])
def test_records_and_marks_stay_out_even_if_the_code_could_name_them(
    plugin, tmp_path, monkeypatch, language, source
):
    folder = plugin(source, CATCH + 'NAMES = "{}.csv", "{}.json"').parent
    (folder / "questions.csv").write_text("Rank,Country")
    (folder / "sums.json").write_text('{"format": 1, "result": 24}')
    start("snake").record().save(folder / "zoe.json")
    monkeypatch.setenv("BORNE_LANGUAGE", language)
    borne("challenge", "snake", tmp_path / "defi.json")
    borne("results", tmp_path / "defi.json", folder, "--csv", folder / "notes.csv")
    assert [file.name for file in contents_of("catch").taken] == ["questions.csv", "sums.json"]
