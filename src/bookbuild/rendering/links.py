"""Find the links and anchors that lead nowhere."""

import posixpath
import re
from collections.abc import Iterator
from html import unescape
from urllib.parse import unquote, urlsplit

from mkdocs.structure.files import File, Files

from bookbuild.book import Book
from bookbuild.faults import Fault
from bookbuild.pages.parsing import Page, term_anchor

LINK = re.compile(r'<(?:a|img)\s[^>]*?(?:href|src)="([^"]*)"')
NO_FILE = "leads to a file that does not exist"


def link_faults(files: Files, book: Book) -> Iterator[Fault]:
    by_address = {address: file for file in files for address in (file.dest_uri, file.url)}
    for file in files.documentation_pages():
        page = book.pages[file.src_uri]
        for link in set(LINK.findall(content_of(file))):
            parts = urlsplit(unescape(link))
            if parts.scheme or parts.netloc:
                continue
            path = posixpath.join(posixpath.dirname(file.dest_uri), unquote(parts.path))
            target = by_address.get(posixpath.normpath(path)) if parts.path else file
            written = link.replace(".html", ".md")
            if target is None:
                yield page.fault(offset_of(written, page), f"The link {written} {NO_FILE}.")
            elif parts.fragment and not has_anchor(target, unquote(parts.fragment), book):
                message = f"The link {written} names an anchor that its page does not have."
                yield page.fault(offset_of(written, page), message)


def content_of(file: File) -> str:
    return (file.page and file.page.content) or ""


def has_anchor(target: File, anchor: str, book: Book) -> bool:
    """Of a page that is left out of this build, only the terms are known."""
    if target.inclusion.is_included():
        return not target.page or f' id="{anchor}"' in content_of(target)
    terms = {term_anchor(term) for term, _ in book.pages[target.src_uri].terms}
    return anchor in terms or not anchor.startswith("term-")


def offset_of(link: str, page: Page) -> int:
    """Where a link is written. MkDocs may have changed its folders, but not its end."""
    end = re.escape(link.rpartition("/")[2]).replace(r"\.md", r"\.\w+")
    found = re.search(rf"{end}(?![\w#-])", page.prose)
    found = found or re.search(rf"{end}\)", page.text)  # in a caption
    return found.start() if found else 0
