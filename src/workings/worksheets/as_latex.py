"""A handout as a whole LaTeX document for pdflatex."""

from workings.tables.as_latex import latex_cell, latex_paragraph
from workings.tables.layout import Cell, Layout, Row
from workings.worksheets.handout import MARGIN, ROOM_TO_WORK, ROW_TO_WRITE_IN, SHADE, Handout, Task
from workings.worksheets.widths import PADDING, POINTS, fitted

PREAMBLE = rf"""\usepackage[T1]{{fontenc}}
\usepackage{{lmodern,array,colortbl}}
\usepackage[margin={MARGIN}mm]{{geometry}}
\pagestyle{{empty}}
\setlength{{\parindent}}{{0pt}}
\setlength{{\parskip}}{{4mm}}
\setlength{{\arrayrulewidth}}{{0.8pt}}
\definecolor{{shade}}{{gray}}{{{int(SHADE[:2], 16) / 255:.2f}}}
\newcolumntype{{L}}[1]{{>{{\raggedright\arraybackslash}}m{{#1}}}}
\newcolumntype{{R}}[1]{{>{{\raggedleft\arraybackslash}}m{{#1}}}}
\newcommand{{\given}}{{\cellcolor{{shade}}}}
\newcommand{{\blank}}{{\rule[-2mm]{{0pt}}{{{ROW_TO_WRITE_IN}mm}}}}
\newcommand{{\writeon}}[1]{{\rule{{0pt}}{{7mm}}\rule{{#1}}{{0.4pt}}}}
\newenvironment{{task}}
  {{\begin{{minipage}}{{\linewidth}}\raggedright\setlength{{\parskip}}{{1.5mm}}}}
  {{\end{{minipage}}\par}}"""
THICK_RULE = r"\noalign{\hrule height 1.6pt}"


def as_latex(handout: Handout) -> bytes:
    """A document that needs only packages of LaTeX's own base, and the Latin Modern fonts."""
    lines = [rf"\documentclass[{handout.paper}paper]{{article}}", PREAMBLE, r"\begin{document}"]
    for version in handout.versions:
        lines += ["", rf"{{\Large\bfseries {latex_paragraph(version.heading)}\par}}"]
        if not handout.is_key:
            lines.append(r"Name: \writeon{100mm}\par")
        for task in version.tasks:
            lines += _task(task, handout)
        lines.append(r"\clearpage")
    return "\n".join([*lines, r"\end{document}", ""]).encode()


def _task(task: Task, handout: Handout) -> list[str]:
    lines = [
        r"\begin{task}",
        rf"{{\large\bfseries {latex_paragraph(task.heading)}}}\newline",
        rf"{{\footnotesize {latex_paragraph(task.source)}}}\par",
        rf"{latex_paragraph(task.question)}\par\smallskip",
        *_table(task.table, handout.paper),
        rf"{latex_paragraph(task.table.note)}\par",
    ]
    for name, line in task.results.items():
        label = latex_paragraph(name)
        to_fill = rf"\mbox{{{label}: \writeon{{50mm}}}}\hspace{{5mm}}"
        lines.append(rf"{label}: {latex_paragraph(line)}\par" if line else to_fill)
    if not handout.is_key:
        lines.append(rf"\par\vspace*{{{ROOM_TO_WORK}mm}}")
    return [*lines, r"\end{task}"]


def _table(table: Layout, paper: str) -> list[str]:
    widths, points = fitted(table, paper)
    padding = PADDING * points / POINTS
    columns = "|".join(
        f"{'R' if 'number' in cell.style else 'L'}{{{width - padding:.1f}mm}}"
        for cell, width in zip(table.head[0].cells, widths, strict=True)
    )
    lines = [
        rf"{{\fontsize{{{points - 0.5:.1f}}}{{{points * 1.2:.1f}}}\selectfont",
        rf"\setlength{{\tabcolsep}}{{{padding / 2:.2f}mm}}\setlength{{\extrarowheight}}{{2pt}}",
        rf"\begin{{tabular}}{{|{columns}|}}",
    ]
    for rows in filter(None, [table.head, table.body, table.foot]):
        lines += [THICK_RULE, "\\hline\n".join(map(_row, rows))]
    return [*lines, THICK_RULE, r"\end{tabular}}\par"]


def _row(row: Row) -> str:
    return " & ".join(map(_cell, row.cells)) + r" \\ "


def _cell(cell: Cell) -> str:
    if "answer" in cell.style:
        return latex_cell(cell) or r"\blank"
    return rf"\given {latex_cell(cell)}"
