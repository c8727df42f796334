"""Deciding whether a column holds numbers or text, and what counts as a gap in it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from workings.reading.grid import Cell, FileError, offer, quoted, tidy
from workings.reading.number_formats import (
    ANY_NUMBER,
    CODE,
    CODE_OR_POWER,
    GAP_WORDS,
    IP_ADDRESS,
    NUMBER_GAPS,
    is_amount,
    split_unit,
)
from workings.tables.arrays import Column, Floats, Ints

REGIONS = {"EMEA", "APAC", "LATAM"}  # beside these, NA is North America


@dataclass
class Spellings:
    """A column as its different cells, so that each is looked at once however often it occurs.

    Attributes:
        name: The column's name.
        cells: The different cells, in order of first appearance.
        texts: The same as tidy text. A gap is made empty once it is known to be one.
        codes: For each row, the position of its cell in `cells`.
        lines: Each row's line in the file.
    """

    name: str
    cells: list[Cell]
    texts: list[str]
    codes: Ints
    lines: Ints

    @classmethod
    def of(
        cls, name: str, rows: Sequence[Cell], lines: Ints, missing: Collection[str]
    ) -> "Spellings":
        """Collect a column's different cells. Those in `missing` become gaps."""
        positions = {cell: at for at, cell in enumerate(dict.fromkeys(rows))}
        codes = np.fromiter(map(positions.__getitem__, rows), dtype=np.intp, count=len(rows))
        spellings = cls(name, list(positions), list(map(tidy, positions)), codes, lines)
        spellings.blank(missing)
        return spellings

    def blank(self, gaps: Collection[str]) -> None:
        """Make gaps of these texts."""
        if gaps:
            self.texts = ["" if text in gaps else text for text in self.texts]

    def lines_of(self, texts: Collection[str]) -> list[int]:
        """The lines that hold any of these texts."""
        wanted = set(texts)
        return self.lines[np.array([text in wanted for text in self.texts])[self.codes]].tolist()

    def shows(self, text: str) -> str:
        """The start of a message about one cell."""
        return f"Column {self.name!r} holds {quoted(text)} on line {self.lines_of([text])[0]}"

    def as_text(self) -> Column:
        """The column as text, with None for a gap."""
        return np.array([text or None for text in self.texts], dtype=object)[self.codes]

    def as_numbers(self, values: list[float]) -> Floats:
        """The column as numbers, given the value of each different cell."""
        return np.array(values, dtype=np.float64)[self.codes]


def holds_numbers(column: Spellings, insist: bool) -> bool:
    """Decide a column's kind and blank its gaps. With `insist`, it has to be numbers."""
    gaps = {text for text in column.texts if text.lower() in NUMBER_GAPS}
    values = [text for text in column.texts if text not in gaps]
    if not insist and not _is_mostly_amounts(column, values):
        column.blank(_gaps_among_text(gaps, values))
        return False
    column.blank(gaps)
    if insist:
        _remove_unit(column)
    strays = [text for text in column.texts if text and not ANY_NUMBER.fullmatch(text)]
    if strays:
        raise _stray_error(column, list(dict.fromkeys(strays)))
    if not insist:
        _check_not_codes(column, values)
    return True


def _is_mostly_amounts(column: Spellings, values: list[str]) -> bool:
    """Whether half the cells are amounts, or nearly all the different ones, and none is a code."""
    others = {text for text in values if not is_amount(text)}
    n_amounts = len(values) - len(others)
    if values and not n_amounts:
        return False
    typed = (
        text for cell, text in zip(column.cells, column.texts, strict=True) if type(cell) is str
    )
    if any(map(CODE.fullmatch, typed)):
        return False
    if 2 * len(list(filter(IP_ADDRESS.fullmatch, values))) > len(values):
        return False
    if not others or n_amounts >= 4 * len(others):
        return True
    return 2 * len(column.lines_of(others)) <= len(column.lines_of(values))


def _gaps_among_text(gaps: set[str], values: list[str]) -> set[str]:
    """The usual words for a gap, except those that look like the column's other values."""
    gaps, different = gaps & GAP_WORDS, set(values)
    for word, pattern in ("NA", "[A-Z]{2}"), ("na", "[a-z]{2}"):
        if word in gaps and not {"YES", "yes"} & different:
            n_codes = sum(bool(re.fullmatch(pattern, value)) for value in different)
            if 2 * n_codes >= len(different) or REGIONS & different:
                gaps.remove(word)
    return gaps - {"-", "--", "–"} if "+" in different else gaps


def _remove_unit(column: Spellings) -> None:
    parts = [split_unit(text) for text in column.texts]
    units = {unit: text for text, (_, unit) in zip(column.texts, parts, strict=True) if unit}
    if len(units) > 1:
        first, second = list(units.values())[:2]
        raise FileError(
            f"{column.shows(first)}, and {quoted(second)} in another unit. Convert them to one "
            f"unit in the file. To keep the column as text, pass text={[column.name]}."
        )
    column.texts = [number for number, _ in parts]


def _stray_error(column: Spellings, strays: list[str]) -> FileError:
    units = {split_unit(text)[1] for text in strays}
    as_text = offer("text", [column.name], "keep the column as text")
    if "" not in units:
        fix = (
            f" To drop the unit and read {split_unit(strays[0])[0]}, pass numbers={[column.name]}."
        )
        return FileError(
            f"{column.shows(strays[0])}, a number with a unit."
            + (fix if len(units) == 1 else " The units differ: convert them to one in the file.")
            + as_text
        )
    words = [text for text in strays if not split_unit(text)[1]]
    lines = column.lines_of(words)
    return FileError(
        f"{column.shows(words[0])}, among numbers. Correct it in the file."
        + offer("missing", words, "count it as missing") * (not any(map(is_amount, words)))
        + as_text
        + offer("skip_lines", lines, "leave out a line that is not data")
        + f" If it names the columns, pass header={lines[0]}." * (lines == [column.lines[0]])
    )


def _check_not_codes(column: Spellings, values: list[str]) -> None:
    """Among whole numbers, '12E3' is as likely a seat or a product as twelve thousand."""
    power = next(filter(CODE_OR_POWER.fullmatch, values), None)
    if power and all(text.isdigit() or CODE_OR_POWER.fullmatch(text) for text in values):
        raise FileError(
            f"{column.shows(power)}, which may be a code or a number with a power of ten."
            + offer("text", [column.name], "keep it as typed")
            + offer("numbers", [column.name], "read it as a number")
        )
