"""Moves among buttons with arrows or a pad, by where the buttons are."""

from collections.abc import Mapping

from launcher.contract.drawing.geometry import Box
from launcher.contract.keys import DPAD, any_pad

DIRECTIONS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}
_PAD_KEYS = {f"Pad:{button}": arrow for arrow, button in DPAD.items()}
_PAD_KEYS |= {"Pad:a": "Enter", "Pad:b": "Escape", "Pad:start": "Escape", "Pad:back": "Tab"}


def menu_key(key: str) -> str:
    """Give the key that a pad button stands for in the launcher's screens."""
    return _PAD_KEYS.get(any_pad(key), key)


def is_menu_key(key: str) -> bool:
    return menu_key(key) in (*DIRECTIONS, "Enter", "Space", "Escape", "Tab")


def neighbour(boxes: Mapping[str, Box], current: str, key: str) -> str:
    """Name the nearest box in an arrow's direction or, for Tab, the next one."""
    names = list(boxes)
    if key == "Tab":
        return names[(names.index(current) + 1) % len(names)]
    here, (dx, dy) = boxes[current], DIRECTIONS[key]
    distances = {}
    for name, box in boxes.items():
        across, up = box.center[0] - here.center[0], box.center[1] - here.center[1]
        gap_x = abs(across) - (box.width + here.width) / 2
        gap_y = abs(up) - (box.height + here.height) / 2
        ahead, aside = (gap_x, gap_y) if dx else (gap_y, gap_x)
        is_that_way = across * dx + up * dy > 0
        if is_that_way and ahead >= -1:
            penalty = 0 if aside < 0 else 20 + 2 * aside  # for not being in the same row or column
            tie_break = abs(up if dx else across) / 100
            distances[name] = ahead + penalty + tie_break
    return min(distances, key=distances.__getitem__, default=current)
