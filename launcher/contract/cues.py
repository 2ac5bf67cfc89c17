"""Cues, the short sounds that any model may ask for by name."""

from launcher.contract.errors import UserError, shortened
from launcher.contract.translation import _

CUE_RATE = 22050  # samples a second
CUE_PEAK = 0.4  # well under 1, since several cues may sound at once
# Each cue is a list of notes, and each note is (hertz, seconds).
CUES: dict[str, list[tuple[int, float]]] = {
    "click": [(880, 0.03)],
    "move": [(330, 0.025)],
    "turn": [(494, 0.04)],
    "drop": [(147, 0.04), (110, 0.07)],
    "eat": [(523, 0.05), (784, 0.08)],
    "bonus": [(784, 0.05), (988, 0.05), (1319, 0.1)],
    "clear": [(440, 0.05), (554, 0.05), (659, 0.05), (880, 0.12)],
    "level": [(587, 0.09), (587, 0.05), (880, 0.2)],
    "hit": [(196, 0.06), (131, 0.16)],
    "error": [(185, 0.07), (175, 0.1)],
    "win": [(523, 0.1), (659, 0.1), (784, 0.1), (1047, 0.3)],
    "lose": [(392, 0.14), (311, 0.14), (247, 0.14), (196, 0.3)],
}


def cue_wave(name: str) -> list[float]:
    """Compute a cue's samples, from -1 to 1. Each note is a triangle wave that dies away."""
    if name not in CUES:
        raise UserError(_("There is no sound “{name}”.").format(name=shortened(name)))
    samples = []
    for hertz, seconds in CUES[name]:
        count = round(seconds * CUE_RATE)
        for index in range(count):
            phase = (index * hertz / CUE_RATE + 0.75) % 1  # with 0.75, the wave starts at 0
            triangle = 4 * abs(phase - 0.5) - 1
            fade = 1 - index / count
            samples.append(CUE_PEAK * triangle * fade)
    return samples
