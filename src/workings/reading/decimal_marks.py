"""Settling whether a file writes its decimals with a point or with a comma."""

import re
from itertools import filterfalse
from math import isfinite

import numpy as np

from workings.reading.column_kinds import Spellings
from workings.reading.grid import FileError, Grid, offer
from workings.reading.number_formats import COMMA, NUMBER, POINT, to_number
from workings.tables.arrays import Floats

EITHER_WAY = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")  # 5.914: about six, or about six thousand
CHOICES = re.compile(r"(1?\d),(?!\1$)1?\d")  # 1,2: a decimal, or two ticked boxes


def read_numbers(
    columns: list[Spellings], decimal: str | None, known: dict[str, str], body: Grid
) -> dict[str, Floats]:
    """The values of columns of numbers. For a mark that another column shows, `known` names it.

    A file has one mark, except in the columns that the reader asked for as numbers.
    """
    if decimal:
        return {column.name: _values(column, decimal) for column in columns}
    own = {column.name: _own_mark(column) for column in columns}
    shown = {mark: c.name for c in columns if (mark := own[c.name]) and not c.insist} | known
    for column in (column for column in columns if own[column.name] != POINT):
        bare = next((cell for cell in _marked(column) if COMMA not in cell), "")
        if not EITHER_WAY.fullmatch(bare) or f'"{bare}"' in body.comma_text:
            continue
        if COMMA in shown and not _has_sure_decimal_commas(body):
            raise FileError(
                f"{column.shows(bare)}, but column {shown[COMMA]!r} seems to have decimal commas. "
                f"For {to_number(bare, COMMA):g}, pass decimal=','. For {bare}, keep the other "
                f"column as text: pass text={[shown[COMMA]]}, decimal='.'."
            )
        if COMMA not in shown and body.comma_text:  # between commas, a bare 5.914 is a decimal
            own[column.name] = POINT
            shown |= {} if column.insist else {POINT: column.name}
    if len(shown) > 1:
        raise FileError(
            f"Column {shown[POINT]!r} is written with decimal points, but column "
            f"{shown[COMMA]!r} with decimal commas."
            + offer("numbers", [shown[COMMA]], "read both as numbers")
            + offer("text", [shown[COMMA]], "keep the second as text")
            + offer("text", [shown[POINT]], "keep the first as text")
        )
    marks = set(shown) or set(filter(None, own.values()))
    usual = marks.pop() if len(marks) == 1 else None
    return {c.name: _values(c, own[c.name] or usual or _any_mark(c)) for c in columns}


def _marked(column: Spellings) -> list[str]:
    """The typed numbers that hold a point or a comma."""
    return [text for text in column.typed() if POINT in text or COMMA in text]


def _own_mark(column: Spellings) -> str | None:
    """The mark that a column's own cells show, if any does."""
    telling = next(filterfalse(EITHER_WAY.fullmatch, _marked(column)), None)
    return telling and (POINT if NUMBER[POINT].fullmatch(telling) else COMMA)


def _has_sure_decimal_commas(body: Grid) -> bool:
    """Whether a file's commas prove that 5.914 has thousands. The proof depends on its kind."""
    cells = (cell for at in range(len(body)) for cell in body.row(at))
    commas = (c for c in cells if NUMBER[COMMA].fullmatch(c) and not NUMBER[POINT].fullmatch(c))
    if body.comma_text:
        return any(POINT in cell for cell in commas)
    return body.separator == ";" or not all(map(CHOICES.fullmatch, commas))


def _any_mark(column: Spellings) -> str:
    """Nothing in the file shows its mark. That is fine as long as the mark makes no difference."""
    if marked := _marked(column):
        raise FileError(
            f"{column.shows(marked[0])}, and nothing in the file settles what that means. "
            f"For {to_number(marked[0], POINT):g}, pass decimal='.'. "
            f"For {to_number(marked[0], COMMA):g}, pass decimal=','."
        )
    return POINT


def _values(column: Spellings, mark: str) -> Floats:
    values = []
    for cell, text in zip(column.cells, column.texts, strict=True):
        if not text or isinstance(cell, float):
            values.append(float(cell) if text else np.nan)
        elif (fits := NUMBER[mark].fullmatch(text)) and isfinite(value := to_number(text, mark)):
            values.append(value)
        else:
            fault = "is too large" if fits else f"does not fit the decimal mark {mark!r}"
            raise FileError(
                f"{column.shows(text)}, which {fault}. Correct it in the file."
                + offer("text", [column.name], "keep the column as text")
            )
    return np.array(values, dtype=np.float64)[column.codes]
