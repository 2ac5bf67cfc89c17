"""The workshop's editor, its suggestions and its controls, with real typing."""

import pytest

from tests.projects import open_project
from tests.pupil import LAPTOP, TABLET, UPRIGHT_TABLET, Pupil
from tests.visitor import until

SCRIPT = "def draw():\n    screen.clear()\n"
FILES = {"main.py": SCRIPT, "other.py": "", "words.txt": "", "sounds/pop.wav": b"\0"}
FILES["images/robot.png"] = b"\0"
SMALL_TARGETS = """[...document.querySelectorAll("button")].filter((button) => {
  const { width, height } = button.getBoundingClientRect();
  return width > 0 && Math.min(width, height) < 44;
}).map((button) => button.textContent)"""


@pytest.fixture(scope="module")
def tab(browser, quick_workshop, tmp_path_factory):
    with browser.new_context(offline=True, locale="en-GB", **LAPTOP) as computer:
        pupil = Pupil(computer, quick_workshop)
        open_project(pupil, tmp_path_factory.mktemp("files"), "Léa", FILES)
        yield pupil


@pytest.fixture
def pupil(tab):
    show(tab, "main.py")
    tab.write(SCRIPT)
    yield tab
    assert tab.errors == []


def show(pupil, path):
    pupil.page.locator("#file-list").get_by_text(path).click()


def suggested(pupil, name):
    labels = pupil.page.locator(".cm-tooltip:not(.cm-tooltip-autocomplete-disabled) li")
    until(lambda: name in "\n".join(labels.all_text_contents()), labels.all_text_contents)


def test_what_is_typed_is_what_is_written_with_four_spaces_after_a_colon(pupil):
    pupil.type('if keyboard.left:  # go\nprint("a: [", (1, 2))\nx = "b:"\ny')
    typed = 'if keyboard.left:  # go\n    print("a: [", (1, 2))\n    x = "b:"\n    y'
    assert pupil.code == SCRIPT + typed


@pytest.mark.parametrize(
    ("keys", "result"),
    [(["Enter"], "fi\n"), (["Tab"], "fill"), (["ArrowDown", "Enter"], "fill")],
)
def test_a_suggestion_is_taken_only_when_asked_for(pupil, keys, result):
    pupil.type("screen.fi")
    suggested(pupil, "fill(color")
    pupil.keys(*keys)
    assert pupil.code == f"{SCRIPT}screen.{result}"


@pytest.mark.parametrize(
    ("typed", "name"),
    [('Actor("', "robot"), ("sounds.", "pop"), ("hero.coll", "colliderect"), ("Act", "Actor")],
)
def test_our_names_and_the_projects_files_are_suggested(pupil, typed, name):
    pupil.type(typed)
    suggested(pupil, name)
    pupil.keys("Escape")


def test_a_listing_may_be_typed_with_its_own_spaces(pupil):
    listing = "def update():\n    if left:\n        x = 1\n    y = 2"
    pupil.write("#")
    pupil.type(f"\n{listing}")
    assert pupil.code == f"#\n{listing}"


def test_a_long_line_wraps(pupil):
    pupil.write("# " + "long " * 60)
    scroller = pupil.page.locator(".cm-scroller")
    assert scroller.evaluate("(box) => box.scrollWidth - box.clientWidth") == 0


def test_each_file_has_its_own_undo(pupil):
    show(pupil, "words.txt")
    pupil.type("cat")
    show(pupil, "other.py")
    pupil.type("a = 1")
    show(pupil, "words.txt")
    pupil.type("")
    pupil.keys("Control+z")
    assert pupil.code == ""
    show(pupil, "other.py")
    assert pupil.code == "a = 1"


def test_escape_and_then_tab_leave_the_editor_and_tab_goes_on_past_the_game(pupil):
    pupil.keys("Escape", "Tab")
    assert pupil.page.evaluate("document.activeElement.id") == "run"
    pupil.keys("Tab", "Tab", "Tab")
    assert pupil.page.evaluate("document.activeElement.id") == "output"


def test_the_reference_and_the_editors_own_words_follow_the_language(pupil):
    pupil.press("Reference")
    pupil.sees("The screen is 800")
    pupil.press("Français")
    pupil.sees("L'écran fait 800")
    pupil.type("")
    pupil.keys("Control+f")
    pupil.sees("Tout remplacer")
    pupil.keys("Escape")
    pupil.press("English", "Reference")


def test_a_mistake_opens_its_file_and_marks_its_line_until_that_is_edited(pupil):
    show(pupil, "other.py")
    pupil.write("a = 1\nb = <b>a</b>\nc = 3")
    show(pupil, "main.py")
    pupil.type("import other")
    pupil.keys("Control+Enter")
    marked = pupil.page.locator(".cm-line.mistake")
    assert until(marked.all_text_contents, lambda: pupil.output) == ["b = <b>a</b>"]
    assert "other.py, line 2" in pupil.output
    pupil.type("0")
    assert marked.count() == 1
    pupil.keys("ArrowUp", "Delete")
    assert marked.count() == 0


def test_run_gives_the_keys_to_the_game_and_one_key_takes_them_back(pupil):
    pupil.type('print("x" * 50000, "<b>end</b>")')
    pupil.keys("Control+Enter")
    pupil.sees("Keys go to the game")
    pupil.sees("<b>end</b>")
    assert len(pupil.output) <= 20000
    pupil.keys("Control+e")
    pupil.sees("Keys go to the code")
    pupil.press("Stop")


@pytest.mark.parametrize("kind", [TABLET, UPRIGHT_TABLET])
def test_on_a_tablet_all_fits_and_is_large_enough_to_touch(device, bare_workshop, tmp_path, kind):
    pupil = Pupil(device(kind, "fr-FR"), bare_workshop)
    open_project(pupil, tmp_path, "Léa", FILES)
    size = "({width: document.body.scrollWidth, height: document.body.scrollHeight})"
    assert pupil.page.evaluate(size) == kind["viewport"]
    assert pupil.page.evaluate(SMALL_TARGETS) == []


def test_without_scripts_the_workshop_says_why_it_cannot_start(device, workshop_file):
    page = device(java_script_enabled=False).new_page()
    page.goto(workshop_file.as_uri())
    assert "JavaScript is forbidden" in page.locator("#loading").inner_text()
