"""The former place of contract/samples.py."""

from launcher.contract.samples import LONGEST_SECONDS, file_samples

__all__ = ["LONGEST_SECONDS", "file_samples"]
