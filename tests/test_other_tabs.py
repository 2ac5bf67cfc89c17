"""A player who is renamed or removed in one tab of a page, while another tab has them open."""

import pytest

from tests.driver import CATCH
from tests.packing import write_page
from tests.test_old_names import with_records_unpacked
from tests.test_page import NEVER_LOOKS_FIRST
from tests.visitor import Visitor, until

ENDS_ON_A_KEY = (
    ("self.end(won=False)", "self.y = 11"),
    ("self.paddle = min(15,", "self.end()\n        self.paddle = min(15,"),
)
STORED_FILES = """async () => {
  const result = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
  const contents = [];
  for (const { name } of await indexedDB.databases()) {
    const store = await result(indexedDB.open(name));
    for (const table of store.objectStoreNames) {
      contents.push(...(await result(store.transaction(table).objectStore(table).getAll())));
    }
    store.close();
  }
  return contents.filter(ArrayBuffer.isView).map((bytes) => [...bytes]);
}"""


def is_stored(tab, name):
    files = map(bytes, tab.page.evaluate(STORED_FILES))
    return any(name in piece.lower() for file in files for piece in with_records_unpacked(file))


def open_player_menu(tab, name):
    tab.press(f"Player: {name}")
    tab.keys("ArrowRight", "Enter")
    tab.sees("Scores and saved rounds")
    tab.page.wait_for_timeout(1000)  # a second click so soon would be taken for a double click


@pytest.mark.parametrize("script", ["", NEVER_LOOKS_FIRST], ids=["looks first", "catches up"])
def test_another_tab_follows_a_rename_and_a_removal(device, plugin, tmp_path, script):
    plugin("catch.py", CATCH, *ENDS_ON_A_KEY)
    page = write_page(tmp_path / "games.html", "catch", "snake")
    context = device()
    playing, renaming = Visitor(context, page, script), Visitor(context, page)
    playing.page.bring_to_front()
    playing.press("Catch", "Play")
    playing.sees("Start again")

    renaming.page.bring_to_front()
    open_player_menu(renaming, "P1")
    renaming.press("Rename")
    renaming.keys("Backspace", "Backspace")
    renaming.page.keyboard.type("Maya\n")
    renaming.sees("Who is playing?")

    playing.page.bring_to_front()
    playing.sees("Start again")
    playing.keys("ArrowLeft")
    playing.sees("Rank 1 of 1")

    renaming.page.bring_to_front()
    renaming.reload()
    open_player_menu(renaming, "Maya")
    renaming.sees("Scores and saved rounds: 1")
    renaming.keys("Escape")
    renaming.sees("Add a player")
    assert "P1" not in renaming.texts

    playing.page.bring_to_front()
    playing.press("Play again (R)")
    playing.sees("Start again")
    renaming.page.bring_to_front()
    assert is_stored(renaming, b"maya")
    renaming.keys("Enter")
    for _question in range(2):
        renaming.page.wait_for_timeout(1000)
        renaming.press("Remove")
    until(lambda: not is_stored(renaming, b"maya"))

    playing.page.bring_to_front()
    playing.sees("Start again")
    playing.keys("ArrowLeft")
    playing.sees("Game over")
    playing.reload()
    playing.sees("Player: P1")
    assert not is_stored(playing, b"maya")
