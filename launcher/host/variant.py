"""The earlier place of `source_of`, until its last user has followed."""

from launcher.host.score_tables import source_of

__all__ = ["source_of"]
