"""The earlier place of Tally, until its last users have followed."""

from launcher.storage.history.rows import Tally

__all__ = ["Tally"]
