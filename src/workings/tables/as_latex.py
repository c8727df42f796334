"""Write a table's finished cells as LaTeX that pdflatex compiles."""

import re
from collections.abc import Callable
from functools import cache

from workings.tables.files import require
from workings.tables.layout import Cell, Layout, Row

ROWS_ON_A_PAGE = 40  # a longer table has to break across pages

# What pylatexenc leaves as it is, or changes into other signs.
OWN_RULES = {
    r"\|": r"\\textbar{}",
    r"<": r"\\textless{}",
    r">": r"\\textgreater{}",
    r'"': r"\\texttt{\\char34}",
    r"`": r"\\textasciigrave{}",
    r"([\[*])": r"{\1}",  # which would belong to the line break before them
    r"([-,'])(?=\1)": r"\1{}",  # two of which would join into a dash or a quotation mark
    r"([A-Za-z])\u0304": r"\\={\1}",
    r"([A-Za-z])\u0302": r"\\^{\1}",
    r"√": r"\\ensuremath{\\surd}",
    r"⁻": r"\\textsuperscript{$-$}",
    r"ᵀ": r"\\textsuperscript{T}",
    r"[\x00-\x1f\x7f]": " ",
}


def as_latex(layout: Layout) -> str:
    """A `tabular`, or for many rows a `longtable`, and its note. Marked cells are bold."""
    columns = "".join(map(_alignment, layout.head[0].cells))
    head = [r"\hline", *map(_row, layout.head), r"\hline"]
    rows = [*map(_row, layout.body), r"\hline"]
    if layout.foot:
        rows += [*map(_row, layout.foot), r"\hline"]
    if len(layout.body) <= ROWS_ON_A_PAGE:
        lines = [rf"\begin{{tabular}}{{{columns}}}", *head, *rows, r"\end{tabular}"]
    else:
        begin = rf"\begin{{longtable}}{{{columns}}} % needs \usepackage{{longtable}}"
        lines = [begin, *head, r"\endhead", *rows, r"\end{longtable}"]
    if layout.note:
        lines += ["", rf"\smallskip\noindent {latex_paragraph(layout.note)}"]
    return "\n".join(lines) + "\n"


def latex_paragraph(text: str) -> str:
    """Escape text, so that all of it prints and none of it is a command."""
    return r"\newline ".join(map(_encoder(), text.strip().splitlines()))


def latex_cell(cell: Cell) -> str:
    """One cell, with a true minus sign, and its lines one under another."""
    lines = [_encoder()(line) for line in cell.text.splitlines()]
    if "number" in cell.style:
        lines = [re.sub(r"^-(?=\d)", "$-$", line) for line in lines]
    text = r" \\ ".join(lines)
    if len(lines) > 1:
        text = rf"\begin{{tabular}}[t]{{@{{}}{_alignment(cell)}@{{}}}}{text}\end{{tabular}}"
    return rf"\textbf{{{text}}}" if "marked" in cell.style else text


def _row(row: Row) -> str:
    return " & ".join(map(latex_cell, row.cells)) + r" \\"


def _alignment(cell: Cell) -> str:
    return "r" if "number" in cell.style else "l"


@cache
def _encoder() -> Callable[[str], str]:
    require("pylatexenc", "pylatexenc", "LaTeX")
    from pylatexenc import latexencode

    rules = [(re.compile(pattern), latex) for pattern, latex in OWN_RULES.items()]
    own = latexencode.UnicodeToLatexConversionRule(latexencode.RULE_REGEX, rules)
    encoder = latexencode.UnicodeToLatexEncoder(
        conversion_rules=[own, "defaults"], unknown_char_warning=False
    )
    return encoder.unicode_to_latex
