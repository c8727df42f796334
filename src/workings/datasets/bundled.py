"""The data sets that come with the book."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from workings.tables.arrays import Column
from workings.tables.formatting import listing
from workings.tables.table import Table, table_of

FOLDER = Path(__file__).with_name("data")


def names() -> list[str]:
    """The names that `load` accepts, in alphabetical order.

    Examples:
        >>> names()[:3]
        ['anscombe', 'apartments', 'diamonds']
    """
    return sorted(file.stem for file in FOLDER.glob("*.csv"))


def path(name: str) -> Path:
    """Where a data set's CSV file is, so that it can stand in for a file of your own.

    Examples:
        >>> path("penguins").name
        'penguins.csv'
    """
    if name not in names():
        raise ValueError(
            f"There is no data set named {name!r}. Choose one of {listing(names(), most=50)}. "
            "To read a file of your own, use read_table(path)."
        )
    return FOLDER / f"{name}.csv"


def load(name: str) -> Table:
    """One of the book's data sets. It needs no network, and each call gives a fresh copy.

    Args:
        name: One of `names()`. The book's data cards describe each set.

    Examples:
        >>> runners = load("runners")
        >>> runners.columns, len(runners)
        (['age', 'minutes', 'sex'], 8636)
    """
    table = _parse(path(name).read_text(encoding="utf-8"))
    return table[table.columns]  # selecting columns copies them


@lru_cache(maxsize=32)
def _parse(text: str) -> Table:
    """Read one of our own plain files: no quotes, no comma in a cell, an empty cell for a gap."""
    header, _, body = text.removesuffix("\n").partition("\n")
    titles, cells = header.split(","), body.replace("\n", ",").split(",")
    return table_of({name: _column(cells[at :: len(titles)]) for at, name in enumerate(titles)})


def _column(cells: list[str]) -> Column:
    """Cells as text, floats or whole numbers."""
    try:
        numbers = np.array([float(cell or "nan") for cell in cells])
    except ValueError:
        return np.array([cell or None for cell in cells], dtype=object)
    return numbers.astype(np.int64) if (numbers == numbers.round()).all() else numbers
