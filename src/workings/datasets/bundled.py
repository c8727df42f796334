"""The data sets that come with the book."""

import re
from functools import lru_cache
from pathlib import Path

import numpy as np
import workings_data

from workings.core.arrays import Column
from workings.core.columns import is_text
from workings.core.formatting import listing
from workings.core.table import Table

__all__ = ["load", "names", "path"]

FOLDER = Path(workings_data.__path__[0])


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
    """Read one of our own plain files: no quotes, no comma in a cell, and an empty cell for a gap.

    The first row tells text from numbers, so a text column must not start with a gap.
    """
    header, *lines = _spell_out_gaps(text).splitlines()
    kinds = [
        float if re.fullmatch(r"[-\d.]+|nan", cell) else object for cell in lines[0].split(",")
    ]
    fields = list(zip(header.split(","), kinds, strict=True))
    rows = np.loadtxt(lines, delimiter=",", dtype=fields, comments=None, ndmin=1)
    return Table({name: _finished(rows[name]) for name, _ in fields})


def _spell_out_gaps(text: str) -> str:
    """NumPy's quick reader needs 'nan' in each empty cell. Twice, since gaps can be neighbors."""
    for _ in range(2):
        text = text.replace(",,", ",nan,")
    return text.replace(",\n", ",nan\n").replace("\n,", "\nnan,")


def _finished(column: Column) -> Column:
    """Give text its gaps back, and make whole numbers integers."""
    if is_text(column):
        spellings: dict[str, str | None] = {"nan": None}  # and one string for each category
        return np.array(list(map(spellings.setdefault, column, column)), dtype=object)
    return column.astype(np.int64) if (column == column.round()).all() else column
