"""The rows that cleaning would remove."""

import numpy as np

from workings.core.checks import as_table
from workings.prepare.dropping import is_duplicate
from workings.prepare.transformer import Chosen, choose_columns
from workings.tables.arrays import Data
from workings.tables.columns import is_missing
from workings.tables.formatting import counted
from workings.tables.worked_table import WorkedTable


def dropped(table: Data, columns: Chosen = None) -> WorkedTable:
    """The rows that `drop_missing` or `drop_duplicates` removes, given the same columns, and why.

    Examples:
        >>> print(dropped({"carat": [0.3, None, 0.3, 1.2], "price": [339, 554, 339, 2809]}))
        row    carat  price  why
        ---  -------  -----  ------
          2  missing    554  gap
          3      0.3    339  repeat
        Without both kinds, 2 rows of 4 would be left.
    """
    rows = as_table(table)
    has_gap = np.zeros(len(rows), dtype=bool)
    for name in choose_columns(rows, columns, rows):
        has_gap |= is_missing(rows[name])
    why = np.array(["", "gap", "repeat", "gap, repeat"])[has_gap + 2 * is_duplicate(rows, columns)]
    gone = np.flatnonzero(why != "")
    return WorkedTable(
        [("row", gone + 1), *rows[gone].items(), ("why", why[gone])],
        note=f"Without both kinds, {counted(len(rows) - len(gone), 'row')} of {len(rows):,} "
        "would be left.",
    )
