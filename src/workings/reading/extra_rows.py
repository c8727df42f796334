"""Rows that sit in a table without being data: totals, notes, units and a repeated header."""

import re
from collections.abc import Collection, Sequence

import numpy as np

from workings.reading.grid import Cell, FileError, Grid, quoted, tidy
from workings.reading.number_formats import UNIT, is_amount, looks_numeric
from workings.tables.arrays import Column, Floats
from workings.tables.columns import is_text

_TOTAL = r"(grand |sub-? ?)?totals?|sum|summe|gesamt|insgesamt|totale|totaal|somme|suma"
SURELY_TOTAL = re.compile(rf"({_TOTAL}) ?:?", re.IGNORECASE)
MAYBE_TOTAL = re.compile(rf"\b({_TOTAL})\b|^(all|overall)$", re.IGNORECASE)
MEAN = re.compile(r"(average|mean|avg\.?) ?:?", re.IGNORECASE)
BRACKETED = re.compile(r"[(\[].*[)\]]")
NOTE = re.compile(r"[*†©]|# |(sources?|notes?|quelle)\b.*:", re.IGNORECASE)


def check_no_extra_rows(body: Grid, columns: dict[str, int], keep_lines: Collection[int]) -> None:
    """Refuse the extra rows that their words give away."""
    name, first = next(iter(columns.items()))
    labels = body.column(first).tolist()
    repeats = [
        at
        for at, label in enumerate(labels if name in labels else [])
        if label == name
        and [body.row(at)[position] for position in columns.values()] == list(columns)
    ]
    _refuse(body, repeats, "repeats the header", keep_lines)
    if len(columns) > 1 and len(body) > 1:
        _refuse(body, _notes(body, labels), "looks like a note", keep_lines)
        if all(map(_is_unit, body.row(0), _first_values(body))):
            _refuse(body, [0], "looks like a line of units", keep_lines)
        last = len(body) - 1
        label = next(filter(None, body.row(last)), "")
        if SURELY_TOTAL.fullmatch(label) and label not in labels[:last]:
            totals = [at for at in range(last + 1) if MAYBE_TOTAL.search(tidy(labels[at]))]
            _refuse(body, sorted({*totals, last}), "looks like a total of other rows", keep_lines)


def check_no_totals(body: Grid, columns: list[Column], keep_lines: Collection[int]) -> None:
    """Refuse the rows that add up, or average, other rows."""
    numbers = [column for column in columns if not is_text(column)]
    texts = [column for column in columns if is_text(column)]
    if not numbers or len(body) < 3:
        return
    totals = _labeled_totals(numbers, texts)
    last = len(body) - 1
    sums = _matches(numbers, last, slice(last))
    unlabeled = any(column[last] is None for column in texts) or len(sums) < len(numbers)
    if last > 2 and sums and all(sums) and (unlabeled or len(sums) > 1):
        totals.add(last)
    _refuse(body, sorted(totals), "looks like a total of other rows", keep_lines)
    for column in texts:
        if MEAN.fullmatch(column[last] or "") and column[last] not in column[:last]:
            known = [c for c in numbers if not np.isnan(c[last]) and not np.isnan(c[:last]).all()]
            if known and all(np.isclose(c[last], np.nanmean(c[:last]), rtol=0.01) for c in known):
                _refuse(body, [last], "looks like the mean of the other rows", keep_lines)


def _first_values(body: Grid) -> list[str]:
    """Each column's first value below the first row."""
    rows = [body.row(at) for at in range(1, min(len(body), 20))]
    return [next(filter(None, column), "") for column in zip(*rows, strict=True)]


def _is_unit(cell: str, below: str) -> bool:
    """Whether a cell could stand in a line of units, going by a value below it."""
    if BRACKETED.fullmatch(cell):
        return not (BRACKETED.fullmatch(below) or is_amount(cell))
    return not cell or (is_amount(below) and bool(cell == "-" or UNIT.fullmatch(cell)))


def _notes(body: Grid, labels: Sequence[Cell]) -> list[int]:
    """The last rows, from the first that has a single cell and stands apart or reads as a note."""
    start = len(body)
    while start > 1 and sum(map(bool, row := body.row(start - 1))) == 1:
        if looks_numeric("".join(row)):
            break
        start -= 1
    longest = max(len(tidy(label)) for label in labels[:start][-1000:])
    for at in range(start, len(body)):
        text = "".join(body.row(at))
        is_sentence = text.count(" ") >= 3 and len(text) > 2 * longest
        if body.follows_a_blank(at) or NOTE.match(text) or is_sentence:
            return list(range(at, len(body)))
    return []


def _labeled_totals(numbers: list[Floats], texts: list[Column]) -> set[int]:
    """The rows that are called a total and are the sum of their section, or of all other rows."""
    is_labeled = np.zeros(len(numbers[0]), dtype=bool)
    for column in texts[:2]:
        words = set(filter(MAYBE_TOTAL.search, filter(None, set(column))))
        if words:
            is_labeled |= np.array([value in words for value in column])
    labeled = np.flatnonzero(is_labeled).tolist()
    edges = [-1, *labeled, len(is_labeled)]
    totals: set[int] = set()
    misses = 0
    for before, at, after in zip(edges, edges[1:], edges[2:], strict=False):
        sections: list[slice | Column] = [slice(before + 1, at), slice(at + 1, after)]
        for section in sections + [~is_labeled] * (at == labeled[-1]):
            sums = _matches(numbers, at, section)
            if any(sums) and 2 * sum(sums) >= len(sums):
                totals.add(at)
        misses += at not in totals
        if misses > len(totals) + 10:
            break
    # A few matches among many such labels are chance.
    return totals if len(totals) >= misses else set()


def _matches(numbers: list[Floats], at: int, others: slice | Column) -> list[bool]:
    """For each number in a row, whether it is the sum of at least two numbers in other rows."""
    return [
        bool(
            np.count_nonzero(np.nan_to_num(column[others])) > 1
            and np.isclose(column[at], np.nansum(column[others]), rtol=1e-4, atol=0)
        )
        for column in numbers
        if not np.isnan(column[at])
    ]


def _refuse(body: Grid, rows: list[int], fault: str, keep_lines: Collection[int]) -> None:
    rows = [at for at in rows if body.lines[at] not in keep_lines]
    if rows:
        lines = body.lines[rows].tolist()
        raise FileError(
            f"Line {lines[0]}, which starts with {quoted(next(filter(None, body.row(rows[0]))))}, "
            f"{fault}. To leave it out, pass skip_lines={lines}. "
            f"If it is data, pass keep_lines={lines}."
        )
