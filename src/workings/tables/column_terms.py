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
        return as_term(self.values[row]).in_row(row, sheet)


class PerRow(Term):
    """The term that `build(row, *arguments)` returns. No lambda, so that the table can be saved."""

    def __init__(self, build: Callable[..., Term | None], *arguments: Any) -> None:
        self.build, self.arguments = build, arguments

    def in_row(self, row: int, sheet: Any) -> Term | None:
        term = self.build(row, *self.arguments)
        return term and term.in_row(row, sheet)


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
    """The sum down a column, or of some given numbers.

    Args:
        of: A column of the sheet, or an array.
        rows: A mask of the rows to add. By default, all.
        is_mean: Whether to divide the sum by the number of values.
    """

    of: Reference | Data
    rows: Data = None
    is_mean: bool = False

    def in_row(self, row: int, sheet: Any) -> Term | None:
        is_column = isinstance(self.of, Reference)
        values = np.asarray(sheet.values(self.of) if is_column else self.of, dtype=float)
        rows = np.arange(len(values)) if self.rows is None else np.flatnonzero(self.rows)
        total = added(lambda at: as_term(self.of[at]), values, rows)
        return (total / len(rows) if self.is_mean else total).in_row(row, sheet)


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

        return added(part, left * self.right)


def weighted(row: int, intercept: float, weights: Data, columns: Sequence[Term], X: Data) -> Term:
    """A linear formula in one row of X, whose cells are in `columns`."""
    values = np.append(intercept, weights * X[row])
    return added(lambda at: weights[at - 1] * columns[at - 1] if at else as_term(intercept), values)


def squared_distance(row: int, X: Data, point: Data, columns: Sequence[Term] = ()) -> Term:
    """From one row of X to a point. `columns` hold X's cells, if the table shows them."""

    def square(at: int) -> Term:
        return ((columns[at] if columns else as_term(X[row, at])) - point[at]) ** 2

    return added(square, (X[row] - point) ** 2)


def standard_deviation_of(column: Reference, values: Data, center: Term) -> Term:
    """The root of the mean square of a column's differences from `center`, its mean."""
    squares = (values - values.mean()) ** 2
    return apply("root", added(lambda at: (column[at] - center) ** 2, squares) / len(values))


def added(part: Callable[[int], Term], values: Data, rows: Data = None) -> Term:
    """The sum of `part(row)`, which comes to `values[row]`, over some rows or all.

    The middle of a long sum is a single number, so that its parts are never built.
    """
    rows = np.arange(len(values)) if rows is None else rows
    if len(rows) <= MOST_WRITTEN:
        return apply("+", *map(part, rows.tolist())) if len(rows) else Value(0)
    first, second, last = map(part, rows[[0, 1, -1]].tolist())
    middle = Value(float(values[rows[2:-1]].sum()), text=more(len(rows) - 3))
    return apply("+", first, second, middle, last)
