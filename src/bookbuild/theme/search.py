"""What Material's search reads, and what it puts first.

A name leads to one place: a term to where it is taught, and `explain.impurity` to its entry in
the reference. Those entries are boosted above all the sections that merely mention the name.
"""

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

import yaml
from markdown import Markdown
from mkdocs.exceptions import PluginError

from bookbuild.book import Book
from bookbuild.pages.parsing import Page, term_anchor

Entry = dict[str, Any]
"""One entry of Material's index: `location`, `title`, `text`, and perhaps `tags` and `boost`."""

SYNONYMS = "synonyms.yml"
TERM_BOOST, REFERENCE_BOOST, CHAPTER_BOOST = 3000, 30, 2

MATH = re.compile(r"<math\b.*?</math>", re.DOTALL)  # without its layout, one half would read as 12
NOT_PROSE = re.compile(
    r'<(svg|pre|book-answer|table(?=[^>]* class="workings))\b.*?</\1>|</?(?:span|a)\b[^>]*>',
    re.DOTALL,
)


def prose(html: str) -> str:
    """A page's HTML without its code, figures, computed tables and math."""
    return MATH.sub("…", NOT_PROSE.sub("", html))


def ranked(sections: list[Entry], book: Book) -> list[Entry]:
    """The search plugin's sections with their boosts, and an entry for each taught term."""
    pages = {name.removesuffix(".md") + ".html": page for name, page in book.pages.items()}
    synonyms = read_synonyms(book)
    entries = []
    for section in sections:
        address, _, anchor = section["location"].partition("#")
        if anchor.startswith("workings."):
            name = ".".join(anchor.split(".")[-2:])
            section |= {"tags": [name], "boost": boost(REFERENCE_BOOST, name)}
        elif pages[address].chapter:
            section["boost"] = CHAPTER_BOOST
        entries.append(section)
        if not anchor:
            entries += term_entries(pages[address], address, synonyms)
    return entries


def term_entries(page: Page, address: str, synonyms: dict[str, list[str]]) -> Iterator[Entry]:
    """Each shows a definition, and links to the sentence that introduces the term."""
    markdown = Markdown()
    for term, definition, _ in page.definitions:
        yield {
            "location": f"{address}#{term_anchor(term)}",
            "title": escape(term),
            "text": markdown.convert(re.sub(r"(?<!\\)\$.+?\$", "…", definition)),
            "tags": [escape(name) for name in synonyms.get(term, [])],
            "boost": boost(TERM_BOOST, term),
        }


def boost(base: float, name: str) -> float:
    """Typing "mean" also matches "mean absolute error", so a shorter name gets more."""
    return round(base * 10 / (10 + len(name)), 2)


def read_synonyms(book: Book) -> dict[str, list[str]]:
    """The other names of each term. A term that no page defines stops the build."""
    file = Path(book.docs, SYNONYMS)
    synonyms = yaml.safe_load(file.read_bytes())
    terms = {term for page in book.pages.values() for term, _, _ in page.definitions}
    for term, names in synonyms.items():
        if term not in terms:
            raise PluginError(f"{file} lists {term!r}, which no page defines. Rename or remove it.")
        if not isinstance(names, list):
            raise PluginError(f"{file} gives {names!r} for {term!r}. Write a list: [{names}].")
    return synonyms
