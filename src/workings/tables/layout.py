"""Lay out a table's finished cells as aligned text or as HTML."""

from dataclasses import dataclass, field
from html import escape


@dataclass
class Cell:
    """What one cell says. Its style is some of: number, text, missing, marked, label."""

    text: str
    style: str = "text"


@dataclass
class Row:
    """One line of cells. Its style is empty, or one of: kinds, best, gap."""

    cells: list[Cell]
    style: str = ""


@dataclass
class Layout:
    """A table that is ready to print."""

    head: list[Row]
    body: list[Row]
    foot: list[Row] = field(default_factory=list)
    note: str = ""

    def as_text(self) -> str:
        """Columns padded to one width, with a star on marked cells and an arrow on best rows."""
        rows = self.head + self.body + self.foot
        columns = [_padded(cells) for cells in zip(*(row.cells for row in rows), strict=True)]
        lines = [
            "  ".join(column[at] for column in columns)
            + ("  <- best" if row.style == "best" else "")
            for at, row in enumerate(rows)
        ]
        rule = "  ".join("-" * len(column[0]) for column in columns)
        if self.foot:
            lines.insert(-len(self.foot), rule)
        lines.insert(len(self.head), rule)
        return "\n".join(line.rstrip() for line in [*lines, self.note]).rstrip()

    def as_html(self) -> str:
        """A real HTML table in which every cell is escaped, so that text stays text."""
        parts = {"thead": self.head, "tbody": self.body, "tfoot": self.foot}
        sections = "".join(
            f"<{tag}>{''.join(_html_row(row, tag == 'thead') for row in rows)}</{tag}>"
            for tag, rows in parts.items()
            if rows
        )
        note = f'<p class="table-note">{_html_text(self.note)}</p>' if self.note else ""
        return f'<table class="workings">{sections}</table>{note}'


def _padded(cells: tuple[Cell, ...]) -> list[str]:
    texts = [f"*{cell.text}" if "marked" in cell.style else cell.text for cell in cells]
    texts = [text.replace("\n", " ") for text in texts]
    width = max(map(len, texts))
    return [
        text.rjust(width) if "number" in cell.style else text.ljust(width)
        for text, cell in zip(texts, cells, strict=True)
    ]


def _html_row(row: Row, in_head: bool) -> str:
    cells = ""
    for cell in row.cells:
        tag, scope = "td", ""
        if cell.text and in_head and row.style != "kinds":
            tag, scope = "th", ' scope="col"'
        elif cell.text and "label" in cell.style:
            tag, scope = "th", ' scope="row"'
        cells += f'<{tag}{scope} class="{cell.style}">{_html_text(cell.text)}</{tag}>'
    return f'<tr class="{row.style}">{cells}</tr>' if row.style else f"<tr>{cells}</tr>"


def _html_text(text: str) -> str:
    """Escape text. Notebooks read two dollar signs in one element as math, so each gets its own."""
    return escape(text).replace("$", "<span>$</span>")
