"""The types of the pytest fixtures, for tests that have annotations."""

from launcher.kit.fixtures import Begin, Conforms, Drawn

__all__ = ["Begin", "Conforms", "Drawn"]
