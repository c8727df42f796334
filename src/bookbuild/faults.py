"""What stops a build."""

from collections.abc import Iterable
from typing import NamedTuple


class Fault(NamedTuple):
    """Something wrong at one line of one page."""

    page: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.page}:{self.line}: {self.message}"


def list_faults(faults: Iterable[Fault]) -> str:
    """The faults in reading order, each once."""
    return "\n".join(str(fault) for fault in sorted(set(faults)))
