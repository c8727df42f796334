"""Reading a reader's own file: the steps from its bytes to a table."""

import gzip
import re
import zlib
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from workings.core.settings import check_choice, check_whole
from workings.reading.column_kinds import Spellings, holds_numbers
from workings.reading.decimal_marks import read_numbers
from workings.reading.decoding import decode
from workings.reading.extra_rows import check_no_extra_rows, check_no_totals, check_one_table
from workings.reading.grid import FileError, Grid, tidy
from workings.reading.headers import split_header
from workings.reading.number_formats import COMMA, POINT
from workings.reading.plain_numbers import LONGEST_EXACT, plain_numbers
from workings.reading.text_files import SEPARATORS, read_text
from workings.reading.workbooks import is_workbook, read_workbook
from workings.tables.arrays import Column, Floats
from workings.tables.formatting import listing
from workings.tables.table import Table, table_of

MOST_BYTES = 100_000_000


def read_table(
    path: str | PathLike[str],
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    names: Iterable[str] | None = None,
    missing: Iterable[str | float] = (),
    text: Iterable[str] = (),
    numbers: Iterable[str] = (),
    skip_lines: Iterable[int] = (),
    keep_lines: Iterable[int] = (),
) -> Table:
    """Read a CSV or TSV file or a workbook of up to 100 MB, as it was saved.

    Start with the path alone. Where a file is broken or can be read in two ways, the message says
    where, and which option settles it. Lines count from 1; in a workbook they are the sheet's rows.

    Args:
        path: The file.
        sheet: The name of the sheet, if a workbook has several that hold something.
        encoding: How a text file stores its letters, such as "utf-8" or "cp1250".
        separator: The mark between cells: a comma, semicolon, tab, bar or space.
        decimal: The decimal mark, "." or ",".
        header: The line with the column names. Lines above it are left out.
        names: Names for the columns. Without `header`, every line is then data.
        missing: More values that stand for a gap, such as "unknown" or -999.
        text: Columns to keep as typed.
        numbers: Columns to read as numbers, even with leading zeros or a unit such as $, % or kg.
        skip_lines: Lines to leave out, such as a total or a note.
        keep_lines: Lines that are data, although they look like a total or a note.

    Examples:
        >>> import pathlib, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     path = pathlib.Path(folder, "parcels.csv")
        ...     _ = path.write_text("zip;weight\\n01234;2,5\\n75001;n/a\\n")
        ...     print(read_table(path))
           zip       weight
           text      number
                  1 missing
        -  -----  ---------
        1  01234        2.5
        2  75001    missing
    """
    if not isinstance(path, str | PathLike):
        raise ValueError(
            f"read_table needs the path of a file, such as 'sales.csv', but got a "
            f"{type(path).__name__}. For a data frame or a dictionary, use Table(...)."
        )
    check_choice("separator", separator, [None, *SEPARATORS, " "])
    check_choice("decimal", decimal, [None, POINT, COMMA])
    check_whole("header", header, or_none=True)
    skip, keep = _line_numbers("skip_lines", skip_lines), _line_numbers("keep_lines", keep_lines)
    gaps = {tidy(value) for value in _as_list(missing)}
    try:
        if is_workbook(content := _content_of(path)):
            grid = read_workbook(content, sheet)
        elif sheet is None:
            grid = read_text(decode(content, encoding), separator, keep)
        else:
            raise FileError("It is no workbook, so it has no sheets. Leave out the sheet option.")
        del content  # which would otherwise stay in memory beside the table
        if not len(grid := grid.take(~np.isin(grid.lines, list(skip)))):
            raise FileError("There is nothing in it to read. Check that the table was saved.")
        given = None if names is None else [str(name) for name in _as_list(names)]
        positions, body = split_header(grid, header, given)
        check_no_extra_rows(body, positions, keep)
        as_text, as_numbers = _chosen(text, positions), _chosen(numbers, positions)
        columns = _typed_columns(body, positions, decimal, gaps, as_text, as_numbers)
        check_no_totals(body, list(columns.values()), keep)
        check_one_table(body, columns, keep)
    except FileError as error:
        where = f"{path}, sheet {sheet!r}" if sheet else path
        raise ValueError(f"Cannot read {where}. {error}") from None
    return table_of(columns)


def _content_of(where: str | PathLike[str]) -> bytes:
    """A file's bytes, unpacked if gzip has packed them."""
    if re.match(r"(https?|ftp):/|www\.", str(where)) and not Path(where).exists():
        raise FileError("That is a web address. Download the file, and give the path of your copy.")
    path = Path(where).expanduser()
    try:
        if not path.is_file():
            raise FileError(f"There is no file at {path.absolute()}. Check the name and folder.")
        content = path.read_bytes() if (size := path.stat().st_size) <= MOST_BYTES else b""
        if content.startswith(b"\x1f\x8b"):
            with gzip.open(path) as file:
                size = len(content := file.read(MOST_BYTES + 1))
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise FileError("It is packed with gzip, but damaged. Get a new copy.") from None
    except OSError as error:
        raise FileError(f"{error.strerror}. Close any program that has it open.") from None
    if size > MOST_BYTES:
        raise FileError(
            f"It holds more than {MOST_BYTES / 1e6:,.0f} MB, which is the limit. "
            "Save a sample of the rows, or read it with pandas and pass the frame to Table."
        )
    return content


def _typed_columns(
    body: Grid,
    positions: dict[str, int],
    decimal: str | None,
    gaps: set[str],
    as_text: set[str],
    as_numbers: set[str],
) -> dict[str, Column]:
    """Text and plain numbers are read at once. Other numbers wait for the file's decimal mark."""
    columns: dict[str, Column] = {}
    waiting, known_marks = [], {}
    marks = [decimal] if decimal else [POINT] if body.comma_text else [POINT, COMMA]
    for name, at in positions.items():
        cells = body.column(at)
        usual = not gaps and name not in as_text | as_numbers
        if usual and (plain := plain_numbers(cells, marks)):
            values, mark = plain
            columns[name] = _whole_if_possible(values)
            if mark:
                known_marks[mark] = name
            continue
        column = Spellings(name, cells.tolist(), body.lines, insist=name in as_numbers)
        column.blank(gaps)
        if name not in as_text and holds_numbers(column):
            waiting.append(column)
        else:
            columns[name] = column.as_text()
    gap_numbers = [float(gap) for gap in gaps if gap.removeprefix("-").isdecimal()]
    found = read_numbers(waiting, decimal, known_marks, body)
    for name, values in found.items():  # -999 also stands for -999.0
        columns[name] = _whole_if_possible(np.where(np.isin(values, gap_numbers), np.nan, values))
    return {name: columns[name] for name in positions}


def _whole_if_possible(values: Floats) -> Column:
    whole = (np.abs(values) < LONGEST_EXACT).all() and (values == values.round()).all()
    return values.astype(np.int64) if whole else values


def _as_list(values: Any) -> list[Any]:
    """Let one value stand for a list of one."""
    return [values] if isinstance(values, str) or not isinstance(values, Iterable) else [*values]


def _line_numbers(option: str, lines: Iterable[int]) -> set[int]:
    if not isinstance(lines, Iterable):  # a lone 3 could mean the third line, or three lines
        raise ValueError(f"{option} must be a list of line numbers, such as [3], not {lines!r}.")
    for line in (numbers := list(lines)):
        check_whole(f"Each line in {option}", line)
    return set(numbers)


def _chosen(names: Iterable[str], columns: dict[str, int]) -> set[str]:
    chosen = {str(name) for name in _as_list(names)}
    if unknown := sorted(chosen - set(columns)):
        known = listing(columns, most=30)
        raise FileError(f"There is no column named {unknown[0]!r}. The columns are {known}.")
    return chosen
