"""A progress bar for long runs."""

import sys
from collections.abc import Collection, Iterable
from typing import TypeVar

Item = TypeVar("Item")

PATIENCE = 1.0  # seconds before a bar appears


def progress(items: Collection[Item], label: str) -> Iterable[Item]:
    """Loop with a bar in a terminal or a notebook, and silently anywhere else."""
    if not (sys.stderr.isatty() or "ipykernel" in type(sys.stderr).__module__):
        return items
    from tqdm import tqdm

    return tqdm(items, desc=label, delay=PATIENCE, leave=False)
