"""What only MkDocs can do: run all pages' blocks at once, reuse pages, and check links."""

import logging
import re
from pathlib import Path

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from bookbuild.configuration import book_of, open_book
from bookbuild.faults import Fault, list_faults
from bookbuild.rendering.links import link_faults
from bookbuild.rendering.reuse import KeptPages


def on_config(config: MkDocsConfig) -> None:
    book = open_book(config)
    config.validation.links.anchors = logging.DEBUG  # its own check cannot see our anchors
    config.watch += [str(source) for source in book.sources if str(source) not in config.watch]


@event_priority(-100)
def on_files(files: Files, config: MkDocsConfig) -> None:
    book = book_of(config)
    kept = config.extra["kept_pages"] = KeptPages(book, config, files)
    for file in files.documentation_pages():
        page = book.pages[file.src_uri]
        if page.fences:
            files.remove(file)
            files.append(file)  # so that pages without code are converted while blocks run
        if file.src_uri not in kept.kept:
            book.start(page.blocks)
    if kept.api_pages:  # mkdocstrings writes the styles only of handlers that were asked for
        config.plugins["mkdocstrings"].get_handler("python")  # type: ignore[attr-defined]


def on_nav(nav: Navigation, config: MkDocsConfig, files: Files) -> None:
    settings = Path(config.config_file_path)
    for name in re.findall(r"'([^']+\.md)'", repr(config.nav)):
        if name not in files.src_uris:
            line = settings.read_text("utf-8").partition(name)[0].count("\n") + 1
            book_of(config).faults.append(Fault(settings.name, line, f"{name} does not exist."))


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    """The text as it was when the build began, even if the file has been saved since."""
    name = page.file.src_uri
    return "" if name in config.extra["kept_pages"].kept else book_of(config).pages[name].text


@event_priority(100)
def on_page_content(html: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    kept = config.extra["kept_pages"]
    return kept.restore(page) if page.file.src_uri in kept.kept else html


@event_priority(-100)
def on_env(env: Environment, config: MkDocsConfig, files: Files) -> None:
    for file in files.documentation_pages():
        config.extra["kept_pages"].keep(file.page)
    book_of(config).faults += link_faults(files, book_of(config))


def on_post_build(config: MkDocsConfig) -> None:
    if faults := book_of(config).faults:
        raise PluginError(f"The book has faults:\n{list_faults(faults)}")
