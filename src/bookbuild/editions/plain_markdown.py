"""A page in the Markdown that Jupyter reads, with a placeholder for each block."""

import re
from collections.abc import Iterator
from urllib.parse import urljoin, urlsplit

from bookbuild.book import Book
from bookbuild.pages.parsing import DEFINITION, INLINE, Fence, Page, edited
from bookbuild.rendering.listings import listings
from bookbuild.rendering.plain_text import mark_edits

Edit = tuple[int, int, str]

PLACEHOLDER = re.compile("\ue000(\\d+)\ue001")
LINK = re.compile(r"\[(?:[^\[\]]|\[[^\[\]]*\])+(?P<end>\]\((?P<target>[^\s()]+)\))")
DOLLAR = r"<span>\$</span>"  # Jupyter takes even an escaped $ for math, but never across a tag


def plain_markdown(page: Page, book: Book, url: str | None) -> str:
    """Values are filled in, and math stays LaTeX. A placeholder holds a place in `page.fences`."""
    address = url and urljoin(url, page.path.relative_to(book.docs).as_posix())
    edits = [*mark_edits(page, book, markdown=True), *link_edits(page, address)]
    edits += [
        (fence.start, fence.end, f"{fence.indent}\ue000{position}\ue001")
        for position, fence in enumerate(page.fences)
    ]
    return DEFINITION.sub(r"- **\1**: \2", protect_dollars(edited(page.text, edits)))


def protect_dollars(text: str) -> str:
    text = INLINE.sub(lambda mark: DOLLAR if mark[0] == r"\$" else mark[0], text)
    return text.replace("&#36;", DOLLAR)


def link_edits(page: Page, address: str | None) -> Iterator[Edit]:
    """A notebook travels alone, so its links lead to the hosted book, or else become text."""
    without_code = INLINE.sub(lambda mark: "x" * len(mark[0]), page.prose)
    for link in LINK.finditer(without_code):
        if urlsplit(link["target"]).scheme:
            continue
        if address:
            target = re.sub(r"\.md(?=#|$)", ".html", urljoin(address, link["target"]))
            yield *link.span("target"), target
        else:
            yield link.start(), link.start() + 1, ""
            yield *link.span("end"), ""


def fence_markdown(fence: Fence, book: Book) -> str:
    """A fence that is shown and not run."""
    if fence.language != "source":
        return f"````{fence.language}\n{fence.code}````"
    return "\n\n".join(
        f"From the package, `{file}`:\n\n```python\n{source}\n```"
        for file, source in listings(fence.code, book.import_paths).items()
    )
