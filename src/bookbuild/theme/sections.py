"""Hand Material's search plugin only what it needs to read: the prose of pages that changed."""

import re
from typing import Any

from mkdocs.structure.pages import Page

from bookbuild.running.cache import Cache, digest

Entry = dict[str, Any]
"""One entry of Material's index, with at least a `location`, a `title` and a `text`."""

MATH = re.compile(r"<math\b.*?</math>", re.DOTALL)  # without its layout, one half would read as 12
NOT_PROSE = re.compile(
    r'<(svg|pre|book-answer|table(?=[^>]* class="workings))\b.*?</\1>|</?(?:span|a)\b[^>]*>',
    re.DOTALL,
)


def prose(html: str) -> str:
    """A page's HTML without its code, figures, computed tables and math."""
    return MATH.sub("…", NOT_PROSE.sub("", html))


class KeptSections:
    """The sections that the plugin found in each page, kept from one build to the next."""

    def __init__(self, cache: Cache) -> None:
        self.cache = cache
        self.pages: dict[str, dict[str, Any]] = {}

    def unread_prose(self, page: Page) -> str:
        """The page's prose, or nothing if the plugin has read the same before."""
        text = prose(page.content or "")
        key = digest(text, page.title, page.meta.get("search"), page.meta.get("tags"))
        kept = self.cache.get(digest("sections", page.url))
        is_read = kept is not None and kept["key"] == key
        self.pages[page.url] = kept if is_read else {"key": key, "sections": []}
        return "" if is_read else text

    def completed(self, found: list[Entry]) -> list[Entry]:
        """Keep the sections that the plugin has just found, and return those of every page."""
        urls = [section["location"].partition("#")[0] for section in found]
        for url, section in zip(urls, found, strict=True):
            self.pages[url]["sections"].append(section)
        for url in set(urls):
            self.cache.put(digest("sections", url), self.pages[url])
        return [section for page in self.pages.values() for section in page["sections"]]
