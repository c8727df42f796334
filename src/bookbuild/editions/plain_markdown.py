"""A page in the Markdown that Jupyter reads, with a placeholder for each block."""

import re
from collections.abc import Iterator
from urllib.parse import urljoin, urlsplit

from mkdocs.utils import is_markdown_file

from bookbuild.book import Book
from bookbuild.pages.parsing import DEFINITION, INLINE, Fence, Page, edited, links_in
from bookbuild.rendering.listings import listings
from bookbuild.rendering.numbering import numbered_blocks
from bookbuild.rendering.plain_text import mark_edits
from bookbuild.rendering.values import plain_text
from bookbuild.running.capture import output_html

Edit = tuple[int, int, str]

PLACEHOLDER = re.compile("\ue000(\\d+)\ue001")
DOLLAR = r"<span>\$</span>"  # Jupyter takes even an escaped $ for math, but never across a tag


def plain_markdown(page: Page, book: Book, url: str | None) -> str:
    """Values are filled in, and math stays LaTeX. A placeholder holds a place in `page.fences`."""
    address = address_of(page, book, url)
    edits = [*mark_edits(page, book, markdown=True), *link_edits(page.prose, address)]
    edits += [
        (fence.start, fence.end, f"{fence.indent}\ue000{position}\ue001")
        for position, fence in enumerate(page.fences)
    ]
    return DEFINITION.sub(r"- **\1**: \2", protect_dollars(edited(page.text, edits)))


def address_of(page: Page, book: Book, url: str | None) -> str | None:
    return url and urljoin(url, page.path.relative_to(book.docs).as_posix())


def caption_markdown(block: Fence, page: Page, book: Book, url: str | None) -> str:
    """With its number, since the text may refer to that."""
    caption = block.options["caption"]
    caption = edited(caption, list(link_edits(caption, address_of(page, book, url))))
    text = protect_dollars(plain_text(caption, book.result(block).values, markdown=True))
    numbered = numbered_blocks(page, book).get(block.start)
    return f"> **{numbered}** {text}" if numbered else f"> {text}"


def output_markdown(block: Fence, book: Book) -> str:
    """What stands for a block whose code the page does not show. A figure is described."""
    result, pieces = book.result(block), []
    for output in result.outputs:
        if output["kind"] == "figure":
            alt = plain_text(block.options["alt"], result.values, markdown=True)
            pieces.append(f"*A figure in the book: {protect_dollars(alt)}*")
        elif output["kind"] == "text" and block.output_form in ("markdown", "html"):
            pieces.append(output["text"].strip("\n"))
        else:
            pieces.append(output_html(output))
    return "\n\n".join(filter(None, pieces))


def protect_dollars(text: str) -> str:
    text = INLINE.sub(lambda mark: DOLLAR if mark[0] == r"\$" else mark[0], text)
    return text.replace("&#36;", DOLLAR)


def link_edits(text: str, address: str | None) -> Iterator[Edit]:
    """A notebook travels alone, so its links lead to the hosted book, or else become text."""
    for link in links_in(text):
        if urlsplit(link["target"]).scheme:
            continue
        if address:
            path, mark, anchor = urljoin(address, link["target"]).partition("#")
            if is_markdown_file(path):
                path = path.rpartition(".")[0] + ".html"
            yield *link.span("target"), path + mark + anchor
        else:
            yield *link.span("start"), ""
            yield *link.span("end"), ""


def fence_markdown(fence: Fence, book: Book) -> str:
    """A fence that is shown and not run."""
    if fence.language != "source":
        return f"````{fence.language}\n{fence.code}````"
    return "\n\n".join(
        f"From the package, `{file}`:\n\n```python\n{source}\n```"
        for file, source in listings(fence.code, book.import_paths).items()
    )
