"""A page on strict sites and in frames: it plays, or a sentence names the cause."""

import json

import pytest

from tests.driver import SAMPLES, borne
from tests.packing import quickly_in
from tests.visitor import Visitor, until

CHALLENGE = SAMPLES / "page-2.0" / "challenge.json"
WITH_ITS_GAME = "--plugins-dir", CHALLENGE.parent
CSP = "Content-Security-Policy"
FRAME = b"""<body style="margin: 0"><input autofocus style="position: fixed; bottom: 0">
<iframe src="/page" width=900 height=600 style="border: 0; display: block"
  sandbox="allow-scripts allow-same-origin"></iframe>"""
AN_UNKNOWN_PAD = """
const buttons = [{ value: 1 }], axes = [0, 1];
navigator.getGamepads = () => [{ index: 0, id: "Old Pad (Vendor: 1)", mapping: "", buttons, axes }];
"""
NO_MEMORY = """
WebAssembly.instantiateStreaming = async () => {
  throw new RangeError("WebAssembly.instantiateStreaming(): Out of memory");
};
"""


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    home = tmp_path_factory.mktemp("author")
    quickly_in(home, *WITH_ITS_GAME, "publish", CHALLENGE, "--no-trial", "-o", "page.html")
    return (home / "page.html").read_bytes()


def shows(context, address, sentence, script=""):
    tab = context.new_page()
    tab.add_init_script(script)
    tab.goto(address)
    until(lambda: sentence in tab.inner_text("body"), lambda: tab.inner_text("body"))
    return tab.inner_text("body")


def begin(visitor):
    visitor.press("Play")
    visitor.page.keyboard.type("Léo\n")
    visitor.sees("Count: 0.")


@pytest.mark.parametrize(
    ("policy", "sentence"),
    [
        ("default-src 'self'", "its JavaScript is forbidden here"),
        ("default-src 'self' 'unsafe-inline' 'unsafe-eval'", "connect-src data"),
        ("default-src 'self' 'unsafe-inline' blob: data:", "script-src wasm-eval"),
        ("script-src 'unsafe-inline' 'unsafe-eval'", "script-src-elem blob"),
        ("connect-src data:", "connect-src blob"),
        ("style-src 'self'", "style-src inline"),
    ],
)
def test_what_a_site_forbids_is_named(device, site, page, policy, sentence):
    address = site.upload("/", page, {CSP: policy})
    assert "Loading" not in shows(device(offline=False), address, sentence)


@pytest.mark.parametrize(
    ("script", "sentence"),
    [("delete window.WebAssembly", "refuses WebAssembly"), (NO_MEMORY, "short of memory")],
    ids=["no wasm", "no memory"],
)
def test_what_a_browser_lacks_is_named(device, site, page, script, sentence):
    assert "Loading" not in shows(device(offline=False), site.upload("/", page), sentence, script)


def test_a_page_that_was_cut_short_says_so(device, site, page):
    address = site.upload("/", page[: len(page) // 2])
    assert "Loading" not in shows(device(offline=False), address, "The page is incomplete")


def test_a_file_that_may_run_no_script_names_the_ipad_in_both_languages(device, page, tmp_path):
    (file := tmp_path / "page.html").write_bytes(page)
    text = shows(device(java_script_enabled=False), file.as_uri(), "An iPad")
    assert "Un iPad" in text


def test_a_page_plays_where_pads_are_forbidden(device, site, page):
    address = site.upload("/", page, {"Permissions-Policy": "gamepad=()"})
    visitor = Visitor(device(offline=False), address)
    assert "forbids gamepads" in visitor.page.text_content("#remark")
    begin(visitor)
    assert visitor.errors == []


def test_a_pad_that_is_not_standard_is_named_and_presses_nothing(device, site, page):
    visitor = Visitor(device(offline=False), site.upload("/", page), AN_UNKNOWN_PAD)
    visitor.sees("The pad “Old Pad” is not used")
    assert "What is your name?" not in visitor.texts


def test_a_frame_leaves_the_focus_alone_and_shows_the_result_as_text(device, site, page, tmp_path):
    site.upload("/page", page)
    context = device(offline=False, permissions=["clipboard-read"])
    visitor = Visitor(context, site.upload("/", FRAME), in_frame=True)
    assert visitor.page.evaluate("document.activeElement.tagName") == "INPUT"
    begin(visitor)
    visitor.keys("ArrowUp", "End")
    visitor.press("Save my best result")
    visitor.frame.get_by_role("button", name="Copy").click()
    (tmp_path / "in").mkdir()
    text = visitor.page.evaluate("navigator.clipboard.readText()")
    (tmp_path / "in" / "Léo.json").write_text(text, "utf-8")
    results = borne(*WITH_ITS_GAME, "results", CHALLENGE, tmp_path / "in", "--json")
    (first,) = json.loads(results)["ranking"]
    assert (first["player"], first["score"]) == ("Léo", 1)
    visitor.keys("Escape")
    visitor.sees("If your browser has not saved")


def test_a_sandbox_with_no_frame_shows_the_result_as_text_too(device, site, page):
    address = site.upload("/", page, {CSP: "sandbox allow-scripts"})
    visitor = Visitor(device(offline=False), address)
    begin(visitor)
    visitor.keys("End")
    visitor.press("Save my best result")
    assert json.loads(visitor.page.input_value("#hand-in textarea"))["player"] == "Léo"


def test_the_licences_pause_the_round_and_closing_them_leaves_it_paused(device, site, page):
    visitor = Visitor(device(offline=False), site.upload("/", page))
    begin(visitor)
    licences, about = visitor.page.locator("#licences"), visitor.page.locator("#about")
    about.click()
    visitor.sees("Paused", resumes=False)
    assert licences.get_by_role("button", name="Close").is_visible()
    visitor.keys("Escape")
    until(licences.is_hidden)
    visitor.next_frame()
    assert "Paused" in visitor.texts
    visitor.keys("Escape")
    until(lambda: "Paused" not in visitor.texts)
