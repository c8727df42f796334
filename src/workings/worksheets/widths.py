"""Fit a table's columns to the paper, for formats that do not do so themselves."""

import re

from workings.tables.layout import Cell, Layout
from workings.worksheets.handout import MARGIN, PAPERS

POINTS = 10.5  # the size of the text
LETTER_WIDTH = 1.85  # in millimeters, at that size
PADDING = 4
WIDE_LETTER = re.compile("[mwA-Z×+−=<>≤≥←%]")  # each counts for more
ANSWER_LETTERS = 8  # handwriting is wide


def fitted(table: Layout, paper: str) -> tuple[list[float], float]:
    """Each column's width in millimeters, and the size of the text in points.

    A table that is too wide first breaks its headers between words, and then shrinks.
    """
    room = PAPERS[paper][0] - 2 * MARGIN - 4  # the rules between columns take a little
    head, *rows = [row.cells for row in table.head + table.body + table.foot]
    bodies = [max(map(_letters, column)) for column in zip(*rows, strict=True)]

    def widths_for(headers: list[float]) -> list[float]:
        pairs = zip(headers, bodies, strict=True)
        return [max(header, body) * LETTER_WIDTH + PADDING for header, body in pairs]

    whole = widths_for([_length(cell.text) for cell in head])
    broken = widths_for([max(map(_length, cell.text.split()), default=0) for cell in head])
    if sum(whole) <= room:
        return whole, POINTS
    if sum(broken) <= room:
        share = (room - sum(broken)) / (sum(whole) - sum(broken))
        return [low + share * (high - low) for low, high in zip(broken, whole, strict=True)], POINTS
    scale = room / sum(broken)
    return [width * scale for width in broken], POINTS * scale


def _letters(cell: Cell) -> float:
    return max(_length(cell.text), ANSWER_LETTERS if "answer" in cell.style else 0)


def _length(text: str) -> float:
    return len(text) + 0.7 * len(WIDE_LETTER.findall(text))
