"""Build a worked table column by column, saying how each computed cell comes about."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from workings.tables.arrays import Column, Data
from workings.tables.column_terms import Each, Reference, Total
from workings.tables.pencil import with_enough_digits
from workings.tables.terms import Key, Term, Value, words
from workings.tables.worked_table import WorkedTable, named_apart

RESULT = "result"  # the row of results that the note states


class Sheet:
    """A worked table in the making. Whatever is added comes back as a term for later arithmetic.

    Examples:
        >>> sheet = Sheet()
        >>> error = sheet.given("error", [3, -4])
        >>> squared = sheet.computed("squared", [9, 16], error**2)
        >>> _ = sheet.total(squared)
        >>> table = sheet.table()
        >>> table.arithmetic(1, "squared"), table.arithmetic("sum", "squared")
        ('(-4)² = 16', '9 + 16 = 25')
    """

    def __init__(self) -> None:
        self.columns: list[tuple[str, Data]] = []
        self.names: list[str] = []
        self.formulas: dict[int, Term] = {}
        self.singles: dict[tuple[str, int | str], tuple[Any, Term | None]] = {}

    def given(self, name: str, values: Data) -> Reference:
        """Add a column that nothing is done to get: data, names, or a model's settings."""
        self.columns.append((name, values))
        return Reference(len(self.columns) - 1)

    def all_given(self, columns: Iterable[tuple[str, Data]]) -> list[Reference]:
        """Add several given columns, from their names and values."""
        return [self.given(name, values) for name, values in columns]

    def computed(self, name: str, values: Data, formula: Term) -> Reference:
        """Add a column of the model's values, and the arithmetic that describes them."""
        column = self.given(name, values)
        self.describe(column, formula)
        return column

    def counted(self, name: str, values: Data, what: str, *operands: Any) -> Reference:
        """Add a column whose lines say what is counted, as in "Labels that are a: 3"."""
        return self.computed(name, values, words(what + ": {}", *operands, Each(values)))

    def chosen(self, name: str, values: Data, reason: Term) -> Reference:
        """Add a column whose lines give a reason, as in "3 is at least 2, so yes"."""
        return self.computed(name, values, words("{}, so {}", reason, Each(values)))

    def describe(self, column: Reference, formula: Term) -> None:
        """Give a column its arithmetic afterward, if that uses columns to its right."""
        self.formulas[int(column.column)] = formula

    def total(self, under: Reference, label: str = "sum") -> Reference:
        """Add a column's sum under it."""
        return self.footer(label, under, np.sum(self.values(under)).item(), Total(under))

    def footer(self, label: str, under: Reference, value: Any, formula: Term | None) -> Reference:
        """Add a cell under a column. Without a formula, it is a given one."""
        self.singles[label, under.column] = value, formula
        return Reference(under.column, label)

    def result(self, name: str, value: Any, formula: Term | None) -> Reference:
        """Add a number that the note states, such as a slope. Its row is called "result"."""
        return self.footer(RESULT, Reference(name), value, formula)

    def table(self, **options: Any) -> WorkedTable:
        """The finished table. The options are those of `WorkedTable`."""
        table = WorkedTable(self.columns, **options)
        self.columns, self.names = list(table.items()), table.columns
        for (label, column), (value, _) in self.singles.items():
            if isinstance(column, str):
                table.results[column] = value
            else:
                table.footer.setdefault(label, {})[self.names[column]] = value
        table._sheet = self
        return with_enough_digits(table)

    def name(self, column: Reference) -> str:
        """A column's name in the table, where it differs from those of all the others."""
        if len(self.names) < len(self.columns):
            self.names = list(named_apart(self.columns))
        return self.names[int(column.column)]

    def values(self, column: Reference) -> Column:
        """All of a column's values."""
        return self.columns[int(column.column)][1]

    def cell(self, row: int | str, column: int | str) -> Value:
        """A cell's value, with its place in the table."""
        if isinstance(row, str):
            value = self.singles[row, column][0]
        else:
            value = self.values(Reference(column))[row]
        name = column if isinstance(column, str) else self.names[column]
        return Value(value.item() if hasattr(value, "item") else value, (row, name))

    def formula(self, key: Key) -> Term | None:
        """The arithmetic of one cell, or None if the cell is given."""
        row, name = key
        if name not in self.names and (row, name) not in self.singles:
            return None  # a column that was added later
        column = name if (row, name) in self.singles else self.names.index(name)
        if isinstance(row, str):
            formula = self.singles.get((row, column), (None, None))[1]
            return formula and formula.in_row(0, self)
        formula = self.formulas.get(int(column))
        return formula and formula.in_row(row, self)
