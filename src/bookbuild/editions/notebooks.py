"""Make a Jupyter notebook of each chapter."""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from bookbuild.book import Book
from bookbuild.editions.notebook_setup import SHOW_TABLES, opening
from bookbuild.editions.plain_markdown import (
    PLACEHOLDER,
    caption_markdown,
    fence_markdown,
    output_markdown,
    plain_markdown,
)
from bookbuild.pages.parsing import Fence, Page
from bookbuild.pages.steps import import_line
from bookbuild.rendering.practice import draws_of

Cells = Iterator[NotebookNode]

# A note, a folded part or a tab: its opening line, and the indented lines under it.
BOX = re.compile(
    r'^(?:!!!|\?\?\?\+?|===)(?: (?P<kind>\w+))?(?: "(?P<title>.*)")? *\n(?P<body>(?:(?: .*)?\n)*)',
    re.MULTILINE,
)
FILL_IN = "# Write your answers in place of None. A key is (row, column), and rows count from 0."
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}


def notebook_path(page: Page, folder: Path, solved: bool = True) -> Path:
    return folder / f"{page.path.stem}{'' if solved else '-no-solutions'}.ipynb"


def write_notebooks(book: Book, folder: Path, title: str, url: str | None, wheel: str) -> None:
    """`url` is where the book is hosted, if that is known, and `wheel` is what pip is given."""
    chapters = [page for page in book.pages.values() if page.chapter]
    book.run(fence for page in chapters for fence in page.runs)
    for page in chapters:
        for solved in (True, False):
            notebook = Notebook(page, book, url).made(title, wheel, solved)
            nbformat.write(notebook, notebook_path(page, folder, solved))


class Notebook:
    """One chapter on its way to cells. Solutions wait in `solutions`, to come last."""

    def __init__(self, page: Page, book: Book, url: str | None) -> None:
        self.page, self.book, self.url = page, book, url
        self.exercises = iter(page.exercises)
        self.solutions: list[NotebookNode] = []

    def made(self, title: str, wheel: str, solved: bool) -> NotebookNode:
        heading, _, text = plain_markdown(self.page, self.book, self.url).lstrip().partition("\n")
        imported = {name for block in self.page.blocks for name in self.book.result(block).imports}
        start = opening(self.page.chapter, title, wheel, imported & set(self.book.preload))
        cells = [new_markdown_cell(f"{heading}\n\n{start}"), new_code_cell(SHOW_TABLES)]
        cells += self.cells(text)
        if solved and self.solutions:
            cells += [new_markdown_cell("## Solutions"), *self.solutions]
        for position, cell in enumerate(cells):
            cell.id = f"cell-{position}"  # in place of a random one, so that builds are identical
        return new_notebook(cells=cells, metadata=METADATA)

    def cells(self, text: str) -> Cells:
        done = 0
        for box in BOX.finditer(text):
            yield from self.flat_cells(text[done : box.start()])
            body = textwrap.dedent(box["body"]).lstrip("\n")
            yield from self.box_cells(box["kind"], box["title"], body)
            done = box.end()
        yield from self.flat_cells(text[done:])

    def box_cells(self, kind: str | None, title: str | None, body: str) -> Cells:
        """A notebook has no boxes, so a box's title becomes a heading or a line in bold."""
        if kind == "exercise":
            self.exercise = next(self.exercises)
            heading = f"### Exercise {self.exercise.number}" + (f". {title}" if title else "")
            yield from self.cells(f"{heading}\n\n{self.with_choices(body)}")
        elif kind == "solution":
            self.solutions += list(self.solution_cells(body))
        elif kind == "hint" and not PLACEHOLDER.search(body):
            hint = f"<details><summary>Hint</summary>\n\n{body.strip()}\n\n</details>"
            yield new_markdown_cell(hint)
        else:
            yield from self.cells(f"**{title or str(kind).title()}**\n\n{body}")

    def solution_cells(self, body: str) -> Cells:
        yield new_markdown_cell(f"### Solution {self.exercise.number}")
        if (build := self.exercise.fence_of("build")) and (step := build.step):
            parts = [step.given, step.solution, step.ending(self.book.practice)]
            yield new_code_cell("\n\n".join(parts).strip())
        yield from self.cells(body)

    def practice_cells(self, fence: Fence) -> Cells:
        """The problem, and its blanks to fill in. Its solution joins the others."""
        draw, label = draws_of(self.book.result(fence))[0], self.page.practice_label(fence)
        start = import_line(self.book.practice)
        problem = f'practice.problem("{draw["kind"]}", seed={draw["seed"]})'
        blanks = "".join(f"    {tuple(blank['key'])!r}: None,\n" for blank in draw["blanks"])
        yield new_markdown_cell(f"**{label}.** Another seed gives new numbers.")
        yield new_code_cell(f"{start}\n\nproblem = {problem}\nprint(problem)")
        yield new_code_cell(f"{FILL_IN}\nanswers = {{\n{blanks}}}\nprint(problem.check(answers))")
        self.solutions += [
            new_markdown_cell(f"### {label}"),
            new_code_cell(f"{start}\n\nprint({problem}.solution)"),
        ]

    def with_choices(self, body: str) -> str:
        """The choices that the page offers as buttons are listed under the question."""
        if (solution := self.exercise.block_with("choices")) is None:
            return body
        choices = "".join(f"- {choice}\n" for choice in solution.options["choices"].split("|"))
        return BOX.sub(lambda box: f"Choose from:\n\n{choices}\n{box[0]}", body, count=1)

    def flat_cells(self, text: str) -> Cells:
        """Cells for text that holds no box. Each section starts a new one."""
        for position, piece in enumerate(PLACEHOLDER.split(text)):
            if position % 2:
                yield from self.fence_cells(self.page.fences[int(piece)])
            else:
                sections = re.split(r"(?m)^(?=## )", textwrap.dedent(piece))
                yield from (new_markdown_cell(part.strip()) for part in sections if part.strip())

    def fence_cells(self, fence: Fence) -> Cells:
        if fence.step:
            yield new_code_cell(
                f"{fence.given}\n\n{fence.step.starter(self.book.practice)}".strip()
            )
        elif fence.language == "practice":
            yield from self.practice_cells(fence)
        elif fence.layout:
            yield from self.block_cells(fence)
        else:
            yield new_markdown_cell(fence_markdown(fence, self.book))

    def block_cells(self, fence: Fence) -> Cells:
        if fence.visible_code:
            yield code_cell(fence)
        elif shown := output_markdown(fence, self.book):
            yield new_markdown_cell(shown)
        if fence.options.get("caption"):
            yield new_markdown_cell(caption_markdown(fence, self.page, self.book, self.url))


def code_cell(block: Fence) -> NotebookNode:
    cell = new_code_cell(block.copied_code)
    if "raises" in block.options:
        cell.metadata.tags = ["raises-exception"]  # Run All goes on past it
    if "fold" in block.options:
        cell.metadata.jupyter = {"source_hidden": True}
    return cell
