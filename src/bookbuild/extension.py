"""The Markdown extension that makes a page's content. It needs nothing from MkDocs."""

import re
from typing import Any

import markdown_exec
from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from pymdownx.superfences import SuperFencesException

from bookbuild.book import Book
from bookbuild.faults import list_faults
from bookbuild.rendering.page import HELD, Rendering


class BookExtension(Extension):
    """Takes the settings of `Book`. Given a `book` instead, it leaves the faults there."""

    def __init__(self, book: Book | None = None, **settings: Any) -> None:
        self.book = book or Book(**settings)
        self.stops = book is None
        self.rendering: Rendering | None = None

    def extendMarkdown(self, md: Markdown) -> None:
        md.ESCAPED_CHARS.append("$")
        md.preprocessors.register(Expand(self, md), "book", 40)  # before anything moves a line
        md.preprocessors.register(Stash(self, md), "book-stash", 28)  # after whitespace is tidied
        md.postprocessors.register(Report(self, md), "book-report", 0)
        markdown_exec.formatters["python"] = format_block


class Step:
    def __init__(self, extension: BookExtension, md: Markdown) -> None:
        self.extension, self.md = extension, md


class Expand(Step, Preprocessor):
    """Markdown is not told which file it converts, so the page is found by its text.

    Text that is no page, such as a docstring, passes as it is.
    """

    def run(self, lines: list[str]) -> list[str]:
        book, text = self.extension.book, "\n".join(lines).strip()
        page = next((page for page in book.pages.values() if page.text.strip() == text), None)
        if page is None and re.search(r"(?m)^ *```python", text):
            raise RuntimeError(
                f"Python blocks run only in a page's own file, not in:\n{text[:200]}"
            )
        rendering = self.extension.rendering = Rendering(page, book) if page else None
        return rendering.markdown().split("\n") if rendering else lines


class Stash(Step, Preprocessor):
    """Hands the finished HTML to Markdown, which leaves it alone."""

    def run(self, lines: list[str]) -> list[str]:
        if (rendering := self.extension.rendering) is None:
            return lines
        store = self.md.htmlStash.store
        return [HELD.sub(lambda found: store(rendering.held[int(found[1])]), x) for x in lines]


class Report(Step, Postprocessor):
    def run(self, text: str) -> str:
        if rendering := self.extension.rendering:
            self.extension.book.faults += rendering.faults
            if rendering.faults and self.extension.stops:
                raise RuntimeError(list_faults(rendering.faults))
        return text


def format_block(md: Any, id: str, **options: Any) -> str:
    """markdown-exec's formatter for Python, with our way of running in place of its own."""
    try:
        rendering = md.preprocessors["book"].extension.rendering
        block = rendering.page.blocks[int(id)]
        return markdown_exec.base_format(
            language="python",
            run=lambda code, **_: rendering.block_html(block),
            code=block.code,
            md=md,
            html=True,
        )
    except Exception as error:  # superfences would swallow any other kind
        raise SuperFencesException(repr(error)) from error


makeExtension = BookExtension
