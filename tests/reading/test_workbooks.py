"""What only a workbook has: typed cells, formats, merged cells and several sheets."""

import datetime
import io
import zipfile

import openpyxl
import pytest


def cell(shown, attributes='office:value-type="string"'):
    return f"<table:table-cell {attributes}><text:p>{shown}</text:p></table:table-cell>"


def number(shown):
    return cell(shown, f'office:value="{float(shown)}" office:value-type="float"')


def ods(*rows):
    """The bytes of an OpenDocument spreadsheet with the columns k and v."""
    rows = [cell("k") + cell("v"), *rows]
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Data">{table}</table:table>')
    return file.getvalue()


def test_cells_that_only_a_workbook_has(read):
    rows = [
        ["day", "moment", "time", "paid", "exact", "typed", "mixed", 2024],
        [datetime.date(2024, 1, 31), datetime.datetime(2024, 1, 31, 9, 5), datetime.time(9, 5)]
        + [True, 5.914, "2,5", "01", 7],
        [None, None, None, False, "#N/A", 1.234, 12, 8],
    ]
    assert read(rows) == {
        "day": ["2024-01-31", None],
        "moment": ["2024-01-31 09:05:00", None],
        "time": ["09:05:00", None],
        "paid": ["TRUE", "FALSE"],
        "exact": [5.914, None],
        "typed": [2.5, 1.234],
        "mixed": ["01", "12"],
        "2024": [7, 8],
    }


def test_the_only_filled_sheet_and_its_merged_cells(read):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Data")
    for row in [[], [None, "group", "n"], [None, "a", 1], [None, None, 5], [None, "b", 2]]:
        sheet.append(row)
    sheet.merge_cells("B3:B4")
    assert read(book) == {"group": ["a", "a", "b"], "n": [1, 5, 2]}


def test_a_sheet_of_notes_is_passed_over_unless_it_is_asked_for(read):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"] = "Exported by Ann", "Draft"
    book.create_sheet("Data").append(["k", "v"])
    book["Data"].append(["a", 1])
    assert read(book) == {"k": ["a"], "v": [1]}
    assert read(book, sheet="Sheet") == {"Exported by Ann": ["Draft"]}


def test_zeros_that_only_a_format_shows_are_kept(read):
    book = openpyxl.Workbook()
    for row in [["zip", "price"], [1234, 7], [75001, 2.5]]:
        book.active.append(row)
    for zip_code, price in book.active["A2:B3"]:
        zip_code.number_format, price.number_format = "00000", "00.00"
    assert read(book) == {"zip": ["01234", "75001"], "price": [7, 2.5]}
    assert read(book, numbers="zip")["zip"] == [1234, 75001]


def test_an_ods_file(read):
    content = ods(cell("01") + number("5.914"), cell("02") + number("0"))
    assert read(content) == {"k": ["01", "02"], "v": [5.914, 0]}


@pytest.mark.parametrize(
    "lost",
    [
        cell("a", 'table:number-rows-spanned="2"'),
        cell("#DIV/0!", 'calcext:value-type="error"'),
        number("01234"),
    ],
)
def test_what_an_ods_file_would_lose_is_refused(read, lost):
    with pytest.raises(ValueError, match="merged rows, error cells or leading zeros.*xlsx"):
        read(ods(lost + number("1")))
