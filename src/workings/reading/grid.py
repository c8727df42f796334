"""A file's rows of cells, before anything is known about what they mean."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias

import numpy as np

from workings.reading.packed_cells import PackedCells
from workings.tables.arrays import Column, Ints
from workings.tables.formatting import exact_number

Cell: TypeAlias = str | float  # only a workbook holds floats

MOST_LISTED = 30  # a message offers no fix that needs a longer list than this


class FileError(ValueError):
    """A file is broken, or can be read in more than one way."""


@dataclass(frozen=True)
class Grid:
    """The rows of a file that are not empty. They may differ in length.

    Attributes:
        cells: Every cell, row after row.
        starts: Where each row starts in `cells`.
        lengths: How many cells each row has.
        lines: Each row's line number, as an editor or a spreadsheet shows it.
        separator: The mark between the cells of a text file.
        comma_text: The whole text of a comma-separated file, and otherwise empty.
    """

    cells: Column | PackedCells
    starts: Ints
    lengths: Ints
    lines: Ints
    separator: str = ""
    comma_text: str = ""

    @classmethod
    def of(
        cls, cells: list[Cell] | PackedCells, lengths: list[int] | Ints, lines: list[int] | Ints
    ) -> Self:
        """Make a grid from all its cells, row after row, and the length and line of each row."""
        sizes = np.array(lengths, dtype=np.int64)
        flat = np.array(cells, dtype=object) if isinstance(cells, list) else cells
        return cls(flat, sizes.cumsum() - sizes, sizes, np.array(lines, dtype=np.int64))

    def __len__(self) -> int:
        return len(self.lines)

    def take(self, rows: Column | slice) -> Self:
        """Some of the rows."""
        starts, lengths, lines = self.starts[rows], self.lengths[rows], self.lines[rows]
        return replace(self, starts=starts, lengths=lengths, lines=lines)

    def row(self, at: int) -> list[str]:
        """One row as tidy text."""
        return list(map(tidy, self.written_row(at)))

    def written_row(self, at: int) -> list[Any]:
        """One row's cells as they were written."""
        return self.cells[self.starts[at] :][: self.lengths[at]].tolist()

    def column(self, at: int) -> Column | PackedCells:
        """One column's cells as they were written. Every row must reach that far."""
        return self.cells[self.starts + at]

    @property
    def width(self) -> int:
        """The number of cells that every row has."""
        return int(self.lengths.min())

    def follows_a_blank(self, at: int) -> bool:
        """Whether any line lies between this row and the one before it."""
        return bool(self.lines[at] > self.lines[at - 1] + 1)


def tidy(cell: Cell) -> str:
    """A cell as text, without padding, and with one spelling for what looks the same."""
    if not isinstance(cell, str):
        return exact_number(cell)
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).replace("\xa0", " ").replace("\u202f", " ")
    return cell.strip(" \t\r\n\0\ufeff\u200b\u2009\u3000")


def most(tests: Iterable[object]) -> bool:
    """Whether more than half of the tests came out true."""
    return sum(1 if test else -1 for test in tests) > 0


def offer(option: str, values: Sequence[object], purpose: str) -> str:
    """A sentence that offers a fix, or nothing if there is none or it is too long to type."""
    return f" To {purpose}, pass {option}={list(values)}." if 0 < len(values) <= MOST_LISTED else ""


def quoted(text: str) -> str:
    """A cell or a line for a message, cut short if it is long."""
    return repr(text if len(text) <= 60 else text[:57] + "...")
