"""What becomes of each column when a table is split into features and a label."""

from collections.abc import Collection

from workings.core.checks import as_table
from workings.core.labels import factorize
from workings.prepare.identifiers import different_values
from workings.prepare.roles import (
    labeled_rows,
    open_question,
    reasons_to_leave_out,
    repeated_ids,
)
from workings.prepare.spelling import lookalikes, tidy
from workings.prepare.tasks import evident_task, task_question
from workings.tables.arrays import Column, Data
from workings.tables.columns import is_missing, is_text, kind_of
from workings.tables.formatting import counted, listing, sentences
from workings.tables.sheet import Sheet
from workings.tables.worked_table import WorkedTable


def roles(table: Data, label: str, keep: Collection[str] = ()) -> WorkedTable:
    """The decisions of `features_and_label`: each column's role, and how many rows are left out.

    The note states the task, and any question that `features_and_label` or `first_models` will ask.

    Examples:
        >>> homes = {"id": [1, 2, 3], "area": [50, 80, 65], "rent": [700.5, 990, None]}
        >>> print(roles(homes, "rent"))
        column  kind    different  gaps  role
        ------  ------  ---------  ----  ---------------
        id      number          2     0  left out: an id
        area    number          2     0  feature
        rent    number          2     0  label
        2 rows with a label; 1 row without one left out. The task is regression.
    """
    rows = labeled_rows(table, label)
    reasons = reasons_to_leave_out(rows, label, keep)
    special = {name: f"left out: {reason}" for name, reason in reasons.items()} | {label: "label"}
    special |= dict.fromkeys(repeated_ids(rows, label, keep), "a repeated id?")
    notes = [
        _row_count(len(rows), n_lost=len(as_table(table)) - len(rows)),
        _task(rows[label]),
        *(_spellings(name, rows[name]) for name in rows if name not in special),
        open_question(rows, label, keep),
    ]
    sheet = Sheet()
    column = sheet.given("column", rows.columns)
    sheet.given("kind", [kind_of(rows[name]) for name in rows])
    different = [different_values(rows[name]) for name in rows]
    sheet.counted("different", different, "Different values in {}", column)
    gaps = [int(is_missing(rows[name]).sum()) for name in rows]
    sheet.counted("gaps", gaps, "Rows with a label but no {}", column)
    sheet.given("role", [special.get(name, "feature") for name in rows])
    return sheet.table(note=sentences(*notes), max_rows=len(rows.columns))


def _row_count(n_kept: int, n_lost: int) -> str:
    kept = f"{counted(n_kept, 'row')} with a label"
    return f"{kept}; {counted(n_lost, 'row')} without one left out." if n_lost else f"{kept}."


def _task(labels: Column) -> str:
    task = evident_task(labels)
    return f"The task is {task}." if task else task_question(labels, "first_models")


def _spellings(name: str, column: Column) -> str:
    """A remark on texts that may be one category. Stray spaces need none: they are removed."""
    texts = [tidy(text) for text in factorize(column)[0]] if is_text(column) else []
    groups = lookalikes(texts)
    return f"In {name!r}, {listing(groups[0])} count as different categories." if groups else ""
