"""From the bytes of a workbook to rows of cells."""

import io
import re
import zipfile
from typing import Any

from workings.reading.grid import Cell, FileError, Grid
from workings.tables.formatting import listing

MOST_UNPACKED_BYTES = 500_000_000
MOST_CELLS = 50_000_000
UNREADABLE = (
    "This file is no Excel workbook, or it is damaged, has a password, or has a stray cell very "
    "far from the table. Copy the table into a new sheet and save that as xlsx or CSV."
)
# A formula with no result stored after it. Programs that cannot calculate write these.
UNCALCULATED = re.compile(rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^<]*</f>(<v ?/>|<v></v>)?</c>')


def is_workbook(content: bytes) -> bool:
    """Whether a file starts as new and old Excel files do, whatever its name."""
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(content: bytes, sheet: str | None) -> Grid:
    """The cells of the named sheet, or of the only sheet that has any."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if content.startswith(b"PK"):
            _check_parts(zipfile.ZipFile(io.BytesIO(content)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        if sheet is not None and sheet not in book.sheet_names:
            raise FileError(
                f"There is no sheet named {sheet!r}. Choose from {listing(book.sheet_names)}."
            )
        names = book.sheet_names if sheet is None else [sheet]
        grids = {
            name: _cells_of(book.get_sheet_by_name(name, load_merged_cells=True)) for name in names
        }
    except (CalamineError, zipfile.BadZipFile, RuntimeError):
        raise FileError(UNREADABLE) from None
    filled = [name for name in grids if len(grids[name])]
    if len(filled) > 1:
        largest = max(filled, key=lambda name: len(grids[name].cells))
        raise FileError(
            f"The sheets {listing(filled)} all hold something. Choose one, as in sheet={largest!r}."
        )
    return grids[filled[0]] if filled else Grid.of([], [], [])


def _check_parts(archive: zipfile.ZipFile) -> None:
    size = sum(part.file_size for part in archive.infolist())
    if size > MOST_UNPACKED_BYTES:
        raise FileError(
            f"This workbook unpacks to {size / 1e6:,.0f} MB, and the limit is "
            f"{MOST_UNPACKED_BYTES / 1e6:,.0f} MB. Save the table as CSV, which is smaller."
        )
    for name in archive.namelist():
        xml = archive.read(name) if name.startswith("xl/worksheets/") else b""
        if b"</f>" in xml and (formula := UNCALCULATED.search(xml)):
            raise FileError(
                f"The formula in cell {formula[1].decode()} was saved without its result. "
                "Open the workbook in a spreadsheet program and save it again."
            )


def _cells_of(sheet: Any) -> Grid:
    if sheet.height * sheet.width > MOST_CELLS:
        raise FileError(
            f"Sheet {sheet.name!r} spans {sheet.height:,} rows and {sheet.width:,} columns, and "
            f"the limit is {MOST_CELLS:,} cells. Delete any stray cell far from the table."
        )
    rows = sheet.to_python(preserve_errors=True)
    top, left = sheet.start or (0, 0)
    for (first, column), (last, last_column) in sheet.merged_cell_ranges:
        if column == last_column and first >= top and 0 <= column - left < sheet.width:
            for row in rows[first - top + 1 : last - top + 1]:  # one value shown beside many rows
                row[column - left] = rows[first - top][column - left]
    cells: list[Cell] = []
    lines = []
    for line, row in enumerate(rows, start=top + 1):
        if any(not isinstance(cell, str) or cell.strip() for cell in row):
            cells += [cell if type(cell) in (str, float) else _as_cell(cell) for cell in row]
            lines.append(line)
    return Grid.of(cells, [sheet.width] * len(lines), lines)


def _as_cell(value: Any) -> Cell:
    """True and false, dates, times and errors become the text that a CSV file would hold."""
    if isinstance(value, bool):
        return str(value).upper()
    return float(value) if isinstance(value, int) else str(getattr(value, "value", value))
