"""The rates by which a classifier's treatment of groups is compared."""

from typing import Any

from workings.evaluate.breakdowns import counts_by_group
from workings.evaluate.confusion import WHY_UNDEFINED, Counts, as_outcomes, fractions
from workings.tables.arrays import Data
from workings.tables.pandas_habits import check_same_order
from workings.tables.sheet import Sheet
from workings.tables.terms import apply
from workings.tables.undefined import Undefined
from workings.tables.worked_table import WorkedTable

MOST_GROUPS = 30


def fairness(y_true: Data, y_pred: Data, groups: Data, positive: Any = None) -> WorkedTable:
    """A column for each group, with its four counts and the rates that they give.

    Equal selection rates are demographic parity, and equal sensitivities are equal opportunity.

    Examples:
        >>> table = fairness([1, 0, 1, 0], [1, 1, 0, 0], ["a", "a", "b", "b"])
        >>> table.arithmetic("selection rate", "a")
        '(1 + 1) / 2 = 1.00'
    """
    check_same_order(y_true, y_pred, groups)
    is_positive, said_positive, positive = as_outcomes(y_true, y_pred, positive)
    by_group = counts_by_group(is_positive, said_positive, groups)
    if len(by_group) > MOST_GROUPS:
        raise ValueError(
            f"There are {len(by_group):,} groups, but the table has room for {MOST_GROUPS}. "
            "Merge some, or use explain.measures_by_group."
        )
    sheet = Sheet()
    outcome = sheet.given("outcome", ["TP", "FP", "FN", "TN"])
    for group, counts in by_group.items():
        column = sheet.counted(str(group), list(counts), "Rows of {} that are {}", group, outcome)
        rows = sheet.total(column, "rows")
        terms = _fractions(Counts(*(column[at] for at in range(4))), rows)  # type: ignore[arg-type]
        for name, (top, bottom) in _fractions(counts, sum(counts)).items():
            rate = top / bottom if bottom else Undefined(WHY_UNDEFINED[name])
            sheet.footer(name, column, rate, apply("/", *terms[name]))
    return sheet.table(digits=2, note=f"The positive class is {positive}.")


def _fractions(counts: Counts, rows: Any) -> dict[str, tuple[Any, Any]]:
    """The top and the bottom of each rate, from numbers or from a sheet's cells."""
    return {
        "prevalence": (counts.tp + counts.fn, rows),
        "selection rate": (counts.tp + counts.fp, rows),
        **{name: fractions(counts)[name] for name in ("sensitivity", "specificity", "precision")},
    }
