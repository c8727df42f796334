"""A quick way through the commonest kind of column: numbers as a program writes them.

The column is joined into one text, so that each check is a single search instead of a loop over
cells. Whatever raises any doubt is left to the careful way, which gives the same answer.
"""

import re
from collections.abc import Collection

import numpy as np

from workings.core.arrays import Column, Floats
from workings.datasets.number_formats import COMMA, GAP_WORDS, POINT

LEADING_ZERO = re.compile(rb"\n0\d")
# A point that cannot be a thousands mark: it follows a lone zero, or not exactly three digits do.
SURE_POINT = re.compile(rb"\.(?!\d{3}\n)|\.(?<=\n0\.)")
LONGEST_EXACT = 1e15  # whole numbers below this have at most 15 digits, which a float holds
NUMERALS = b"0123456789.,-e\n"


def plain_numbers(column: Column, marks: Collection[str]) -> tuple[Floats, str | None] | None:
    """A column's values and which of the decimal marks it shows, or None if it is not plain."""
    cells = column.tolist()
    if isinstance(cells[0], float):
        return (column.astype(np.float64), None) if set(map(type, cells)) == {float} else None
    if cells[0] not in GAP_WORDS and cells[0].encode().translate(None, NUMERALS):
        return None
    try:
        text = "\n".join(["", *cells, ""]).encode()
        if text.translate(None, NUMERALS) or b"\n\n" in text or b"-\n" in text:
            cells = ["nan" if cell in GAP_WORDS else cell for cell in cells]
            text = "\n".join(["", *(cell for cell in cells if cell != "nan"), ""]).encode()
        mark = COMMA if b"," in text else POINT
        if text.translate(None, NUMERALS) or LEADING_ZERO.search(text):
            return None
        if mark == COMMA:
            if b"." in text:
                return None
            cells, text = [cell.replace(COMMA, POINT) for cell in cells], text.replace(b",", b".")
        values = np.fromiter(map(float, cells), dtype=np.float64, count=len(cells))
    except (TypeError, ValueError):
        return None
    if (np.abs(values) >= LONGEST_EXACT).any():
        return None
    if b"." not in text:
        return None if b"e" in text else (values, None)
    return (values, mark) if mark in marks and SURE_POINT.search(text) else None
