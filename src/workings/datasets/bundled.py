"""The data sets that come with the book."""

from functools import lru_cache
from pathlib import Path

import numpy as np
import workings_data

from workings.core.arrays import Column
from workings.core.formatting import listing
from workings.core.table import Table

__all__ = ["load", "names"]

FOLDER = Path(workings_data.__path__[0])


def names() -> list[str]:
    """The names that `load` accepts, in alphabetical order.

    Examples:
        >>> names()[:3]
        ['anscombe', 'apartments', 'diamonds']
    """
    return sorted(path.stem for path in FOLDER.glob("*.csv"))


def load(name: str) -> Table:
    """One of the book's data sets. It needs no network, and each call gives a fresh copy.

    Args:
        name: One of `names()`. The book's data cards describe each set.

    Examples:
        >>> runners = load("runners")
        >>> runners.columns, len(runners)
        (['age', 'minutes', 'sex'], 8636)
    """
    if name not in names():
        raise ValueError(
            f"There is no data set named {name!r}. Choose one of {listing(names(), most=50)}. "
            "To read a file of your own, use read_table(path)."
        )
    table = _parse((FOLDER / f"{name}.csv").read_text(encoding="utf-8"))
    return table[table.columns]  # selecting columns copies them


@lru_cache(maxsize=32)
def _parse(text: str) -> Table:
    """Our own files are plain: no quotes, no comma inside a cell, and an empty cell for a gap."""
    header, _, body = text.strip().partition("\n")
    columns = header.split(",")
    cells = body.replace("\n", ",").split(",")
    return Table({name: _typed(cells[at :: len(columns)]) for at, name in enumerate(columns)})


def _typed(cells: list[str]) -> Column:
    """Whole numbers if every cell is one, or else decimals, or else text."""
    try:
        return np.array(cells, dtype=np.int64)
    except ValueError:
        try:
            return np.array([cell or "nan" for cell in cells], dtype=np.float64)
        except ValueError:
            spellings = {cell: cell or None for cell in set(cells)}  # one string for each category
            return np.array([spellings[cell] for cell in cells], dtype=object)
