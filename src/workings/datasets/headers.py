"""Finding the row that names the columns, and the rows that hold the data."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from workings.core.formatting import counted
from workings.datasets.grid import FileError, Grid, offer, quoted, tidy
from workings.datasets.number_formats import NUMBER_GAPS, is_amount, looks_numeric

SAMPLE_ROWS = 100
ROW_LABELS = "row"  # pandas and R leave the first column, which labels the rows, without a name


def split_header(
    grid: Grid, header: int | None, names: Sequence[str] | None
) -> tuple[dict[str, int], Grid]:
    """Each column's name and position, and the rows of data."""
    if header is None and names is not None:
        _check_lengths(grid, int(np.bincount(grid.lengths).argmax()), "most lines have")
        return _given_names(names, [], grid), grid
    at = _find_header(grid) if header is None else _row_on_line(grid, header)
    titles, line, body = grid.row(at), int(grid.lines[at]), grid.take(slice(at + 1, None))
    if not len(body):
        raise FileError(
            f"There is a header on line {line}, but no row of data below it. "
            "Check that the whole table was saved."
        )
    named = max(_filled(titles), default=0) + 1
    # Every row may end in one more separator than the header does, or in one fewer.
    alike = body.lengths[0] >= named and len(titles) not in body.lengths
    if alike and names is None and any(body.row(0)[len(titles) :]):
        alike = False
    width = int(body.lengths[0]) if alike else len(titles)
    _check_lengths(body, width, f"line {body.lines[0] if alike else line} has")
    if names is not None:
        return _given_names(names, titles, body), body
    return _own_names(titles, line, body), body


def _row_on_line(grid: Grid, line: int) -> int:
    if line not in grid.lines:
        raise FileError(
            f"Line {line} is empty, skipped or past the end, so it cannot be the header. "
            "Give header the number of the line with the column names, counting from 1."
        )
    return int(np.searchsorted(grid.lines, line))


def _find_header(grid: Grid) -> int:
    """The first row that spans the table, provided that all above it are titles."""
    rows = [grid.row(at) for at in range(min(len(grid), SAMPLE_ROWS))]
    filled = [_filled(row) for row in rows]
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
    return at


def _is_detail(row: list[str]) -> bool:
    """Whether a row is like 'Exported by:, Ann'."""
    return len(_filled(row)) == 2 and row[0].endswith(":") and not row[1].endswith(":")


def _filled(row: list[str]) -> set[int]:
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
        alike = list(filter(is_amount, alike)) if len(alike) * 2 >= len(columns) else []
    elif 2 * len(recurring := [cell for cell, values in columns if cell in values]) >= len(columns):
        alike += recurring
    if alike:
        example = [f"x{at + 1}" for at in range(len(_filled(header).union(*map(_filled, rows))))]
        raise FileError(
            f"The header seems to be missing: line {line} holds {quoted(alike[0])}, which looks "
            f"like data. Name the columns yourself, as in names={example}. "
            f"If that line does hold the names, pass header={line}."
        )


def _is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(1[89]|2[01])\d\d", cell))


def _shape(cell: str) -> str:
    return re.sub(r"\d+", "0", cell)


def _check_lengths(body: Grid, width: int, whose: str) -> None:
    ragged = np.flatnonzero(body.lengths != width)
    if len(ragged):
        at = int(ragged[0])
        raise FileError(
            f"Line {body.lines[at]} has {counted(int(body.lengths[at]), 'cell')}, but {whose} "
            f"{width}. It starts with {quoted(body.row(at)[0])}. In the file, give every row one "
            "cell for each column, with quotes around a cell that holds the separator."
            + offer("skip_lines", body.lines[ragged].tolist(), "leave such lines out")
            * (len(ragged) < len(body))
        )


def _in_use(titles: list[str], body: Grid) -> list[int]:
    """The positions of the columns that have a name or a value."""
    named = _filled(titles)
    return [at for at in range(body.width) if at in named or any(map(tidy, body.column(at)))]


def _given_names(names: Sequence[str], titles: list[str], body: Grid) -> dict[str, int]:
    used = _in_use(titles, body)
    if not len(names) == len(set(names)) == len(used):
        raise FileError(
            f"The table has {counted(len(used), 'column')}, but names holds "
            f"{counted(len(set(names)), 'different name')}. Give each column its own name."
        )
    return dict(zip(names, used, strict=True))


def _own_names(titles: list[str], line: int, body: Grid) -> dict[str, int]:
    used = _in_use(titles, body)
    names = [" ".join(titles[at].split("\n")) if at < len(titles) else "" for at in used]
    if names[0] == "" and ROW_LABELS not in names:
        names[0] = ROW_LABELS
    counts = Counter(names)
    faulty = [at for at, name in enumerate(names) if not name or counts[name] > 1]
    if faulty:
        name = names[faulty[0]]
        fault = f"repeats the name {name!r}" if name else f"has no name for column {faulty[0] + 1}"
        for at in faulty:
            names[at] = f"{names[at] or 'column'} {at + 1}"
        raise FileError(
            f"The header on line {line} {fault}. Give each column its own name, in the file or "
            f"with header={line}, names={names}. If the names are on another line, give header "
            "that line's number."
        )
    return dict(zip(names, used, strict=True))
