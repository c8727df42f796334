"""What only MkDocs can do: run all pages' blocks at once, reuse pages, and check links."""

import logging
import re
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import is_markdown_file

from bookbuild.book import Book
from bookbuild.configuration import book_of, open_book
from bookbuild.faults import Fault, list_faults
from bookbuild.rendering.links import link_faults
from bookbuild.rendering.references import reference_faults
from bookbuild.rendering.reuse import KeptPages
from bookbuild.running.inputs import is_inside
from bookbuild.site_folder import writing_to

FIRST, LAST = 200, -200  # beyond the range that MkDocs suggests to plugins

site_in_use = ExitStack()
servers: list[LiveReloadServer] = []


def on_config(config: MkDocsConfig) -> None:
    book = open_book(config)
    config.validation.links.anchors = logging.DEBUG  # its own check cannot see our anchors
    config.watch += [str(source) for source in book.sources if str(source) not in config.watch]


@event_priority(FIRST)
def on_pre_build(config: MkDocsConfig) -> None:
    site_in_use.enter_context(writing_to(Path(config.site_dir)))


@event_priority(-100)
def on_files(files: Files, config: MkDocsConfig) -> None:
    book = book_of(config)
    for file in files.documentation_pages():
        if file.generated_by or file.src_uri not in book.pages:
            book.set_text(file.src_uri, file.content_string)
    kept = config.extra["kept_pages"] = KeptPages(book, config, files)
    for file in files.documentation_pages():
        page = book.pages[file.src_uri]
        if page.fences:
            files.remove(file)
            files.append(file)  # so that pages without code are converted while blocks run
        if file.src_uri not in kept.entries:
            book.start(page.runs)
    if kept.api_pages:  # mkdocstrings writes the styles only of handlers that were asked for
        config.plugins["mkdocstrings"].get_handler("python")  # type: ignore[attr-defined]


def on_nav(nav: Navigation, config: MkDocsConfig, files: Files) -> None:
    settings = Path(config.config_file_path)
    for name in filter(is_markdown_file, re.findall(r"'([^']+)'", repr(config.nav))):
        if name not in files.src_uris and "://" not in name:
            line = settings.read_text("utf-8").partition(name)[0].count("\n") + 1
            book_of(config).faults.append(Fault(settings.name, line, f"{name} does not exist."))


@event_priority(LAST)
def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    """The page is what the other plugins have made of it. A kept one needs no converting."""
    book, kept, name = book_of(config), config.extra["kept_pages"], page.file.src_uri
    book.converting = book.set_text(name, markdown)
    kept.reconsider(name)
    return "" if name in kept.entries else book.converting.text


@event_priority(FIRST)
def restore_page(html: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    return config.extra["kept_pages"].content(page, html)


@event_priority(LAST)
def restore_api_page(html: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    """A kept API page has been through the other plugins already."""
    kept, name = config.extra["kept_pages"], page.file.src_uri
    return kept.content(page, html) if name in kept.api_pages and name in kept.entries else html


on_page_content = CombinedEvent(restore_page, restore_api_page)


@event_priority(-100)
def on_env(env: Environment, config: MkDocsConfig, files: Files) -> None:
    book = book_of(config)
    config.extra["kept_pages"].keep([file.page for file in files.documentation_pages()])
    book.faults += link_faults(files, book)
    for file in files.documentation_pages():
        book.faults += reference_faults(file.src_uri, book)


@event_priority(LAST)
def on_post_build(config: MkDocsConfig) -> None:
    site_in_use.close()
    for server in servers:
        watch_inputs(server, book_of(config))
    if faults := book_of(config).faults:
        raise PluginError(f"The book has faults:\n{list_faults(faults)}")


def on_build_error(error: Exception) -> None:
    site_in_use.close()


def on_serve(server: LiveReloadServer, config: MkDocsConfig, builder: Any) -> None:
    servers.append(server)
    watch_inputs(server, book_of(config))


def on_shutdown() -> None:
    site_in_use.close()
    servers.clear()


def watch_inputs(server: LiveReloadServer, book: Book) -> None:
    """Rebuild also when a file changes that a block read from outside the watched folders."""
    watched = [str(folder) for folder in [book.docs, *book.sources]]
    for path in book.paths_read:
        if Path(path).is_file() and not is_inside(path, watched):
            server.watch(path)
