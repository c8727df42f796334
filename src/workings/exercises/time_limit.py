"""Stop a function that runs too long, where there may be no signals, threads or processes.

Python calls a trace function before every line, and ours looks at the clock. So it stops any loop
that is written in Python, but not a single call that never returns, such as `input()`.
"""

import dis
import inspect
import sys
import time
from collections.abc import Callable, Sequence
from types import FrameType
from typing import Any

# `while True: pass` becomes this, and Python 3.11 reports no new line for it.
JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])


class OutOfTime(BaseException):
    """The time is up. It is no `Exception`, so that `except Exception` lets it pass."""

    def __init__(self, when_dropped: Callable[[], None]) -> None:
        self.when_dropped = when_dropped

    def __del__(self) -> None:
        self.when_dropped()


def call_within(seconds: float, function: Callable[..., Any], arguments: Sequence[Any]) -> Any:
    """What the function returns, unless it has to be stopped with `OutOfTime`."""
    deadline, is_running = time.monotonic() + seconds, True
    own_frame, earlier_trace = inspect.currentframe(), sys.gettrace()

    def watch(frame: FrameType, event: str, _: Any) -> Any:
        if event == "call":
            frame.f_trace_opcodes = JUMP_TO_ITSELF in frame.f_code.co_code
        elif event in ("line", "opcode") and time.monotonic() > deadline:
            raise OutOfTime(lambda: watch_again(frame))
        return watch

    def watch_again(frame: FrameType | None) -> None:
        """Python stops tracing once a trace function raises, and a bare `except:` may carry on."""
        if is_running:
            while frame and frame is not own_frame:
                frame.f_trace, frame = watch, frame.f_back
            sys.settrace(watch)

    sys.settrace(watch)
    try:
        return function(*arguments)
    finally:
        is_running = False
        sys.settrace(earlier_trace)
