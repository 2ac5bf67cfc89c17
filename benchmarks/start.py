"""The menu beside a bare pyglet window: its first frame, its memory, and its CPU at rest."""

import statistics
import sys
from collections.abc import Iterator
from contextlib import closing

from Xlib.display import Display

from benchmarks.material import ROOT
from benchmarks.outside import first_frame_seconds, usage_at_rest, xvfb

STARTS, RESTS = 21, 3
BARE = [sys.executable, str(ROOT / "benchmarks" / "bare_window.py")]
BORNE = [sys.executable, str(ROOT / "main.py")]


def figures() -> Iterator[str]:
    with xvfb() as name, closing(Display(name)) as display:
        for command in (BARE, BORNE):
            usage_at_rest(display, command)  # compiles, fills caches and writes a first run's files
        # The two take turns, so that a machine that slows down slows both.
        starts = [[first_frame_seconds(display, c) for c in (BARE, BORNE)] for _ in range(STARTS)]
        rests = [usage_at_rest(display, BARE) + usage_at_rest(display, BORNE) for _ in range(RESTS)]
    bare, own = (1000 * statistics.median(column) for column in zip(*starts, strict=True))
    yield f"First frame: {own:.0f} ms; a bare pyglet window: {bare:.0f} ms ({own / bare:.2f}×)"
    bare_cpu, bare, own_cpu, own = map(statistics.median, zip(*rests, strict=True))
    yield f"Memory: {own:.1f} MB; the bare window: {bare:.1f} MB ({own / bare:.2f}×)"
    yield f"CPU at rest: {own_cpu:.1f}%; the bare window: {bare_cpu:.1f}%"
