"""Deciding whether a column holds numbers or text, and what counts as a gap in it."""

import re
from collections.abc import Collection, Sequence

import numpy as np

from workings.reading.grid import Cell, FileError, most, offer, quoted, tidy
from workings.reading.number_formats import ANY_GAP, ANY_NUMBER, GAP_WORDS, is_amount, split_unit
from workings.tables.arrays import Column, Ints

# Digits that name something: a leading zero, more digits than a float holds, a phone number, or
# a month and its year, as in 01.2024.
CODE = re.compile(r"0\d+|-?\d{16,}|\+\d{8,}|0[1-9]\.(19|20)\d\d")
_UP_TO_255 = r"(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"
IP_ADDRESS = re.compile(rf"(?:{_UP_TO_255}\.){{3}}{_UP_TO_255}")
CODE_OR_POWER = re.compile(r"\d+[eE]\d+")
LABEL = re.compile(r"(?=.*[A-Z]).*\d")  # a ticket or a seat, such as PC 17 or 12A
REGIONS = {"EMEA", "APAC", "LATAM"}  # beside these, NA is North America
MOST_STAND_INS = 5  # more different words than this are not all ways of saying "unknown"


class Spellings:
    """A column as its different cells, so that each is looked at once however often it occurs.

    Attributes:
        cells: The different cells, in order of first appearance.
        texts: The same as tidy text. A gap is made empty once it is known to be one.
        codes: For each row, the position of its cell in `cells`.
        lines: Each row's line in the file.
        insist: Whether the reader asked for the column as numbers.
    """

    def __init__(self, name: str, rows: Sequence[Cell], lines: Ints, insist: bool) -> None:
        positions = {cell: at for at, cell in enumerate(dict.fromkeys(rows))}
        self.name, self.lines, self.insist = name, lines, insist
        self.cells, self.texts = list(positions), list(map(tidy, positions))
        self.codes = np.fromiter(map(positions.__getitem__, rows), dtype=np.intp, count=len(rows))

    def blank(self, gaps: Collection[str]) -> None:
        """Make gaps of these texts."""
        if gaps:
            self.texts = ["" if text in gaps else text for text in self.texts]

    def typed(self) -> list[str]:
        """The texts, apart from a workbook's own numbers, which need no reading."""
        return [text for at, text in enumerate(self.texts) if type(self.cells[at]) is str]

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


def holds_numbers(column: Spellings) -> bool:
    """Decide a column's kind and blank its gaps."""
    gaps = {text for text in column.texts if text.lower() in ANY_GAP}
    values = [text for text in column.texts if text not in gaps]
    if not column.insist and not _is_meant_as_numbers(column, values):
        column.blank(_gaps_among_text(gaps, values))
        return False
    column.blank(gaps)
    if column.insist and len({split_unit(text)[1] for text in values} - {""}) == 1:
        column.texts = [split_unit(text)[0] for text in column.texts]
    if strays := [text for text in column.texts if text and not ANY_NUMBER.fullmatch(text)]:
        raise _stray_error(column, list(dict.fromkeys(strays)))
    unsure = [text for text in values if not text.isdigit()]
    if unsure and not column.insist and all(map(CODE_OR_POWER.fullmatch, unsure)):
        raise FileError(
            f"{column.shows(unsure[0])}, which may be a code or a number with a power of ten."
            + offer("text", [column.name], "keep it as typed")
            + offer("numbers", [column.name], "read it as a number")
        )
    return True


def _is_meant_as_numbers(column: Spellings, values: list[str]) -> bool:
    """Whether no amount is a code, and any other cells are slips or stand in for a number."""
    others = {text for text in values if not is_amount(text)}
    n_amounts = len(values) - len(others)
    if values and not n_amounts:
        return False
    if any(map(CODE.fullmatch, column.typed())) or most(map(IP_ADDRESS.fullmatch, values)):
        return False
    if not others:
        return True
    share = len(column.lines_of(others)) / len(column.lines_of(values))
    words = [text for text in others if any(map(str.isalpha, text))]
    is_varied = len(words) > MOST_STAND_INS or len(list(filter(LABEL.match, words))) > 1
    if is_varied and min(share, len(words) / len(values)) >= 0.1:
        return False
    return share <= 0.5 or n_amounts > len(others)


def _gaps_among_text(gaps: set[str], values: list[str]) -> set[str]:
    """The usual words for a gap, except those that look like the column's other values."""
    gaps, different = gaps & GAP_WORDS, set(values)
    for word, pattern in ("NA", "[A-Z]{2}"), ("na", "[a-z]{2}"):
        if word in gaps and not {"YES", "yes"} & different:
            n_codes = sum(bool(re.fullmatch(pattern, value)) for value in different)
            if 2 * n_codes >= len(different) or REGIONS & different:
                gaps.remove(word)
    return gaps - {"-", "--", "–"} if "+" in different else gaps


def _stray_error(column: Spellings, strays: list[str]) -> FileError:
    as_text = offer("text", [column.name], "keep the column as text")
    words = [text for text in strays if not split_unit(text)[1]]
    if not words:
        fix = offer("numbers", [column.name], f"drop the unit and read {split_unit(strays[0])[0]}")
        if len({split_unit(text)[1] for text in strays}) > 1:
            fix = " The units differ: convert them to one in the file."
        return FileError(f"{column.shows(strays[0])}, a number with a unit.{fix}{as_text}")
    lines = column.lines_of(words)
    return FileError(
        f"{column.shows(words[0])}, among numbers. Correct it in the file."
        + offer("missing", [] if any(map(is_amount, words)) else words, "count it as missing")
        + as_text
        + offer("skip_lines", lines, "leave out a line that is not data")
        + (f" If it is the header, pass header={lines[0]}." if lines == [column.lines[0]] else "")
    )
