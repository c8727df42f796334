"""From the bytes of a CSV, TSV or similar file to rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from itertools import repeat

import numpy as np

from workings.reading.grid import FileError, Grid, tidy
from workings.reading.number_formats import looks_numeric
from workings.reading.packed_cells import END, PackedCells
from workings.tables.arrays import Ints

SEPARATORS = ["\t", ";", "|", ","]  # a tie goes to the first, as commas are common inside cells
ONE_COLUMN = "\x1f"  # a separator that nobody types
QUOTED = re.compile(r'(?<![^\n\t;|, ])"(?:[^"]|"")*+"')
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
SAMPLE_LINES, SAMPLE_LENGTH = 200, 1_000_000
NO_TABLE = "This file holds no table that can be read. Save the table as CSV or xlsx."
OTHER_FORMAT = re.compile(
    r"""\s*( \{\s*["\\}] | \[\s*[\[{"] | \[[^\n]*\]\s*\Z | %PDF   # JSON, RTF, PDF
           | <(!doctype|\?xml|html|head\b|table|meta\b) )""",
    re.IGNORECASE | re.VERBOSE,
)


def read_text(content: bytes, separator: str | None, keep_lines: Collection[int]) -> Grid:
    """Split a text file into cells. The separator is found unless it is given."""
    text = _decode(content)
    if hint := re.match(r'"?sep=(.)"?[,;\t]*\n', text):  # a line that is meant for Excel
        separator, text = separator or hint[1], text[hint.end() - 1 :]
    separator = separator or _find_separator(text)
    grid = _split(text, separator)
    _check_no_row_is_swallowed(grid, text, separator, keep_lines)
    lone_decimals = separator == ONE_COLUMN and "," not in text  # a CSV file with one column
    return replace(grid, comma_text=text) if separator == "," or lone_decimals else grid


def _decode(content: bytes) -> str:
    import chardet

    found = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=len(content))
    try:
        text = content.decode(found["encoding"] or "")
    except (LookupError, UnicodeError):
        raise FileError(NO_TABLE) from None
    if OTHER_FORMAT.match(text):
        raise FileError(NO_TABLE)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _find_separator(text: str) -> str:
    """The mark that cuts the most lines into equally many cells."""
    sample = "\n".join(text[:SAMPLE_LENGTH].split("\n", SAMPLE_LINES)[:SAMPLE_LINES])
    lines = [line for line in QUOTED.sub('""', sample).split("\n") if line.strip()] or [""]

    def alike(mark: str) -> int:
        return max(Counter(line.count(mark) for line in lines if mark in line).values(), default=0)

    best = max(SEPARATORS, key=alike)
    if best not in lines[0]:  # a title, or no such separator at all
        if all(looks_numeric(tidy(line)) for line in lines[1:]):
            return ONE_COLUMN  # of numbers, whose commas and spaces are part of them
        if _aligned_with_spaces(lines):
            return " "
        if alike(best) < max(2, len(lines) / 4):
            return ONE_COLUMN
    return best


def _aligned_with_spaces(lines: list[str]) -> bool:
    """Whether spaces cut every line into as many cells, with a column of numbers among them."""
    rows = [line.split() for line in lines]
    if len({len(row) for row in rows}) > 1 or len(rows[0]) < 2:
        return False
    columns = zip(*rows[1:], strict=True)
    return any(2 * sum(map(looks_numeric, column)) > len(column) for column in columns)


def _split(text: str, separator: str) -> Grid:
    rows = _rows(text, separator)
    lines = np.arange(1, len(rows) + 1)
    if '"' in text:  # a quoted cell may have line breaks in it
        lines[1:] += _counts("\n", rows).cumsum()[:-1]
    is_filled = np.fromiter(map(str.strip, rows), dtype=bool, count=len(rows))
    return Grid.of(PackedCells.of(rows), _counts(END, rows) + 1, lines).take(is_filled)


def _rows(text: str, separator: str) -> list[str]:
    """Each row, with `END` between its cells. Without quotes, that is a plain replacement."""
    if '"' not in text and f"{separator} " not in text and separator != " ":
        return text.replace(separator, END).split("\n")
    reader = csv.reader(
        io.TextIOWrapper(io.BytesIO(_unpadded(text, separator).encode()), encoding="utf-8"),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
    )
    rows: list[str] = []
    try:
        rows.extend(map(END.join, reader))  # which keeps the rows that come before an error
    except csv.Error as error:
        line = 1 + len(rows) + "".join(rows).count("\n")
        too_long = ", or a cell too long to read" * ("limit" in str(error))
        raise FileError(
            f'Line {line} has a quote (") that opens a cell but does not close it{too_long}. '
            'In the file, put quotes around the whole cell, and write any quote inside it as "".'
        ) from None
    return rows


def _counts(mark: str, rows: list[str]) -> Ints:
    return np.fromiter(map(str.count, rows, repeat(mark)), dtype=np.int64, count=len(rows))


def _unpadded(text: str, separator: str) -> str:
    """Remove the padding that the csv module would stumble on."""
    if separator == " ":
        return "\n".join(line.strip() for line in text.replace("\t", " ").split("\n"))
    mark = re.escape(separator)
    if '"' in text and re.search(rf'(?m)" +({mark}|$)', text):
        return re.sub(rf'(?m)(?:^|(?<={mark})) *+("(?:[^"]|"")*+") *+(?={mark}|$)', r"\1", text)
    return text


def _check_no_row_is_swallowed(
    grid: Grid, text: str, separator: str, keep_lines: Collection[int]
) -> None:
    """Two stray quotes on different lines pair up, and all between them becomes one cell."""
    if '"' not in text:
        return
    spans = np.diff(grid.lines, append=text.count("\n") + 2 - text.endswith("\n"))
    tall = np.flatnonzero((spans > 1) & (grid.lengths > 1))
    lines = text.split("\n") if len(tall) else []
    for at in tall.tolist():
        first, row = int(grid.lines[at]), grid.written_row(at)
        spanned = lines[first - 1 : first + "".join(row).count("\n")]
        each_is_a_row = all(line.count(separator) == len(row) - 1 for line in spanned)
        if len(spanned) > 1 and len(spanned) + len(row) > 4 and each_is_a_row:
            if first in keep_lines:
                continue
            raise FileError(
                f'Line {first} has a quote (") that is not closed until line '
                f"{first + len(spanned) - 1}, so several rows would become one. Remove the stray "
                f"quotes in the file. If that is one row, pass keep_lines=[{first}]."
            )
