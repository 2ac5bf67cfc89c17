"""Notes which lines of a plugin run."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from types import CodeType, FrameType
from typing import Any

SLOWS_CODE = sys.version_info < (3, 12)  # later, Python can report each line once only
TOOL = 4  # a number for sys.monitoring that debuggers, profilers and coverage leave free


class LineCounter:
    """Collects the lines that run in some files."""

    def __init__(self, is_counted: Callable[[str], bool]) -> None:
        self.lines: dict[str, set[int]] = defaultdict(set)  # by file
        self._is_counted = cache(is_counted)

    if sys.version_info >= (3, 12):

        @contextmanager
        def counting(self) -> Iterator[None]:
            """Count the lines that run in the block."""
            monitoring = sys.monitoring

            def on_line(code: CodeType, line: int) -> object:
                if self._is_counted(code.co_filename):
                    self.lines[code.co_filename].add(line)
                return monitoring.DISABLE

            monitoring.use_tool_id(TOOL, "borne check")
            monitoring.register_callback(TOOL, monitoring.events.LINE, on_line)
            monitoring.set_events(TOOL, monitoring.events.LINE)
            monitoring.restart_events()
            try:
                yield
            finally:
                monitoring.set_events(TOOL, 0)
                monitoring.free_tool_id(TOOL)

    else:

        @contextmanager
        def counting(self) -> Iterator[None]:
            """Count the lines that run in the block. A function is followed until all have."""
            unseen: dict[int, set[int]] = {}  # by the id of a function's code: its hash is slow
            codes: list[CodeType] = []  # kept, so that no id is given again

            def on_call(frame: FrameType, _event: str, _argument: object) -> Any:
                code = frame.f_code
                lines = unseen.get(id(code))
                if lines is None:
                    lines = unseen[id(code)] = self._lines_to_see(code)
                    codes.append(code)
                return on_line if lines else None

            def on_line(frame: FrameType, _event: str, _argument: object) -> Any:
                lines = unseen[id(frame.f_code)]
                if frame.f_lineno in lines:
                    lines.remove(frame.f_lineno)
                    self.lines[frame.f_code.co_filename].add(frame.f_lineno)
                    frame.f_trace_lines = bool(lines)
                return frame.f_trace  # the watchdog may have put its own there

            earlier_trace = sys.gettrace()
            sys.settrace(on_call)
            try:
                yield
            finally:
                sys.settrace(earlier_trace)

        def _lines_to_see(self, code: CodeType) -> set[int]:
            if not self._is_counted(code.co_filename):
                return set()
            lines = {line for _start, _end, line in code.co_lines() if line}
            return lines - {code.co_firstlineno} - self.lines[code.co_filename]
