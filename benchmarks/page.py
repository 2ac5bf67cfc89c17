"""The page of the bundled games, in Chromium: its start beside Pyodide's own, and its size."""

import re
import shutil
import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from benchmarks.material import ROOT

RUNS = 7
PATIENCE_MS = 180_000


def seconds_until(mark: str, file: Path, browser: Browser) -> float:
    """Open a page as at a first visit, and give the time at which it sets this mark."""
    page = browser.new_page(viewport={"width": 960, "height": 640}, offline=True)
    page.set_default_timeout(PATIENCE_MS)
    page.goto(file.as_uri())
    found = page.wait_for_function(
        f"performance.getEntriesByName('{mark}')[0]?.startTime", polling=200
    )
    milliseconds = float(found.json_value())
    page.close()
    return milliseconds / 1000


def figures() -> Iterator[str]:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        whole, bare = Path(folder, "whole.html"), Path(folder, "bare.html")
        command = [sys.executable, str(ROOT / "main.py"), "publish", "-o", str(whole)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        bare.write_text(
            re.sub(r'(id="files"[^>]*>)[^<]*', r"\1", whole.read_text("utf-8")), "utf-8"
        )
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        alone, menus = [], []
        for _run in range(RUNS):
            alone.append(seconds_until("Pyodide has started", bare, browser))
            menus.append(seconds_until("Borne has started", whole, browser))
        peer, menu = statistics.median(alone), statistics.median(menus)
        yield f"The page's menu: {menu:.2f} s; Pyodide alone: {peer:.2f} s ({menu / peer:.2f}×)"
        yield f"The page weighs {whole.stat().st_size / 1e6:.1f} million bytes"
