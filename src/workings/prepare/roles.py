"""Sorting a table's columns into the label, the features, and those that cannot help."""

import re
from collections.abc import Collection

import numpy as np

from workings.core.checks import as_table
from workings.core.labels import factorize
from workings.prepare.categories import check_one_spelling
from workings.tables.arrays import Column, Data
from workings.tables.columns import is_missing, is_text
from workings.tables.table import Table

MOST_CATEGORIES = 100
FIRST_IDS = {0, 1} | {10**power + 1 for power in range(2, 7)}
ID_NAME = re.compile(r"(?i:(^|[\s_.-])id$|^id[\s_.-]|^(row|index|n[or]\.?|#)$)|[a-z]I[Dd]$")


def features_and_label(table: Data, label: str, keep: Collection[str] = ()) -> tuple[Table, Column]:
    """Split a table into the features X and the labels y, without what a model cannot learn from.

    Rows with no label are left out. So are columns that are nearly empty, never vary, only
    identify a row, or have too many categories. `explain.roles` shows each decision.
    Labels such as 'Yes' and 'yes' are refused, since they would count as two classes.

    Args:
        table: The rows, with named columns.
        label: The name of the column to predict.
        keep: Columns to use as features whatever they look like. Naming the label here keeps its
            spellings apart.

    Examples:
        >>> homes = Table({"id": [1, 2, 3], "area": [50, 80, 65], "rent": [700, 990, None]})
        >>> X, y = features_and_label(homes, "rent")
        >>> X.columns, y.tolist()
        (['area'], [700.0, 990.0])
    """
    rows = labeled_rows(table, label)
    if label not in ([keep] if isinstance(keep, str) else keep):
        check_one_spelling(label, factorize(rows[label])[0].tolist(), f"pass keep={[label]}")
    reasons = reasons_to_leave_out(rows, label, keep)
    features = rows.drop(label, *reasons)
    if not features.columns:
        why = "".join(f" Column {name!r} is left out: {why}." for name, why in reasons.items())
        raise ValueError(
            f"No column is left to predict {label!r} from.{why} Add a column that describes "
            "each row, or name one in keep=[...]."
        )
    return features, rows[label]


def labeled_rows(table: Data, label: str) -> Table:
    """The rows that have a label. A label is never filled in, since that would invent the truth."""
    if not isinstance(label, str):
        raise ValueError(f"label must be a column's name, but got a {type(label).__name__}.")
    table = as_table(table)
    known = ~is_missing(table[label])
    if not known.any():
        raise ValueError(
            f"Column {label!r} is empty, so there is nothing to learn. Choose another."
        )
    return table[known]


def reasons_to_leave_out(rows: Table, label: str, keep: Collection[str]) -> dict[str, str]:
    """For each column that should not be a feature, the reason. The labels play no part in this."""
    others = rows.drop(label, *([keep] if isinstance(keep, str) else keep))
    return {name: reason for name, column in others.items() if (reason := _reason(name, column))}


def different_values(column: Column) -> int:
    """How many different values a column has, gaps aside."""
    known = column[~is_missing(column)]
    return len(set(known.tolist()) if is_text(column) else np.unique(known))


def _reason(name: str, column: Column) -> str:
    n_known, n_different = int((~is_missing(column)).sum()), different_values(column)
    if n_known < len(column) / 5:
        return "nearly empty"
    if n_different == 1:
        return "one value"
    if ID_NAME.search(name) and n_different > n_known / 2:
        return "an id"
    if not is_text(column):
        counts_rows = len(column) >= 20 and column[0] in FIRST_IDS and _steps_by_one(column)
        return "an id" if counts_rows else ""
    if n_different == n_known:
        return "an id"
    return "many categories" if n_different > min(MOST_CATEGORIES, max(10, n_known / 2)) else ""


def _steps_by_one(column: Column) -> bool:
    """Whether whole numbers always rise, and mostly by one: a few rows may have been removed."""
    steps = np.diff(column.astype(np.float64))
    return bool((steps >= 1).all() and (steps == 1).mean() > 0.5)
