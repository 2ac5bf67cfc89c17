"""Something that `check` has found wrong."""

import zlib
from pathlib import Path

from msgspec import Struct

from launcher.contract.record import Record
from launcher.contract.translation import _
from launcher.loading.catalog import Failure
from launcher.storage import folders


class Finding(Struct):
    """A failure, with advice on how to mend it."""

    failure: Failure
    advice: str
    record: Record | None = None  # a round that shows it
    record_file: Path | None = None
    is_slow_tick: bool = False

    def keep_record(self, name: str) -> None:
        """Save its record. The file is named after its content too, so it replaces no other."""
        if self.record:
            checksum = zlib.crc32(self.record.encoded())
            self.record_file = folders.data() / "checks" / f"{name}-{checksum:08x}.json"
            self.record_file.parent.mkdir(parents=True, exist_ok=True)
            self.record.save(self.record_file)

    def lines(self, program: str = "borne") -> list[str]:
        """Put it into words. `program` is what the user types to run Borne."""
        lines = [self.failure.place_and_reason, *self.failure.stack_lines(), f"  {self.advice}"]
        if self.record_file:
            command = f'{program} replay "{self.record_file}"'
            lines.append("  " + _("To see it: {command}").format(command=command))
        return lines
