"""What becomes of each column when a table is split into features and a label."""

from collections.abc import Collection

from workings.core.checks import as_table
from workings.prepare.roles import different_values, labeled_rows, reasons_to_leave_out
from workings.tables.arrays import Data
from workings.tables.columns import is_missing, kind_of
from workings.tables.formatting import counted
from workings.tables.worked_table import WorkedTable


def roles(table: Data, label: str, keep: Collection[str] = ()) -> WorkedTable:
    """The decisions of `features_and_label`: each column's role, and how many rows are left out.

    Examples:
        >>> homes = {"id": [1, 2, 3], "area": [50, 80, 65], "rent": [700, 990, None]}
        >>> print(roles(homes, "rent"))
        column  kind    different  gaps  role
        ------  ------  ---------  ----  ---------------
        id      number          2     0  left out: an id
        area    number          2     0  feature
        rent    number          2     0  label
        2 rows with a label; 1 row without one left out.
    """
    rows = labeled_rows(table, label)
    reasons = reasons_to_leave_out(rows, label, keep)
    special = {name: f"left out: {reason}" for name, reason in reasons.items()} | {label: "label"}
    n_lost = len(as_table(table)) - len(rows)
    lost = f"; {counted(n_lost, 'row')} without one left out" * bool(n_lost)
    return WorkedTable(
        {
            "column": rows.columns,
            "kind": [kind_of(rows[name]) for name in rows],
            "different": [different_values(rows[name]) for name in rows],
            "gaps": [int(is_missing(rows[name]).sum()) for name in rows],
            "role": [special.get(name, "feature") for name in rows],
        },
        note=f"{counted(len(rows), 'row')} with a label{lost}.",
        max_rows=len(rows.columns),
    )
