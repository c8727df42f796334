"""Telling the row that names the columns from titles above it and data below it."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from workings.reading.grid import FileError, Grid, quoted
from workings.reading.number_formats import NUMBER_GAPS, is_amount, looks_numeric

SAMPLE_ROWS = 100


def find_header(grid: Grid) -> int:
    """The first row that spans the table, provided that all above it are titles."""
    rows = [grid.row(at) for at in range(min(len(grid), SAMPLE_ROWS))]
    if at := _after_a_preamble(grid, rows):
        return at
    filled = [filled_cells(row) for row in rows]
    lower = filled[len(rows) // 2 :]
    usual = {
        at for at, n in Counter(at for row in lower for at in row).items() if 2 * n > len(lower)
    }
    least = min(2, max(map(len, lower)))

    def spans(at: int) -> bool:
        covered = filled[at] | {min(usual, default=0)}
        return usual <= covered and len(covered) >= least and not _is_detail(rows[at])

    full = next(filter(spans, range(len(rows))), 0)
    evident = _names_numbers(rows[full], rows[full + 1 :])

    def is_title(at: int) -> bool:
        set_apart = grid.lines[full] - grid.lines[at] > full - at
        count, width = len(filled[at]), len(filled[full])
        if evident and (2 * count <= width or len(rows[at]) < len(rows[full]) or set_apart):
            return True
        return _is_detail(rows[at]) or count <= (2 if set_apart else int(width > 2))

    at = next((at for at in range(full) if not is_title(at)), full)
    _check_not_data(rows[at], rows[at + 1 :], int(grid.lines[at]))
    if len(filled[at]) <= 2 and _starts_a_block(grid, at + 1) and not evident:
        raise FileError(
            f"Line {grid.lines[at]} stands apart, so it may be a title or the header. If it is a "
            f"title, pass header={grid.lines[at + 1]}. Otherwise pass header={grid.lines[at]}."
        )
    return at


def _after_a_preamble(grid: Grid, rows: list[list[str]]) -> int:
    """A sure header below comments, or below titles that are as wide as a narrow table."""
    for at in range(1, len(rows)):
        is_comment = rows[at - 1][0].startswith("#")
        if not is_comment and len(filled_cells(rows[at - 1])) > 2:
            break
        if not is_comment and at > 1 and any(map(is_amount, rows[at - 1])):
            break
        ends_comments = is_comment and not rows[at][0].startswith("#")
        if ends_comments or _starts_a_block(grid, at):
            cells = _values_under(rows[at], rows[at + 1 :])
            over_numbers = [cell for cell, values in cells if _most(list(map(is_amount, values)))]
            if over_numbers and not any(map(looks_numeric, over_numbers)):
                return at
    return 0


def _starts_a_block(grid: Grid, at: int) -> bool:
    """Whether a row has a blank line above it and none below."""
    return at + 1 < len(grid) and grid.follows_a_blank(at) and not grid.follows_a_blank(at + 1)


def _is_detail(row: list[str]) -> bool:
    """Whether a row is like 'Exported by:, Ann'."""
    return len(filled_cells(row)) == 2 and row[0].endswith(":") and not row[1].endswith(":")


def filled_cells(row: list[str]) -> set[int]:
    return {at for at, cell in enumerate(row) if cell}


def _values_under(header: list[str], rows: list[list[str]]) -> list[tuple[str, list[str]]]:
    """Each cell of a row, with the values below it."""
    rows = [row for row in rows if row != header]
    columns = [[row[at] for row in rows if at < len(row)] for at in range(len(header))]
    return [
        (cell, [value for value in column if value.lower() not in NUMBER_GAPS])
        for cell, column in zip(header, columns, strict=True)
    ]


def _most(tests: Sequence[object]) -> bool:
    return 2 * sum(map(bool, tests)) > len(tests)


def _names_numbers(header: list[str], rows: list[list[str]]) -> bool:
    """Whether a row has a word above a column of numbers, as only a header would."""
    return any(
        not looks_numeric(cell) and _most([is_amount(value) for value in values])
        for cell, values in _values_under(header, rows)
    )


def _check_not_data(header: list[str], rows: list[list[str]], line: int) -> None:
    """Taking the first row of data for the header would lose that row."""
    columns = [(cell, values) for cell, values in _values_under(header, rows) if cell and values]
    years = [int(cell) for cell in header if _is_year(cell)]
    run_of_years = len(years) > 1 and set(np.diff(years)) in ({1}, {-1})

    def is_like_its_column(cell: str, values: list[str]) -> bool:
        if _is_year(cell):
            return not run_of_years and _most([re.fullmatch(r"[12]\d{3}", v) for v in values])
        if looks_numeric(cell):
            return _most([is_amount(value) for value in values])
        return _shape(cell) == _shape(values[0]) and not any(map(str.isalpha, cell))  # a date

    alike = [cell for cell, values in columns if is_like_its_column(cell, values)]
    if _names_numbers(header, rows):
        alike = list(filter(is_amount, alike))
    elif 2 * len(recurring := [cell for cell, values in columns if cell in values]) >= len(columns):
        alike += recurring
    if alike:
        example = [
            f"x{at + 1}" for at in range(len(filled_cells(header).union(*map(filled_cells, rows))))
        ]
        raise FileError(
            f"The header seems to be missing: line {line} holds {quoted(alike[0])}, which looks "
            f"like data. Name the columns yourself, as in names={example}. "
            f"If that line does hold the names, pass header={line}."
        )


def _is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(1[89]|2[01])\d\d", cell))


def _shape(cell: str) -> str:
    return re.sub(r"\d+", "0", cell)
