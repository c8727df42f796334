"""Ways to save a small file and read it back."""

import openpyxl
import pytest

from workings import is_missing, read_table


@pytest.fixture
def read(tmp_path):
    """Save text or bytes as a CSV file, or a list of rows as a workbook, and read it as lists."""

    def read(content, **options):
        path = tmp_path / ("mine.csv" if isinstance(content, str | bytes) else "mine.xlsx")
        if isinstance(content, list):
            rows, content = content, openpyxl.Workbook()
            for row in rows:
                content.active.append(row)
        if isinstance(content, openpyxl.Workbook):
            content.save(path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return {
            name: [None if gap else v for v, gap in zip(c.tolist(), is_missing(c), strict=True)]
            for name, c in read_table(path, **options).items()
        }

    return read
