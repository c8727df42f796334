"""Write a table's finished cells as Markdown."""

import re

from workings.tables.layout import Cell, Layout

# Some dialects take no backslash before the first four, but all of them read entities.
ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", "~": "&#126;", "^": "&#94;"}
    | {sign: f"\\{sign}" for sign in "\\`*_[]{}|$#"}
)
BLOCK_START = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[-+>]))")


def as_markdown(layout: Layout) -> str:
    """A pipe table, and its note. Marked cells and the footer's labels are bold."""
    rows = [[_cell(cell) for cell in row.cells] for row in layout.head + layout.body]
    for row in layout.foot:
        label, *cells = row.cells
        rows.append([_bold(markdown_text(label.text)), *map(_cell, cells)])
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    at_right = ["number" in cell.style for cell in layout.head[0].cells]

    def line(texts: list[str]) -> str:
        cells = zip(texts, widths, at_right, strict=True)
        padded = [text.rjust(width) if right else text.ljust(width) for text, width, right in cells]
        return f"| {' | '.join(padded)} |"

    rule = [
        ":".rjust(width, "-") if right else ":".ljust(width, "-")
        for width, right in zip(widths, at_right, strict=True)
    ]
    table = "\n".join(map(line, [rows[0], rule, *rows[1:]]))
    return f"{table}\n\n{markdown_paragraph(layout.note)}".rstrip() + "\n"


def markdown_text(text: str) -> str:
    """Escape text within a line, so that none of it is read as Markdown, HTML or math."""
    return "<br>".join(text.strip().translate(ESCAPES).splitlines())


def markdown_paragraph(text: str) -> str:
    """Escape text that starts a line, where it could also become a list or a quotation."""
    return BLOCK_START.sub(r"\1\\", markdown_text(text), count=1)


def _cell(cell: Cell) -> str:
    text = markdown_text(cell.text)
    return _bold(text) if "marked" in cell.style else text


def _bold(text: str) -> str:
    return f"**{text}**" if text else ""
