"""Write computed values into prose and math."""

import re

from bookbuild.pages.parsing import FIELD, INLINE, latex_of

NEGATIVE_ZERO = re.compile(r"^-(?=0(\.0+)?%?$)")


def value_of(field: str, values: dict[str, str]) -> str:
    """A field's text. One that failed, and so stops the build, has question marks."""
    return NEGATIVE_ZERO.sub("", values.get(field, "??"))


def as_text(field: str, values: dict[str, str]) -> str:
    return re.sub(r"(?<![\w.-])-(?=\d)", "−", value_of(field, values))


def as_markdown(field: str, values: dict[str, str]) -> str:
    """A value stays text, whatever characters it holds."""
    marks = r"""[\\`*_\[\]<>&|${}#"\n]"""
    return re.sub(marks, lambda found: f"&#{ord(found[0])};", as_text(field, values))


def filled_latex(mark: re.Match[str], values: dict[str, str]) -> str:
    def as_latex(field: re.Match[str]) -> str:
        text = re.sub(r"[%$#&_]", r"\\\g<0>", value_of(field[0], values))
        return re.sub(r"(?<=\d),(?=\d)", "{,}", text)

    return FIELD.sub(as_latex, latex_of(mark))


def plain_mark(mark: re.Match[str], values: dict[str, str], markdown: bool = False) -> str:
    """A mark as text or as ordinary Markdown, with its math left as LaTeX."""
    if mark["field"]:
        return (as_markdown if markdown else as_text)(mark[0], values)
    if mark["math"]:
        return f"${filled_latex(mark, values)}${mark['stop']}"
    if mark["display"]:
        return f"$${' '.join(filled_latex(mark, values).split())}$$"
    if mark["term"]:
        return f"**{mark['term']}**"
    return mark[0]


def plain_text(text: str, values: dict[str, str], markdown: bool = False) -> str:
    return INLINE.sub(lambda mark: plain_mark(mark, values, markdown), text)
