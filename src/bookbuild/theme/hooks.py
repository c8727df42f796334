"""MkDocs hooks that hand Material the book's fonts, chapter numbers and search entries."""

import json
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import CombinedEvent, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from bookbuild.configuration import book_of
from bookbuild.theme import search
from bookbuild.theme.fonts import FONT_CACHE, web_fonts


@event_priority(-101)  # after the blocks have been started, so that they run meanwhile
def on_files(files: Files, config: MkDocsConfig) -> None:
    for name, path in web_fonts(FONT_CACHE).items():
        files.append(File.generated(config, f"assets/fonts/{name}.woff2", abs_src_path=str(path)))


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, **_: Any) -> None:
    """Material shows a page's subtitle in the navigation, so the number goes there too."""
    if number := book_of(config).pages[page.file.src_uri].chapter:
        page.meta["chapter"] = page.meta["subtitle"] = number


@event_priority(50)
def lend_prose(context: dict[str, Any], page: Page, **_: Any) -> None:
    """The search plugin gets only the prose, since its parser would spend seconds on figures."""
    context["whole_content"] = page.content
    page.content = search.prose(page.content or "")


@event_priority(-50)
def restore_content(context: dict[str, Any], page: Page, **_: Any) -> None:
    page.content = context.pop("whole_content")


on_page_context = CombinedEvent(lend_prose, restore_content)  # the plugin runs between the two


@event_priority(-50)  # after the search plugin writes the index, and before `offline` copies it
def on_post_build(config: MkDocsConfig) -> None:
    file = Path(config.site_dir, "search/search_index.json")
    index = json.loads(file.read_bytes())
    separator = index["config"]["separator"]
    index["docs"] = search.index_entries(index["docs"], book_of(config), separator)
    file.write_text(json.dumps(index, separators=(",", ":")), "utf-8")
