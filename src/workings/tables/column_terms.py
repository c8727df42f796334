"""Terms that stand for a whole column, and become one cell's term only when its row is shown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from workings.tables.arrays import Data
from workings.tables.terms import MOST_WRITTEN, Term, Value, apply, as_term, more


@dataclass(frozen=True)
class Reference(Term):
    """A column of a sheet, in the row at hand. `column[2]` is its cell in one row."""

    column: int | str  # a position among the columns, or the name of a result
    row: int | str | None = None
    shift: int = 0

    def __getitem__(self, row: int) -> "Reference":
        return replace(self, row=int(row))

    @property
    def above(self) -> "Reference":
        """Its cell in the row before."""
        return replace(self, shift=-1)

    def in_row(self, row: int, sheet: Any) -> Term:
        return sheet.cell(row + self.shift if self.row is None else self.row, self.column)


@dataclass(frozen=True, eq=False)
class Each(Term):
    """A number, a word or a term for each row, where no column shows them."""

    values: Sequence[Any] | Data

    def in_row(self, row: int, sheet: Any) -> Term | None:
        value = self.values[row]
        return None if value is None else as_term(value).in_row(row, sheet)


@dataclass(frozen=True, eq=False)
class Either(Term):
    """For each row, the option at that row's position in `choices`. None marks a given cell."""

    choices: Data
    options: Sequence[Term | None]

    def in_row(self, row: int, sheet: Any) -> Term | None:
        option = self.options[int(self.choices[row])]
        return option and option.in_row(row, sheet)


@dataclass(frozen=True, eq=False)
class Total(Term):
    """The sum down a column, or of some given numbers. Gaps are left out.

    Args:
        of: A column of the sheet, or an array.
        rows: A mask of the rows to add. By default, all.
        is_mean: Whether to divide the sum by the number of values.
    """

    of: Reference | Data
    rows: Data = None
    is_mean: bool = False

    def in_row(self, row: int, sheet: Any) -> Term:
        is_column = isinstance(self.of, Reference)
        values = np.asarray(sheet.values(self.of) if is_column else self.of, dtype=float)
        is_added = ~np.isnan(values)
        rows = np.flatnonzero(is_added if self.rows is None else is_added & self.rows).tolist()

        def part(at: int) -> Term:
            return self.of[at].in_row(at, sheet) if is_column else as_term(values[at])

        total = _added(part, rows, values)
        return total / len(rows) if self.is_mean else total


def mean(of: Reference | Data, rows: Data = None) -> Term:
    """The `Total`, divided by the number of values in it."""
    return Total(of, rows, is_mean=True)


@dataclass(frozen=True, eq=False)
class SumOfProducts(Term):
    """Given numbers, multiplied in pairs and added. `lefts` has a column for each sheet row."""

    lefts: Data
    right: Data

    def in_row(self, row: int, sheet: Any) -> Term:
        left = self.lefts[:, row]

        def part(at: int) -> Term:
            return as_term(left[at]) * self.right[at]

        return _added(part, list(range(len(left))), left * self.right)


def _added(part: Callable[[int], Term], rows: list[int], values: Data) -> Term:
    """The sum of some rows' parts. The middle of a long one is a single number."""
    if len(rows) <= MOST_WRITTEN:
        return apply("+", *map(part, rows)) if rows else Value(0)
    middle = Value(float(values[rows[2:-1]].sum()), text=more(len(rows) - 3))
    return apply("+", part(rows[0]), part(rows[1]), middle, part(rows[-1]))
