"""What a page keeps in the browser: the last moves, and scores from one edition to the next."""

import gzip
import json

import pytest

from launcher import Session
from launcher.storage import folders
from tests.driver import CATCH, SAMPLES
from tests.packing import quickly, write_page
from tests.visitor import Visitor, until

OF_2_0 = SAMPLES / "page-2.0"  # its game and challenge, and what their pages stored in release 2.0
COUNT = (OF_2_0 / "count.py").read_text("utf-8")
DROP_ALL_STORING = "() => { IDBTransaction.prototype.commit = IDBTransaction.prototype.abort; }"
HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
FILL_INDEXEDDB = """async (databases) => {
  for (const [name, entries] of Object.entries(databases)) {
    const request = indexedDB.open(name);
    request.onupgradeneeded = () => {
      const table = request.result.createObjectStore("files");
      for (const [key, value] of Object.entries(entries)) {
        const bytes = () => Uint8Array.from(atob(value), (letter) => letter.charCodeAt(0));
        table.put(key === "version" ? value : bytes(), key);
      }
    };
    await new Promise((done) => (request.onsuccess = done));
  }
}"""


@pytest.fixture
def publish(plugin, site, tmp_path):
    """Publishes games or a challenge at a path of the site, and gives the address."""
    plugin("count.py", COUNT)
    plugin("catch.py", CATCH)

    def publish(path, *names):
        page = tmp_path / "page.html"
        if str(names[0]).endswith(".json"):
            quickly("publish", *names, "--no-trial", "-o", page)
        else:
            write_page(page, *names)
        return site.upload(path, page.read_bytes())

    return publish


@pytest.fixture
def profile(device):
    return device(offline=False)


@pytest.fixture
def profile_of_2_0(profile, site):
    """It has played the game at /game/, for 3 points, and the challenge at /challenge/, for 7."""
    page = profile.new_page()
    page.goto(site.upload("/", b""))
    stored = json.loads(gzip.decompress((OF_2_0 / "indexeddb.json.gz").read_bytes()))
    page.evaluate(FILL_INDEXEDDB, stored)
    page.close()
    return profile


def finish_a_round(visitor, rank):
    visitor.keys("ArrowUp", "End")
    visitor.sees(rank)


def challenge_file(folder, **changes):
    challenge = json.loads((OF_2_0 / "challenge.json").read_text()) | changes
    (folder / "challenge.json").write_text(json.dumps(challenge))
    return folder / "challenge.json"


def test_every_move_comes_back_after_f5_a_closed_tab_and_a_killed_one(publish, profile):
    address = publish("/count.html", "count")
    visitor = Visitor(profile, address)
    visitor.keys("ArrowUp")
    assert visitor.page.evaluate(
        "dispatchEvent(new KeyboardEvent('keydown', { key: 'F5', code: 'F5', cancelable: true }))"
    )
    visitor.reload()
    visitor.press("Continue", "Resume")
    visitor.sees("Count: 1.")

    visitor.keys("ArrowUp")
    visitor.page.close()
    visitor = Visitor(profile, address)
    visitor.press("Continue", "Resume")  # with two saves, it would list them
    visitor.sees("Count: 2.")

    visitor.page.evaluate(DROP_ALL_STORING)
    visitor.keys("ArrowUp")
    visitor.page.evaluate(HIDE)
    with pytest.raises(Exception, match="crash|closed|ERR_ABORTED"):
        visitor.page.goto("chrome://crash")
    visitor = Visitor(profile, address)
    visitor.press("Continue", "Resume")
    visitor.sees("Count: 3.")
    until(lambda: visitor.page.evaluate("localStorage.length") == 0)


def test_an_open_tab_gets_the_round_that_another_ended_as_it_closed(publish, profile):
    address = publish("/count.html", "count")
    other, visitor = Visitor(profile, address), Visitor(profile, address)
    visitor.page.evaluate(DROP_ALL_STORING)
    visitor.keys("ArrowUp", "ArrowUp", "End")
    visitor.page.goto("about:blank")
    until(lambda: other.page.evaluate("localStorage.length") == 1)
    other.keys("Shift")  # any key makes it look
    until(lambda: other.page.evaluate("localStorage.length") == 0)
    other.keys("r")
    other.sees("In memory: 1. In a file: 1.")
    finish_a_round(other, "Rank 2 of 2")
    assert other.errors == []


def test_scores_follow_a_page_to_a_new_path_and_to_editions_with_other_games(publish, profile):
    finish_a_round(Visitor(profile, publish("/1/index.html", "count")), "Rank 1 of 1")
    finish_a_round(Visitor(profile, publish("/2/index.html", "count")), "of 2")

    visitor = Visitor(profile, publish("/3/index.html", "count", "catch"))
    visitor.press("Count", "Play")
    finish_a_round(visitor, "of 3")
    finish_a_round(Visitor(profile, publish("/3/index.html", "count")), "of 4")


def test_what_2_0_stored_joins_what_the_page_has_stored_elsewhere(publish, profile_of_2_0):
    games = "count", "catch"
    for path, rank in [("/new/index.html", "Rank 1 of 1"), ("/game/index.html", "Rank 2 of 3")]:
        visitor = Visitor(profile_of_2_0, publish(path, *games))
        visitor.press("Count", "Play")
        finish_a_round(visitor, rank)
        assert visitor.errors == []


def test_a_challenge_keeps_its_scores_under_a_new_title_and_shares_them_with_no_other_page(
    publish, profile_of_2_0, tmp_path
):
    def visit(path, *names):
        visitor = Visitor(profile_of_2_0, publish(path, *names))
        visitor.next_frame()
        return visitor

    other = visit("/challenge/index.html", challenge_file(tmp_path, seed=1))
    assert "Player: ?" in other.texts
    for path, title in [("/challenge/index.html", "Count"), ("/new/index.html", "Count up")]:
        visitor = visit(path, challenge_file(tmp_path, title=title))
        assert {title, "Player: Léo", "Best: 7"} <= set(visitor.texts)
    game = visit("/challenge/index.html", "count")
    finish_a_round(game, "Rank 1 of 1")
    game.sees("Next player")  # and not Léo's turn


def test_a_renamed_setting_leaves_no_problem_in_a_new_edition(publish, plugin, profile):
    visitor = Visitor(profile, publish("/count.html", "count", "catch"))
    visitor.press("Count", "Settings")
    visitor.keys("ArrowRight", "Escape")
    visitor.press("Play")
    visitor.keys("ArrowUp")
    visitor.sees("Count: 2.")
    finish_a_round(visitor, "Rank 1 of 1")
    plugin("count.py", COUNT, ("step", "stride"), ('"stop"', '"finish"'))
    visitor = Visitor(profile, publish("/count.html", "count", "catch"))
    visitor.sees("Arrows: move")  # where a problem would stand


@pytest.fixture
def pendu_with_a_list(publish, tmp_path):
    """The address of a page of Pendu, whose teacher has chosen a list of one word."""
    (words := tmp_path / "volcans.txt").write_text("magma\n", "utf-8")
    Session().create_default_files()
    (folders.plugin_settings() / "pendu.toml").write_text(f"[pendu]\nwords = '{words}'\n", "utf-8")
    return publish("/pendu.html", "pendu")


def next_word_list(visitor, expected):
    visitor.press("Settings")
    visitor.keys("ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight")
    visitor.sees(f"default: volcans.txt {expected}")


def test_the_arrow_comes_back_to_the_teachers_list_after_a_reload(pendu_with_a_list, profile):
    visitor = Visitor(profile, pendu_with_a_list)
    next_word_list(visitor, "Borne's words")
    visitor.reload()
    next_word_list(visitor, "volcans.txt")
    visitor.keys("Escape")
    visitor.press("Play")
    visitor.page.keyboard.type("mag")
    visitor.sees("Well done")


def test_a_reload_forgives_no_miss(pendu_with_a_list, profile):
    visitor = Visitor(profile, pendu_with_a_list)
    visitor.press("Play")
    visitor.page.keyboard.type("zk")
    visitor.reload()
    visitor.press("Continue", "Resume")
    visitor.sees("Misses: Z  K")
