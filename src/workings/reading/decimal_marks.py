"""Settling whether a file writes its decimals with a point or with a comma."""

import re
from collections.abc import Collection
from itertools import filterfalse

import numpy as np

from workings.reading.column_kinds import Spellings
from workings.reading.grid import FileError, offer, quoted
from workings.reading.number_formats import COMMA, NUMBER, POINT, to_number
from workings.tables.arrays import Floats

MARK_NAMES = {POINT: "point", COMMA: "comma"}
EITHER_WAY = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")  # 5.914: about six, or about six thousand


def read_numbers(
    columns: list[Spellings],
    decimal: str | None,
    known: dict[str, str],
    comma_text: str,
    on_their_own: Collection[str],
) -> dict[str, Floats]:
    """The values of columns of numbers.

    Args:
        columns: The columns, with their gaps blanked.
        decimal: The decimal mark, if the reader gave it.
        known: For a mark that other columns have shown, the name of one such column.
        comma_text: The file's text, if commas separate its cells.
        on_their_own: The columns whose mark may differ from the rest of the file's.
    """
    if decimal:
        return {column.name: _values(column, decimal) for column in columns}
    own = {column.name: _own_mark(column) for column in columns}
    if comma_text:
        own |= _unquoted_decimals(columns, own, comma_text, on_their_own)
    shown = {mark: name for name, mark in own.items() if mark and name not in on_their_own} | known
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
    """The typed numbers that hold a point or a comma. A workbook's own numbers need no reading."""
    pairs = zip(column.cells, column.texts, strict=True)
    return [text for cell, text in pairs if isinstance(cell, str) and ("." in text or "," in text)]


def _own_mark(column: Spellings) -> str | None:
    """The mark that a column's own cells show, if any does."""
    telling = next(filterfalse(EITHER_WAY.fullmatch, _marked(column)), None)
    return telling and (POINT if NUMBER[POINT].fullmatch(telling) else COMMA)


def _unquoted_decimals(
    columns: list[Spellings], own: dict[str, str | None], text: str, on_their_own: Collection[str]
) -> dict[str, str]:
    """Between commas, an unquoted 5.914 is a decimal, unless the file has the likes of 1.234,5."""
    with_commas = [c for c in columns if own[c.name] == COMMA and c.name not in on_their_own]
    for column in with_commas:
        if any(POINT in cell for cell in filterfalse(EITHER_WAY.fullmatch, _marked(column))):
            return {}
    found = {}
    for column in (column for column in columns if own[column.name] != POINT):
        bare = next((cell for cell in _marked(column) if COMMA not in cell), None)
        if bare and EITHER_WAY.fullmatch(bare) and f'"{bare}"' not in text:
            if with_commas:
                other = with_commas[0].name
                raise FileError(
                    f"{column.shows(bare)}, but column {other!r} is written with decimal commas. "
                    f"For {to_number(bare, COMMA):g}, pass decimal=','."
                    + offer("text", [other], "keep that column as text")
                )
            found[column.name] = POINT
    return found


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
        elif NUMBER[mark].fullmatch(text) and abs(value := to_number(text, mark)) < np.inf:
            values.append(value)
        else:
            fault = f"which does not fit the decimal {MARK_NAMES[mark]} that is in use"
            if NUMBER[mark].fullmatch(text):
                fault = "which is too large for a number"
            raise FileError(
                f"{column.shows(text)}, {fault}. Correct {quoted(text)} in the file."
                + offer("text", [column.name], "keep the column as text")
            )
    return column.as_numbers(values)
