"""MkDocs hooks that add the theme's generated files: its fonts and its search index."""

import json
import re
from html import unescape
from importlib.resources import files as package_files
from pathlib import Path

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from bookbuild.fonts import web_fonts

FONT_CACHE = Path(__file__).parents[2] / ".cache" / "fonts"
UNUSED_MATERIAL = ("assets/javascripts/", "assets/stylesheets/", "assets/images/")
HEADING = re.compile(r'<h([12]) id="([^"]+)"[^>]*>(.*?)</h\1>', re.DOTALL)
TAUGHT = re.compile(r"<dfn[^>]*>([^<]+)</dfn>(?:,?\s+\(?also\s+called\s+([\w\s-]+))?")
MATH = re.compile(r"<math.*?</math>", re.DOTALL)  # without its layout, one half would read as 12
NOT_PROSE = re.compile(r'<(svg|pre|template|table(?= class="workings))\b.*?</\1>', re.DOTALL)


@event_priority(-101)  # after the blocks have been started, so that they run meanwhile
def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Drop the files that no page links to. Add the fonts, and MkDocs's search library."""
    for file in [file for file in files if file.src_uri.startswith(UNUSED_MATERIAL)]:
        files.remove(file)
    borrowed = {f"assets/fonts/{name}.woff2": path for name, path in web_fonts(FONT_CACHE).items()}
    lunr = package_files("mkdocs.contrib.search") / "templates/search/lunr.js"
    borrowed["search/lunr.js"] = Path(str(lunr))
    for address, path in borrowed.items():
        files.append(File.generated(config, address, abs_src_path=str(path)))
    return files


def on_env(env: Environment, config: MkDocsConfig, files: Files) -> Environment:
    """Write the text to search as a script, which a page opened from disk may load too."""
    pages = [file.page for file in files.documentation_pages() if file.page]
    found = [section for page in pages for section in sections(page)]
    script = f"window.searchSections = {json.dumps(found)};\n"
    files.append(File.generated(config, "search/sections.js", content=script))
    return env


def sections(page: Page) -> list[dict[str, str | list[str]]]:
    """A page's prose, cut at its headings. Code, figures and computed tables are left out."""
    _, *pieces = HEADING.split(NOT_PROSE.sub(" ", page.content or ""))
    return [
        {
            "location": page.url if level == "1" else f"{page.url}#{anchor}",
            "page": _plain(page.title or ""),
            "title": _plain(title),
            "text": _plain(text),
            "terms": [_plain(name) for names in TAUGHT.findall(text) for name in names if name],
        }
        for level, anchor, title, text in zip(*[iter(pieces)] * 4, strict=True)
    ]


def _plain(html: str) -> str:
    return " ".join(unescape(re.sub(r"<[^>]*>", "", MATH.sub("…", html))).split())
