"""What the book hands to Material's search. tests/browser/test_search.py tries the result."""

from types import SimpleNamespace

import pytest
from mkdocs.exceptions import PluginError

from bookbuild.book import Book
from bookbuild.running.cache import Cache
from bookbuild.theme.search import index_entries
from bookbuild.theme.sections import KeptSections, prose
from bookbuild.theme.synonyms import read_synonyms

CHAPTER = """# Trees

A tree ends in [[leaves|leaf]].

## Terms

leaf
:   A node, $n$, with $k < 1$ & no `child`.
"""


@pytest.fixture
def book_with(tmp_path):
    def write(synonyms):
        (tmp_path / "docs").mkdir()
        (tmp_path / "docs/07-trees.md").write_text(CHAPTER, "utf-8")
        (tmp_path / "docs/synonyms.yml").write_text(synonyms, "utf-8")
        return Book(tmp_path)

    return write


def test_search_reads_prose_and_the_tables_that_an_author_wrote():
    html = (
        '<p>Ask <a href="x">once</a>: <math display="block"><mn>1</mn></math></p>'
        "<pre><code>import x</code></pre><svg><text>axis</text></svg>"
        '<table id="t" class="workings"><td>3</td></table><table><td>Written</td></table>'
    )
    assert prose(html) == "<p>Ask once: …</p><table><td>Written</td></table>"


def test_a_rebuild_reads_only_changed_pages_and_still_indexes_all(tmp_path):
    def build(**texts):
        """What a plugin that makes one section of a page had to read, and the whole index."""
        kept = KeptSections(Cache(tmp_path, "state"), list(texts))
        found = [
            {"location": f"{url}#top", "text": unread}
            for url, text in texts.items()
            for page in [SimpleNamespace(url=url, content=text, title="", meta={})]
            if (unread := kept.unread_prose(page))
        ]
        return [[entry["text"] for entry in each] for each in (found, kept.completed(found))]

    assert build(a="one", b="two") == [["one", "two"], ["one", "two"]]
    assert build(a="new", b="two") == [["new"], ["new", "two"]]
    assert build(b="two") == [[], ["two"]]


def test_a_term_gets_an_entry_after_its_page(book_with):
    book = book_with("leaf: [terminal node, <end>, NaN]")
    sections = [{"location": "07-trees.html", "title": "Trees", "text": ""}]
    pages = {"07-trees.html": book.pages["07-trees.md"]}
    page, term = index_entries(sections, pages, read_synonyms(book), " ")
    assert page["names"] == "trees_0"
    assert term["location"] == "07-trees.html#term-leaf"
    assert term["text"] == "<p>A node, n, with … &amp; no <code>child</code>.</p>"
    assert term["names"] == "leafs_1 leaves_1"
    assert term["tags"] == ["terminal node", "&lt;end&gt;", "NaN"]
    assert "terminals_1" in term["synonyms"]


@pytest.mark.parametrize(
    ("synonyms", "message"),
    [
        ("twig: [branch]", "lists 'twig', which no page defines"),
        ("leaf: end, tip", r"Write a list: \[end, tip\]"),
        ("leaf: [end", r"(?s)Write each term as.*synonyms\.yml.*line 1"),
    ],
)
def test_a_slip_in_the_synonyms_stops_the_build(book_with, synonyms, message):
    with pytest.raises(PluginError, match=message):
        read_synonyms(book_with(synonyms))
