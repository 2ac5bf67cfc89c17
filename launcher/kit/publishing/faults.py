"""The report by which a worker of `publish` says what is wrong."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from launcher.loading.catalog import Failure


class Fault(Struct):
    """A `Failure` in words, which can be sent."""

    plugin: str  # "" if none is to blame
    text: str  # the file, the line and the reason
    calls: list[str] = []  # the lines that show how it came there
    is_past_the_start: bool = False  # whether it took some play, so players may never meet it

    @classmethod
    def of(cls, failure: Failure) -> "Fault":
        text = failure.place_and_reason if failure.file else failure.reason
        return cls(failure.plugin, text, failure.stack_lines())

    def reworded(self, reword: Callable[[str], str]) -> "Fault":
        """Give a copy whose texts have gone through a function, such as one that changes paths."""
        return replace(self, text=reword(self.text), calls=[reword(line) for line in self.calls])
