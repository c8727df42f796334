"""Number a page's tables and figures, and name the anchors of all that has a number."""

from collections import Counter
from typing import NamedTuple

from bookbuild.book import Book
from bookbuild.pages.parsing import Page


class Numbered(NamedTuple):
    """A chapter, table, figure or exercise.

    >>> str(Numbered("table", "4.2")), Numbered("table", "4.2").anchor
    ('Table 4.2', 'table-4-2')
    """

    kind: str
    number: str

    def __str__(self) -> str:
        return f"{self.kind.title()} {self.number}"

    @property
    def anchor(self) -> str:
        return f"{self.kind}-{self.number.replace('.', '-')}"


def numbered_blocks(page: Page, book: Book) -> dict[int, Numbered]:
    """By its offset, each block that has a caption and shows a figure, or else a table."""
    numbers = {}
    counts: Counter[str] = Counter()
    for block in page.blocks:
        if block.options.get("caption"):
            kinds = {output["kind"] for output in book.result(block).outputs}
            if kind := next((kind for kind in ("figure", "table") if kind in kinds), None):
                counts[kind] += 1
                numbers[block.start] = Numbered(kind, page.numbered(counts[kind]))
    return numbers


def numbered_anchors(page: Page, book: Book) -> dict[str, Numbered]:
    """What each anchor leads to. A block's id and an exercise's title outlast a renumbering."""
    blocks = numbered_blocks(page, book)
    anchors = {block.layout["id"]: blocks.get(block.start) for block in page.blocks}
    anchors |= {numbered.anchor: numbered for numbered in blocks.values()}
    for exercise in page.exercises:
        numbered = Numbered("exercise", exercise.number)
        anchors |= {numbered.anchor: numbered, page.title_anchor(exercise): numbered}
    return {anchor: numbered for anchor, numbered in anchors.items() if anchor and numbered}
