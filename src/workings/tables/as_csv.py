"""Write rows of values as a CSV file that a spreadsheet opens rightly."""

import csv
import io
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from workings.tables.arrays import Bools
from workings.tables.undefined import Undefined

FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def as_csv(rows: Iterable[Sequence[Any]]) -> bytes:
    """UTF-8 with the mark by which Excel knows it. Text is in quotes, and numbers are not."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        fields = [_field(value) for value in row]
        # A row of nothing but gaps would be skipped as an empty line.
        writer.writerow(["NA"] * len(fields) if set(fields) == {""} else fields)
    return text.getvalue().encode("utf-8-sig")


def with_workings(
    records: list[Sequence[Any]], footer: Mapping[str, Mapping[str, Any]], best: Bools, note: str
) -> list[Sequence[Any]]:
    """Add a worked table's footer, the word "best" beside its best rows, and its note."""
    names, *body = records
    foot = [[values.get(name) for name in names] for values in footer.values()]
    rows = [list(row) for row in [names, *body, *foot]]
    if any(names[0] in values for values in footer.values()):
        rows = [[None, *row] for row in rows]  # the labels need a column of their own
    for row, label in zip(rows[len(records) :], footer, strict=True):
        row[0] = label
    if best.any():
        words = [None, *np.where(best, "best", ""), *[None] * len(foot)]
        rows = [[*row, word] for row, word in zip(rows, words, strict=True)]
    return [*rows, [note]] if note else [*rows]


def _field(value: Any) -> str | float:
    """A number with all its digits, or text. A tab in front keeps text from being a formula."""
    if isinstance(value, Undefined):
        return "undefined"
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or value != value:
        return ""
    if isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value):
        return value
    text = str(value)
    return f"\t{text}" if text.lstrip().startswith(FORMULA_STARTS) else text
