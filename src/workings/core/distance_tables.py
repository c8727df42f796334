"""A table of distances that a reader gives in place of rows."""

import numpy as np

from workings.core.ties import at_most
from workings.tables.arrays import Floats
from workings.tables.formatting import counted


def check_distances(table: Floats) -> None:
    """Refuse a table that cannot hold the distances between every two of some items."""
    if table.shape[0] != table.shape[1]:
        raise ValueError(
            "With metric='precomputed', X must be a square table of distances, but it has "
            f"{counted(len(table), 'row')} and {counted(table.shape[1], 'column')}. "
            "Give each item one row and one column, in the same order."
        )
    rules = {
        "no distance can be negative": table < 0,
        "an item is at distance 0 from itself": np.diag(~at_most(table.diagonal(), 0, table.max())),
        "a distance must be the same both ways, so fill in both halves": ~at_most(table, table.T),
    }
    for rule, is_broken in rules.items():
        if is_broken.any():
            row, column = np.argwhere(is_broken)[0]
            raise ValueError(
                f"The table of distances has {table[row, column]:g} in row {row + 1}, column "
                f"{column + 1}, but {rule}. Correct that cell."
            )
