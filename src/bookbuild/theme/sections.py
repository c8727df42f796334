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

    def __init__(self, cache: Cache, urls: list[str]) -> None:
        self.cache = cache
        nothing: dict[str, Any] = {"key": "", "sections": []}
        self.pages = {url: cache.get(digest("sections", url)) or nothing for url in urls}
        self.changed: dict[str, str] = {}

    def unread_prose(self, page: Page) -> str:
        """The page's prose, or nothing if the plugin has read the same before."""
        text = prose(page.content or "")
        key = digest(text, page.title, page.meta.get("search"), page.meta.get("tags"))
        if key == self.pages[page.url]["key"]:
            return ""
        self.changed[page.url] = key
        return text

    def completed(self, found: list[Entry]) -> list[Entry]:
        """Keep the sections that the plugin has just found, and return those of every page."""
        for url, key in self.changed.items():
            sections = [each for each in found if each["location"].partition("#")[0] == url]
            self.pages[url] = {"key": key, "sections": sections}
            self.cache.put(digest("sections", url), self.pages[url])
        return [section for page in self.pages.values() for section in page["sections"]]
