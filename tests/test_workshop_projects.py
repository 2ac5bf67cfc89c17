"""The workshop keeps a pupil's code, whatever happens to the tab or to the browser's storage."""

from contextlib import suppress

import pytest

from tests.projects import answer, drop, files_of, open_project, question_of, titled
from tests.pupil import LAPTOP, Pupil
from tests.visitor import until

# While `sessionStorage.refusal` is set, the browser refuses every write with an error of that name.
REFUSING = """
const { put } = IDBObjectStore.prototype;
IDBObjectStore.prototype.put = function (...details) {
  if (sessionStorage.refusal) throw new DOMException("refused", sessionStorage.refusal);
  return put.apply(this, details);
};
"""
# While `isSlow` is set, no transaction ends: IndexedDB has stored nothing when the tab goes.
SLOW = """
const { put } = IDBObjectStore.prototype;
IDBObjectStore.prototype.put = function (...details) {
  const wait = () => window.isSlow && (this.get("nothing").onsuccess = wait);
  wait();
  return put.apply(this, details);
};
"""
DEAF = "BroadcastChannel = class { postMessage() {} };"
NO_STORAGE = """
for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("no", "SecurityError"); } });
}
"""
WITH_TABLE = """([name, key, value]) => new Promise((done) => {
  indexedDB.open("borne-workshop").onsuccess = ({ target }) => {
    const transaction = target.result.transaction(name, "readwrite");
    const table = transaction.objectStore(name);
    if (value !== null) table.put(value, key);
    const request = table.get(key);
    transaction.oncomplete = () => done(request.result);
  };
})"""


@pytest.fixture
def computer(device):
    return device(LAPTOP)


@pytest.fixture
def start(computer, bare_workshop, tmp_path):
    """Opens a tab, and makes Léa's project in it."""

    def start(script=""):
        pupil = Pupil(computer, bare_workshop, script)
        open_project(pupil, tmp_path, "Léa", {"main.py": "a = 1"})
        return pupil

    return start


def reopen(computer, file, name="Léa", script=""):
    pupil = Pupil(computer, file, script)
    pupil.page.locator(".opener").filter(has=pupil.page.get_by_text(name, exact=True)).click()
    titled(pupil, name)
    return pupil


def listed(pupil):
    return pupil.page.locator(".opener strong").all_text_contents()


def test_each_key_outlives_a_reload_a_closed_tab_a_crash_and_a_new_edition(
    start, computer, bare_workshop, tmp_path
):
    from playwright.sync_api import Error

    pupil = start(SLOW)
    pupil.page.evaluate("isSlow = true")
    pupil.type("2")
    pupil.reload()
    assert pupil.code == "a = 12"

    pupil.page.evaluate("isSlow = true")
    pupil.type("3")
    pupil.page.close()
    pupil = reopen(computer, bare_workshop, script=SLOW)
    assert pupil.code == "a = 123"

    pupil.page.evaluate("isSlow = true")
    pupil.type("4")
    with suppress(Error), pupil.page.expect_event("crash"):
        pupil.page.goto("chrome://crash")
    pupil.page.close()
    (edition := tmp_path / "atelier 2.html").write_bytes(bare_workshop.read_bytes() + b"\n")
    pupil = Pupil(computer, edition)
    assert listed(pupil) == ["Léa"]
    assert pupil.page.locator(":focus").inner_text() == "New project"
    pupil.page.locator(".opener").click()
    until(lambda: pupil.code == "a = 1234", lambda: pupil.code)
    assert pupil.page.evaluate("Object.keys(localStorage).filter((key) => /note/.test(key))") == []


def test_a_picture_shows_as_added_only_once_it_is_stored(start, tmp_path):
    pupil = start(SLOW)
    pupil.page.evaluate("isSlow = true")
    drop(pupil, tmp_path, {"cat.png": b"picture"})
    pupil.page.wait_for_timeout(300)
    assert "cat.png" not in pupil.page.locator("body").inner_text()
    pupil.page.evaluate("isSlow = false")
    pupil.sees("cat.png")
    pupil.reload()
    pupil.sees("cat.png")


def test_two_tabs_follow_each_other(start, computer, bare_workshop):
    first = start()
    second = reopen(computer, bare_workshop)
    first.type("23")
    until(lambda: second.code == "a = 123", lambda: second.code)
    second.type("45")
    until(lambda: first.code == "a = 12345", lambda: first.code)
    first.press("Projects", "Delete: Léa")
    answer(first, "Delete")
    second.sees("“Léa” was deleted in another tab.")


def test_two_tabs_that_change_a_project_unseen_both_keep_theirs(start, computer, bare_workshop):
    first = start(DEAF + 'addEventListener("focus", (e) => e.stopImmediatePropagation(), true);')
    second = reopen(computer, bare_workshop, script=DEAF)
    second.type("2")
    second.reload()
    first.type("3")
    assert "Both versions are kept" in question_of(first)
    answer(first, "OK")
    first.type("4")
    first.reload()
    second.reload()
    titled(first, "Léa (other version)")
    assert (first.code, second.code) == ("a = 134", "a = 12")


def test_a_full_storage_is_said_until_the_work_is_stored(start, tmp_path):
    pupil = start(REFUSING)
    pupil.page.evaluate("sessionStorage.refusal = 'QuotaExceededError'")
    pupil.type("2")
    pupil.sees("The browser's storage is full")
    assert files_of(pupil, tmp_path) == {"main.py": b"a = 12"}
    warnings = []
    pupil.page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    pupil.reload()
    assert warnings == ["beforeunload"]
    assert pupil.code == "a = 12"
    pupil.sees("The browser's storage is full")
    pupil.type("3")
    pupil.page.evaluate("sessionStorage.refusal = ''")
    until(pupil.page.locator("#storage-warning").is_hidden)
    pupil.reload()
    assert pupil.code == "a = 123"
    titled(pupil, "Léa")


def test_the_open_project_is_stored_again_when_the_browser_erases_everything(
    start, computer, bare_workshop
):
    pupil = start()
    erased = {"origin": "file://", "storageTypes": "indexeddb,local_storage"}
    computer.new_cdp_session(pupil.page).send("Storage.clearDataForOrigin", erased)
    assert "The browser has erased what it kept" in question_of(pupil)
    until(lambda: pupil.page.evaluate("indexedDB.databases()"))
    until(pupil.page.locator("#storage-warning").is_hidden)
    pupil.page.close()
    assert reopen(computer, bare_workshop).code == "a = 1"


def test_a_browser_that_keeps_nothing_says_so_first_and_still_works(
    computer, bare_workshop, tmp_path
):
    pupil = Pupil(computer, bare_workshop, NO_STORAGE)
    assert "This browser is not keeping your work" in question_of(pupil)
    answer(pupil, "OK")
    open_project(pupil, tmp_path, "Léa", {"main.py": "a = 1"})
    pupil.type("2")
    open_project(pupil, tmp_path, "Paul", {"main.py": "b = 1"})
    pupil.press("Projects")
    pupil.page.locator(".opener", has_text="Léa").click()
    titled(pupil, "Léa")
    assert pupil.code == "a = 12"
    assert pupil.page.locator("#storage-warning").is_visible()
    assert pupil.errors == []


def test_a_damaged_or_later_project_is_left_as_it_is_and_stops_no_other(start, tmp_path):
    pupil = start()
    later = {"format": 2, "name": "Zoé", "changed": 5, "pages": [1]}
    pupil.page.evaluate(WITH_TABLE, ["projects", "later", later])
    pupil.page.evaluate(WITH_TABLE, ["projects", "broken", "?"])
    pupil.page.evaluate(WITH_TABLE, ["files", ["broken", "main.py"], "left = 1"])
    pupil.page.evaluate("localStorage['borne-workshop/note 1 a 1'] = '{cut'")
    pupil.page.evaluate("localStorage['borne-workshop/note 2 b 1'] = 'later'")
    pupil.reload()
    assert pupil.code == "a = 1"
    pupil.press("Projects")
    pupil.sees("It needs a newer workshop.")
    assert pupil.button("Delete: Zoé").count() == 0
    assert files_of(pupil, tmp_path, "Download: No name") == {"main.py": b"left = 1"}
    assert pupil.page.evaluate(WITH_TABLE, ["projects", "later", None]) == later
    assert pupil.page.evaluate("localStorage['borne-workshop/note 2 b 1']") == "later"


def test_projects_are_duplicated_renamed_and_deleted_after_asking(start):
    pupil = start()
    pupil.press("Projects", "Duplicate: Léa")
    answer(pupil, "Duplicate", "léa")
    pupil.sees("There is already “léa”.")
    answer(pupil, "Duplicate", "Paul")
    titled(pupil, "Paul")
    pupil.type("2")
    pupil.press("Projects", "Rename: Léa")
    answer(pupil, "Rename", "Léa M")
    pupil.press("Delete: Paul")
    pupil.keys("Enter")  # the safe answer has the focus
    pupil.reload()
    pupil.press("Projects")
    until(lambda: listed(pupil) == ["Léa M", "Paul"], lambda: listed(pupil))
    pupil.press("Delete: Paul")
    answer(pupil, "Delete")
    until(lambda: listed(pupil) == ["Léa M"])
    pupil.page.locator(".opener").click()
    titled(pupil, "Léa M")
    assert pupil.code == "a = 1"
