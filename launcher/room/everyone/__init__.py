"""The way "Everyone at once": each visitor plays their own round of the same start."""

from launcher.room.everyone.activity import Everyone

__all__ = ["Everyone"]
