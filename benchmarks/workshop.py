"""The workshop, in Chromium: from Ctrl-Enter to the game's first picture."""

import shutil
import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.material import ROOT
from benchmarks.page import PATIENCE_MS

RUNS = 3
# The workshop and its frame are two processes, so both note the system's time.
NOTE_TIMES = """
addEventListener("keydown", (event) => {
  if (event.key === "Enter") window.keyTime = performance.timeOrigin + event.timeStamp;
}, true);
const pen = CanvasRenderingContext2D.prototype, { fillText } = pen;
pen.fillText = function (...details) {
  window.shown ??= new Promise((resolve) => {
    requestAnimationFrame(() => resolve(performance.timeOrigin + performance.now()));
  });
  fillText.apply(this, details);
};
"""


def opened(browser: Browser, file: Path, card: int) -> Page:
    """Start a project from one of the cards, and wait until Python has nothing left to do."""
    page = browser.new_page(viewport={"width": 1366, "height": 768}, offline=True)
    page.add_init_script(NOTE_TIMES)
    page.set_default_timeout(PATIENCE_MS)
    page.goto(file.as_uri())
    page.locator("#game[data-state=stopped]").wait_for(state="attached")
    page.wait_for_timeout(1000)
    page.locator("#choice .cards > button").nth(card).click()
    page.keyboard.type("Ana\n")
    page.locator("#choice").wait_for(state="hidden")
    return page


def run_seconds(page: Page) -> float:
    """Stop the game, add a line to its code, and time a run."""
    page.locator("#stop").click()
    page.locator(".cm-content").focus()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text("\n")
    page.wait_for_timeout(100)
    frame = page.frames[-1]
    frame.evaluate("window.shown = null")
    page.keyboard.press("Control+Enter")
    page.locator("#game[data-state=running]").wait_for()
    page.wait_for_timeout(300)
    return float(frame.evaluate("shown") - page.evaluate("keyTime")) / 1000


def figures() -> Iterator[str]:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "workshop.html")
        command = [sys.executable, str(ROOT / "main.py"), "workshop", "-o", str(file)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for card, kind in enumerate(["a script", "a game", "an extension", "a bot"]):
            page = opened(browser, file, card)
            first, *later = [run_seconds(page) for _run in range(1 + RUNS)]
            yield f"Run, for {kind}: {first:.2f} s at first, then {statistics.median(later):.2f} s"
            page.close()
