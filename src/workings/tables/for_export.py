"""A table's layout, changed for formats that have one header and cannot style a row."""

from dataclasses import replace

from workings.tables.layout import Cell, Layout, Row


def for_export(layout: Layout) -> Layout:
    """Drop the lines under the header, and point at the best rows from a column of their own."""
    has_best = any(row.style == "best" for row in layout.body)

    def widened(rows: list[Row]) -> list[Row]:
        return [
            Row([*row.cells, Cell("← best" if row.style == "best" else "")]) if has_best else row
            for row in rows
        ]

    head, body, foot = map(widened, [layout.head[:1], layout.body, layout.foot])
    return replace(layout, head=head, body=body, foot=foot)
