"""A worked table for the bootstrap."""

import numpy as np

from workings.core.checks import as_table
from workings.evaluate import resampling
from workings.tables.arrays import Data
from workings.tables.sheet import Sheet
from workings.tables.worked_table import WorkedTable


def resamples(X: Data, n_resamples: int = 3, random_state: int | None = 0) -> WorkedTable:
    """How many times each row is drawn in the first resamples of `bootstrap_weights`.

    Examples:
        >>> int(resamples({"age": [4, 30, 61]})["resample 1"].sum())
        3
    """
    table = as_table(X)
    draws = resampling.resamples(len(table), n_resamples, random_state)
    sheet = Sheet()
    sheet.all_given(table.items())
    for number, rows in enumerate(draws, start=1):
        times = np.bincount(rows, minlength=len(table))
        meaning = "Times that this row comes up in {} draws"
        sheet.total(sheet.counted(f"resample {number}", times, meaning, len(rows)))
    return sheet.table()
