"""The Markdown extension that makes a page's content. It also works without the hooks."""

import re
from contextvars import ContextVar
from typing import Any

import markdown_exec
from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from pymdownx.superfences import SuperFencesException

from bookbuild.book import Book
from bookbuild.faults import list_faults
from bookbuild.rendering.blocks import Blocks
from bookbuild.rendering.page import BLOCK_ID, HELD, Rendering

inside_block = ContextVar("inside_block", default=False)
NOT_IN_A_PAGE = "Python blocks run only in a page's own text, not in:\n{:.200}"


class BookExtension(Extension):
    """Takes the settings of `Book`. Given a `book` instead, it leaves the faults there."""

    def __init__(self, book: Book | None = None, **settings: Any) -> None:
        self.book = book or Book(**settings)
        self.stops = book is None
        self.rendering: Rendering | None = None
        self.blocks: Blocks | None = None

    def extendMarkdown(self, md: Markdown) -> None:
        if inside_block.get():  # markdown-exec's own converter, for code and printed text
            return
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
        pages = filter(None, [book.converting, *book.pages.values()])
        page = next((page for page in pages if page.text.strip() == text), None)
        self.extension.rendering = None
        if page is None:
            if re.search(r"(?m)^ *```python", text):
                raise RuntimeError(NOT_IN_A_PAGE.format(text))
            return lines
        book.run(page.runs)
        rendering = self.extension.rendering = Rendering(page, book)
        self.extension.blocks = Blocks(rendering, self.md)
        return rendering.markdown().split("\n")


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
            known = self.extension.book.faults  # the contents run this step for each heading too
            known += [fault for fault in rendering.faults if fault not in known]
            if rendering.faults and self.extension.stops:
                raise RuntimeError(list_faults(rendering.faults))
            return rendering.with_exercise_ids(text)
        return text


def format_block(code: str, md: Any, id: str, **options: Any) -> str:
    """Stands for markdown-exec's Python formatter here. The workers have called the real one."""
    entered = inside_block.set(True)
    try:
        if not id.startswith(BLOCK_ID):
            raise RuntimeError(NOT_IN_A_PAGE.format(code))
        blocks = md.preprocessors["book"].extension.blocks
        return blocks.html(blocks.page.blocks[int(id.removeprefix(BLOCK_ID))])
    except Exception as error:  # superfences would swallow any other kind
        raise SuperFencesException(repr(error)) from error
    finally:
        inside_block.reset(entered)


makeExtension = BookExtension
