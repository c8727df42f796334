"""One row that a reader asks about."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from workings.core.checks import as_table, has_names
from workings.tables.arrays import Data
from workings.tables.columns import as_array, is_missing
from workings.tables.formatting import counted, listing


def as_one_row(row: Data) -> Data:
    """A table of one row. A list of values will do, and so will a dictionary or series of them."""
    if isinstance(row, Mapping) or (hasattr(row, "iloc") and row.ndim == 1):
        row = {name: [value] if np.ndim(value) == 0 else value for name, value in row.items()}
    elif not has_names(row):
        row = np.atleast_2d(as_array(row, "The row"))
    n_rows = len(as_table(row))
    if n_rows != 1:
        raise ValueError(
            f"Expected one row, but got {counted(n_rows, 'row')}. "
            "Pick one, as in table[[0]] for the first."
        )
    return row


def gaps_in(row: Data, model: Any) -> list[str]:
    """The columns in which a row has a gap, of those that a fitted model or pipeline reads."""
    return [name for name, column in model.match_table(row).items() if is_missing(column)[0]]


def filled_note(row: Data, model: Any) -> str:
    """A sentence for a table that shows a row after preparation, if its gaps were filled."""
    gaps = gaps_in(row, model)
    return f"The row has no value for {listing(gaps)}, so one was filled in." if gaps else ""
