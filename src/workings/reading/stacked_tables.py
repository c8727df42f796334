"""Noticing a second table below the first. Among numbers its header stands out, but not in text."""

from collections.abc import Collection

import numpy as np

from workings.reading.grid import FileError, Grid, quoted
from workings.tables.arrays import Column
from workings.tables.columns import is_text

MOST_BLOCKS = 10  # with more, empty lines are a way of spacing the rows


def check_one_table(body: Grid, columns: dict[str, Column], keep_lines: Collection[int]) -> None:
    """Refuse a row below an empty line that seems to name the columns of another table."""
    starts = np.flatnonzero(np.diff(body.lines[:-1]) > 1) + 1
    if len(starts) > MOST_BLOCKS or not all(map(is_text, columns.values())):
        return
    names = {name.casefold() for name in columns}
    for at in starts.tolist():
        line = int(body.lines[at])
        filled = {name: column for name, column in columns.items() if column[at]}
        if line in keep_lines or any((c == c[at]).sum() > 1 for c in filled.values()):
            continue
        if any(c[at].casefold() in names or _turns(name, c, at) for name, c in filled.items()):
            raise FileError(
                f"Line {line}, which starts with {quoted(next(filter(None, body.row(at))))}, looks "
                "like the header of a second table. Save each table in a file of its own. To read "
                f"the first, pass skip_lines=range({line}, {body.lines[-1] + 1}). "
                f"If it is data, pass keep_lines={[line]}."
            )


def _turns(name: str, column: Column, at: int) -> bool:
    """Whether a cell is written like its column's name and unlike the values, or parts two sets."""
    above, below = list(filter(None, column[:at])), list(filter(None, column[at + 1 :]))
    if len(above) < 2 or not below or set(above) & set(below):
        return False
    if any(2 * len(set(values)) <= len(values) for values in (above, below)):
        return True
    return _look(name) == _look(column[at]) not in set(map(_look, above))


def _look(text: str) -> tuple[bool, ...]:
    return text.islower(), text.isupper(), any(map(str.isdigit, text)), "@" in text
