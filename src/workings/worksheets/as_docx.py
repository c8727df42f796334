"""A handout as a Word file. Its looks are in named styles, so that one change restyles them all."""

import io
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from workings.tables.layout import Cell, Layout
from workings.worksheets.handout import (
    MARGIN,
    PAPERS,
    ROOM_TO_WORK,
    ROW_TO_WRITE_IN,
    SHADE,
    Handout,
    Task,
)
from workings.worksheets.widths import POINTS, fitted

LINE = "__________________________"
FONT = "Times New Roman"  # every system has it, or one with the same widths

# Each style's size, and its space before and after, in points.
STYLES = {
    "Normal": (POINTS, 0, 4),
    "Heading 1": (16, 0, 4),
    "Heading 2": (12, 10, 0),
    "Source": (8, 0, 3),
    "Question": (POINTS, 0, 8),
    "Cell": (POINTS, 1, 1),
    "Result": (POINTS, 4, 0),
    "To fill in": (POINTS, 0, 0),
    "Room to work": (1, 0, Mm(ROOM_TO_WORK).pt),
}


def as_docx(handout: Handout) -> bytes:
    """Each version starts on a new page, and no problem is parted from its table."""
    document = _empty_document(handout)
    for at, version in enumerate(handout.versions):
        heading = document.add_heading(version.heading, level=1)
        heading.paragraph_format.page_break_before = at > 0
        if not handout.is_key:
            document.add_paragraph(f"Name: {LINE}{LINE}", "To fill in")
        for task in version.tasks:
            _add_task(document, task, handout)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def _empty_document(handout: Handout) -> Any:
    document: Any = docx.Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = handout.title, "", ""
    page = document.sections[0]
    page.page_width, page.page_height = map(Mm, PAPERS[handout.paper])
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(MARGIN)
    for name, (size, before, after) in STYLES.items():
        if name not in document.styles:
            added = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
            added.base_style = document.styles["Normal"]
        font, spacing = document.styles[name].font, document.styles[name].paragraph_format
        font.name, font.size, font.color.rgb = FONT, Pt(size), RGBColor(0, 0, 0)
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1
        spacing.keep_together, spacing.keep_with_next = True, name != "Normal"
    document.styles["To fill in"].paragraph_format.line_spacing = Mm(9)
    return document


def _add_task(document: Any, task: Task, handout: Handout) -> None:
    document.add_heading(task.heading, level=2)
    document.add_paragraph(task.source, "Source")
    document.add_paragraph(task.question, "Question")
    _add_table(document, task.table, handout.paper)
    if handout.is_key:
        lines = [task.table.note, *(f"{name}: {line}" for name, line in task.results.items())]
        last = document.add_paragraph("\n".join(filter(None, lines)), "Result")
    else:
        lines = [f"{name}: {LINE}".replace(" ", "\N{NO-BREAK SPACE}") for name in task.results]
        if lines:
            document.add_paragraph("     ".join(lines), "To fill in")
        last = document.add_paragraph(style="Room to work")
    last.paragraph_format.keep_with_next = False


def _add_table(document: Any, layout: Layout, paper: str) -> None:
    widths, points = fitted(layout, paper)
    table = document.add_table(0, len(widths), "Table Grid")
    table.autofit = False
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Mm(width)
    rows = layout.head + layout.body + layout.foot
    for row in rows:
        added = table.add_row()
        if any("answer" in cell.style and not cell.text for cell in row.cells):
            added.height = Mm(ROW_TO_WRITE_IN)
        for place, cell in zip(added.cells, row.cells, strict=True):
            _fill(place, cell, points)
    elements = document.element.body.tbl_lst[-1].iter_tcs()
    for element, cell in zip(elements, (cell for row in rows for cell in row.cells), strict=True):
        _style(element, cell)


def _fill(place: Any, cell: Cell, points: float) -> None:
    paragraph = place.paragraphs[0]
    paragraph.paragraph_format.keep_with_next = True  # in a table, LibreOffice ignores the style's
    if "number" in cell.style:
        paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    run = paragraph.add_run(cell.text)
    if "marked" in cell.style:
        run.bold = True
    if points != POINTS:
        run.font.size = Pt(points)


def _style(element: Any, cell: Cell) -> None:
    """Work on a cell's XML, since python-docx has no shading, and is slow to find a style."""
    element.p_lst[0].style = "Cell"
    properties = element.get_or_add_tcPr()
    if "answer" not in cell.style:
        properties.append(OxmlElement("w:shd", {qn("w:val"): "clear", qn("w:fill"): SHADE}))
    properties.vAlign_val = WD_CELL_VERTICAL_ALIGNMENT.CENTER
