"""MkDocs hooks that hand Material the book's fonts, scripts, chapter numbers and search entries."""

import json
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import CombinedEvent, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from bookbuild.configuration import book_of
from bookbuild.theme.fonts import FONT_CACHE, web_fonts
from bookbuild.theme.progress import exercises_script
from bookbuild.theme.search import index_entries
from bookbuild.theme.sections import KeptSections
from bookbuild.theme.synonyms import read_synonyms

TABLES = Path(__file__).parents[2] / "workings" / "tables"  # notebooks get the same two files


@event_priority(-101)  # after the blocks have been started, so that they run meanwhile
def on_files(files: Files, config: MkDocsConfig) -> None:
    for name, path in web_fonts(FONT_CACHE).items():
        files.append(File.generated(config, f"assets/fonts/{name}.woff2", abs_src_path=str(path)))
    for address in ("assets/scripts/arithmetic.js", "assets/styles/arithmetic.css"):
        path = TABLES / Path(address).name
        files.append(File.generated(config, address, abs_src_path=str(path)))


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, **_: Any) -> None:
    """Material shows a page's subtitle in the navigation, so the number goes there too."""
    if number := book_of(config).pages[page.file.src_uri].chapter:
        page.meta["chapter"] = page.meta["subtitle"] = number


def keep_between_builds(env: Environment, config: MkDocsConfig, files: Files) -> None:
    """Spare a rebuild the work that an edit does not change: templates, and pages to index."""
    book = book_of(config)
    env.bytecode_cache = FileSystemBytecodeCache(str(book.cache.folder))
    pages = {file.url: book.pages[file.src_uri] for file in files.documentation_pages()}
    config.extra["pages_by_url"] = pages
    config.extra["kept_sections"] = KeptSections(book.cache, list(pages))


def list_exercises(env: Environment, config: MkDocsConfig, files: Files) -> None:
    pages = {file.url: file.page.content or "" for file in files.documentation_pages() if file.page}
    script = exercises_script(pages)
    files.append(File.generated(config, "assets/scripts/exercises.js", content=script))


on_env = CombinedEvent(keep_between_builds, list_exercises)


@event_priority(50)
def lend_prose(context: dict[str, Any], page: Page, config: MkDocsConfig, **_: Any) -> None:
    context["whole_content"] = page.content
    page.content = config.extra["kept_sections"].unread_prose(page)


@event_priority(-50)
def restore_content(context: dict[str, Any], page: Page, **_: Any) -> None:
    page.content = context.pop("whole_content")


on_page_context = CombinedEvent(lend_prose, restore_content)  # search runs between the two


@event_priority(-50)  # after the search plugin writes the index, and before `offline` copies it
def on_post_build(config: MkDocsConfig) -> None:
    file = Path(config.site_dir, "search/search_index.json")
    index = json.loads(file.read_bytes())
    sections = config.extra["kept_sections"].completed(index["docs"])
    synonyms, separator = read_synonyms(book_of(config)), index["config"]["separator"]
    index["docs"] = index_entries(sections, config.extra["pages_by_url"], synonyms, separator)
    file.write_text(json.dumps(index, separators=(",", ":")), "utf-8")
