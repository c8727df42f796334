"""Keep each page's HTML, so that a rebuild converts only the pages that changed."""

from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc

from bookbuild.book import Book
from bookbuild.rendering.glossary import glossary
from bookbuild.running.cache import digest

INCLUDES_A_FILE = "--8<--"


class KeptPages:
    def __init__(self, book: Book, config: MkDocsConfig, files: Files) -> None:
        self.book = book
        self.kept: dict[str, Any] = {}
        self.setting = digest(Path(config.config_file_path).read_bytes(), sorted(files.src_uris))
        # API pages link to each other, so they are converted together or not at all.
        built = [book.pages[file.src_uri] for file in files.documentation_pages()]
        self.api_pages = [page.text for page in built if "\n::: " in page.text]
        for file in files.documentation_pages():
            entry = book.cache.get(digest(file.src_uri))
            if entry and entry["key"] == self.key(file.src_uri):
                self.kept[file.src_uri] = entry

    def key(self, name: str) -> str:
        text = self.book.pages[name].text
        api_pages = text in self.api_pages and self.api_pages
        terms = "{% glossary %}" in text and glossary(self.book.pages.values(), self.book.docs)
        return digest(self.setting, text, api_pages, terms)

    def restore(self, page: Page) -> str:
        entry = self.kept[page.file.src_uri]
        page.title, page.toc = entry["title"], get_toc(entry["toc"])
        return entry["html"]

    def keep(self, page: Page) -> None:
        name = page.file.src_uri
        source = self.book.pages[name]
        if name in self.kept or INCLUDES_A_FILE in source.text:
            return
        if all(fault.page != source.name for fault in self.book.faults):
            entry = {"html": page.content, "title": page.title, "toc": tokens(page.toc)}
            self.book.cache.put(digest(name), {"key": self.key(name), **entry})


def tokens(headings: Any) -> list[dict[str, Any]]:
    return [
        {"name": item.title, "id": item.id, "level": item.level, "children": tokens(item.children)}
        for item in headings
    ]
