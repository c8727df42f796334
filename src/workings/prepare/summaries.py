"""A first look at a table: typical values, spreads, counts and strays."""

from typing import Any

import numpy as np

from workings.core.checks import as_features, as_table, as_values, name_of
from workings.core.settings import check_number
from workings.core.ties import at_most
from workings.prepare.imputing import count_values, most_frequent
from workings.prepare.scaling import mean_and_sd
from workings.tables.arrays import Bools, Column, Data, Floats
from workings.tables.column_terms import Total
from workings.tables.columns import is_missing, is_text
from workings.tables.formatting import are_years
from workings.tables.sheet import Sheet
from workings.tables.worked_table import WorkedTable

REACH = 1.5  # interquartile ranges, from a quartile to its fence
STATISTICS = ["mean", "sd", "min", "Q1", "median", "Q3", "max"]


def describe(table: Data) -> WorkedTable:
    """One line for each column, with how many values it is missing if any column has a gap.

    Numbers get their mean, standard deviation (dividing by n), extremes and quartiles.
    Text gets its number of distinct values and the most frequent one.

    Examples:
        >>> print(describe({"carat": [1, 1, 3, 3, None]}))
        column  missing  mean  sd  min  Q1  median  Q3  max
        ------  -------  ----  --  ---  --  ------  --  ---
        carat         1     2   1    1   1       2   3    3
    """
    lines = [_summary(name, column) for name, column in as_table(table).items()]
    heads = ["column", "missing", *STATISTICS, "distinct", "commonest"]
    columns = {head: [line.get(head) for line in lines] for head in heads}
    shown = {head: cells for head, cells in columns.items() if set(cells) != {None}}
    if not any(shown["missing"]):
        del shown["missing"]
    summary = WorkedTable(shown, blank="", max_rows=len(lines))
    summary.year_rows = {
        line["column"] for line in lines if "min" in line and are_years([line["min"], line["max"]])
    }
    return summary


def value_counts(values: Data) -> WorkedTable:
    """How often each value occurs in one column, commonest first. Gaps are counted last.

    Examples:
        >>> print(value_counts(["Good", "Fair", "Good", None]))
        value    count  share
        -------  -----  -----
        Good         2  0.500
        Fair         1  0.250
        missing      1  0.250
        -------  -----  -----
        all          4  1.000
    """
    column = as_values(values, "values")
    distinct, counts = count_values(column)
    order = np.argsort(-counts, kind="stable")
    labels, counts = distinct[order].tolist(), counts[order]
    if n_gaps := len(column) - counts.sum():
        labels, counts = [*labels, None], np.append(counts, n_gaps)
    sheet = Sheet()
    value = sheet.given(name_of(values, "value"), labels)
    count = sheet.counted("count", counts, "Rows that are {}", value)
    share = sheet.computed("share", counts / len(column), count / sheet.total(count, "all"))
    sheet.footer("all", share, 1.0, Total(share))
    return sheet.table(digits={"share": 3})


def is_outlier(values: Data, reach: float = REACH) -> Bools:
    """True for each value that lies far outside the middle half of its column.

    Far means more than `reach` times the distance between the quartiles, below the first or above
    the third. A value just that far is no outlier. Being one is a reason to look at a row, and no
    proof that it is wrong. `explain.quartiles` shows the rule for the quartiles.

    Examples:
        >>> is_outlier([5.1, 5.9, 6.3, 6.8, 58.9]).tolist()
        [False, False, False, False, True]
    """
    check_number("reach", reach, low=0)
    numbers = one_column(values, "is_outlier")[0]
    known = numbers[~np.isnan(numbers)]
    first, third = np.percentile(known, [25, 75]) if len(known) else (np.nan, np.nan)
    margin = reach * (third - first)
    beyond = np.maximum(first - numbers, numbers - third)
    return ~np.isnan(beyond) & ~at_most(beyond, margin, given=(1 + reach) * numbers)


def one_column(values: Data, user: str, default: str = "value") -> tuple[Floats, str]:
    """One column of numbers in which NaN is a gap, and its name."""
    name = name_of(values, default)
    return as_features({name: as_values(values, "values")}, user, gaps=True)[0][:, 0], name


def _summary(name: str, column: Column) -> dict[str, Any]:
    known = column[~is_missing(column)]
    line = {"column": name, "missing": len(column) - len(known)}
    if len(known) == 0:
        return line
    if is_text(column):
        return line | {"distinct": len(set(known)), "commonest": most_frequent(known)}
    numbers = np.sort(as_features({name: column}, "describe", gaps=True)[0][:, 0])[: len(known)]
    positions = np.arange(len(numbers))
    five = np.interp(np.linspace(0, positions[-1], 5), positions, numbers)
    return line | dict(zip(STATISTICS, map(float, [*mean_and_sd(numbers), *five]), strict=True))
