"""The page of the bundled games, in Chromium: its size, its start, and a frame of Tetris."""

import re
import shutil
import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.material import ROOT

RUNS = 5
TIME_EACH_FRAME = """
const ask = requestAnimationFrame;
window.frameTimes = [];
window.requestAnimationFrame = (frame) => ask(() => {
  const began = performance.now();
  frame();
  frameTimes.push(performance.now() - began);
});
"""


def opened(browser: Browser, file: Path, mark: str) -> tuple[Page, float]:
    """As at a first visit. Also gives the seconds until the page has set this mark."""
    page = browser.new_page(viewport={"width": 960, "height": 640}, offline=True)
    page.add_init_script(TIME_EACH_FRAME)
    page.goto(file.as_uri())
    found = page.wait_for_function(
        f"performance.getEntriesByName('{mark}')[0]?.startTime", polling=200
    )
    return page, found.json_value() / 1000


def figures() -> Iterator[str]:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        whole, bare = Path(folder, "whole.html"), Path(folder, "bare.html")
        command = [sys.executable, str(ROOT / "main.py"), "publish", "-o", str(whole)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        bare.write_text(
            re.sub(r'(id="files"[^>]*>)[^<]*', r"\1", whole.read_text("utf-8")), "utf-8"
        )
        yield f"The page: {whole.stat().st_size / 1e6:.1f} million bytes"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        starts: dict[Path, list[float]] = {bare: [], whole: []}
        for file, mark in [(bare, "Pyodide has started"), (whole, "Borne has started")] * RUNS:
            page, seconds = opened(browser, file, mark)
            starts[file].append(seconds)
            page.close()
        own, menu = map(statistics.median, starts.values())
        yield f"Its menu shows in {menu:.2f} s; Pyodide alone takes {own:.2f} ({menu / own:.2f}×)"
        page, _seconds = opened(browser, whole, "Borne has started")
        for key in ["ArrowDown", "ArrowDown", "Enter", *["Space"] * 6]:
            page.keyboard.press(key, delay=100)
        page.evaluate("frameTimes = []")
        for key in ["ArrowLeft", "ArrowRight"] * 100:
            page.keyboard.press(key, delay=16)
        frame = statistics.median(page.evaluate("frameTimes"))
        yield f"A frame of Tetris in it: {frame:.1f} ms"
