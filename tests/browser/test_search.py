"""Material's search, asked for every term, synonym and public name as a reader would ask."""

import pytest
from playwright.sync_api import expect

import workings
from bookbuild.configuration import load, open_book
from bookbuild.pages.parsing import entry_of, term_anchor
from bookbuild.theme.synonyms import read_synonyms

pytestmark = pytest.mark.slow

GUIDE = "how-to-use.html"

# Types each query in turn, and gives the first three results that are not folded away. Material
# heads a page's results with its title, which counts only if it matched itself.
TOP_THREE = """async (queries) => {
  const input = document.forms.search.query;
  const list = document.querySelector(".md-search-result__list");
  const found = {};
  for (const query of queries) {
    const answered = new Promise((done) => {
      new MutationObserver((_, observer) => done(observer.disconnect()))
        .observe(document.querySelector(".md-search-result__meta"), { childList: true });
    });
    input.value = query;
    input.dispatchEvent(new KeyboardEvent("keyup"));
    await answered;
    found[query] = [...list.children].flatMap((page) => {
      const links = [...page.querySelectorAll(":scope > a")];
      return links.length > 1 ? links.slice(1) : links;
    }).slice(0, 3).map((link) => link.href);
  }
  return found;
}"""


@pytest.fixture(scope="module")
def book(pytestconfig):
    return open_book(load(pytestconfig.rootpath / "mkdocs.yml"))


def open_search(tab):
    tab.keyboard.press("/")
    expect(tab.locator(".md-search-result__meta")).to_have_text("Type to start searching")
    return tab


def misses(tab, wanted):
    """The queries whose anchor is not among the first three, or has the reference above it.

    A synonym such as PCA is a public name too, and may have its entry first.
    """
    wrong = {}
    for query, links in open_search(tab).evaluate(TOP_THREE, list(wanted)).items():
        hits = [link.endswith(wanted[query]) for link in links]
        above = links[: hits.index(True)] if any(hits) and query not in workings.__all__ else []
        outranked = "#term-" in wanted[query] and any("/reference/" in link for link in above)
        if outranked or not any(hits):
            wrong[query] = [link.rpartition("/")[2] for link in links]
    return wrong


def test_every_term_finds_where_it_is_taught(visit, book):
    """Both as the glossary lists it and as the chapter first writes it."""
    wanted = {
        " ".join(words.split()): f"{page.path.stem}.html#{term_anchor(entry_of(mark))}"
        for page in book.pages.values()
        for mark in page.marks
        if mark["term"]
        for words in (mark["term"], entry_of(mark))
    }
    assert len(wanted) > 100
    assert misses(visit(GUIDE), wanted) == {}


def test_every_synonym_finds_its_term(visit, book):
    synonyms = read_synonyms(book)
    wanted = {name: f"#{term_anchor(term)}" for term in synonyms for name in synonyms[term]}
    assert len(wanted) > 50
    assert misses(visit(GUIDE), wanted) == {}


def test_every_public_name_finds_its_entry(visit, namespaces):
    """As a block writes it: `KMeans`, but `explain.impurity`."""
    wanted = {}
    for module in namespaces.values():
        for name in module.__all__:
            full_name = f"{module.__name__}.{name}"
            at_the_top = getattr(workings, name, None) is getattr(module, name)
            wanted[name if at_the_top else full_name.removeprefix("workings.")] = f"#{full_name}"
    for query in list(wanted):  # search ignores case, and puts `problem` before `Problem`
        wanted[query] = wanted.get(query.lower(), wanted[query])
    assert {"KMeans", "explain.impurity", "datasets.load"} <= wanted.keys()
    assert misses(visit(GUIDE), wanted) == {}


def test_what_readers_type_finds_its_place(visit, root):
    wanted = {
        "information gain": "#term-information-gain",
        "R²": "#term-r-squared",
        "overfitt": "#term-overfitting",
        "MSE": "#term-mean-squared-error",
        "neighbours": "#term-nearest-neighbors",
        "calibr": "#term-calibration",
        "explain.impurity": ".impurity",
        "workings.explain.impurity": ".impurity",
        "explain.impurity(": ".impurity",
        "KMeans.predict": ".KMeans.predict",
        "install": "how-to-use.html#install-the-package",
    }
    assert misses(visit(GUIDE, root), wanted) == {}


def test_enter_goes_to_the_sentence_that_teaches_a_term(visit, root):
    tab = open_search(visit(GUIDE, root))
    tab.keyboard.type("recall")
    expect(tab.locator(".md-search-result .md-tag mark").first).to_have_text("recall")
    tab.keyboard.press("Enter")
    expect(tab.locator("dfn:target")).to_have_text("sensitivity")
    expect(tab.locator("dfn:target")).to_be_in_viewport()


@pytest.mark.parametrize(("colors", "phone"), [("light", False), ("dark", False), ("dark", True)])
def test_open_search_is_accessible(visit, violations, colors, phone):
    tab = open_search(visit(GUIDE, phone=phone, color_scheme=colors, reduced_motion="reduce"))
    tab.keyboard.type("<img src=x> slope")
    expect(tab.locator(".md-search-result del").first).to_be_attached()
    assert tab.locator(".md-search-result img").count() == 0
    tab.keyboard.press("ControlOrMeta+a")
    tab.keyboard.type("residual")
    first = tab.locator(".md-search-result h2 mark").first
    expect(first).to_have_text("residual")
    assert violations(tab) == []
    tab.keyboard.press("ArrowDown")
    expect(tab.locator(".md-search-result a").first).to_be_focused()
    tab.keyboard.press("Escape")
    expect(first).to_be_hidden()
