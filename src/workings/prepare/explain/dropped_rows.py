"""The rows that cleaning would remove."""

import numpy as np

from workings.core.checks import as_table
from workings.prepare.dropping import is_duplicate
from workings.prepare.transformer import Chosen, choose_columns
from workings.tables.arrays import Data
from workings.tables.column_terms import Either
from workings.tables.columns import is_missing
from workings.tables.formatting import counted
from workings.tables.sheet import Sheet
from workings.tables.terms import words
from workings.tables.worked_table import WorkedTable

REASONS = [
    "A value is missing",
    "An earlier row has the same values",
    "A value is missing, and an earlier row has the same values",
]


def dropped(table: Data, columns: Chosen = None) -> WorkedTable:
    """The rows that `drop_missing` or `drop_duplicates` removes, given the same columns, and why.

    Examples:
        >>> print(dropped({"carat": [0.3, None, 0.3, 1.2], "price": [339, 554, 339, 2809]}))
        row    carat  price  why
        ---  -------  -----  ------
          2  missing    554  gap
          3      0.3    339  repeat
        Without these, 2 rows of 4 would be left.
    """
    rows = as_table(table)
    has_gap = np.zeros(len(rows), dtype=bool)
    for name in choose_columns(rows, columns, rows):
        has_gap |= is_missing(rows[name])
    kinds = has_gap + 2 * is_duplicate(rows, columns)
    why = np.array(["", "gap", "repeat", "gap, repeat"])[kinds]
    gone = np.flatnonzero(why != "")
    sheet = Sheet()
    sheet.all_given([("row", gone + 1), *rows[gone].items()])
    sheet.chosen("why", why[gone], Either(kinds[gone] - 1, list(map(words, REASONS))))
    left = counted(len(rows) - len(gone), "row")
    return sheet.table(note=f"Without these, {left} of {len(rows):,} would be left.")
