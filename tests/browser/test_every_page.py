"""What must hold on every page. The `visit` fixture adds: no console error, no other host."""

import gzip

import pytest

pytestmark = pytest.mark.slow

UNFOLD = """async () => {
  for (const details of document.querySelectorAll("article details")) details.open = true;
  for (const tab of document.querySelectorAll(".tabbed-block")) tab.style.display = "block";
  for (const _ of [1, 2]) {
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    await document.fonts.ready;
  }
}"""
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
NOT_SHOWN = """(selector) => [...document.querySelectorAll(selector)]
  .filter((element) => !element.closest("details, .needs-js") && !element.checkVisibility())
  .map((element) => element.outerHTML.slice(0, 100))"""
TAPPED = (  # all but the links within a sentence
    ":is(button, summary, label, input[type=text], input[type=range], nav a, a[download]):visible"
    ":not(.md-overlay, .md-search *)"
)
TOO_SMALL = """(all) => all
  .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
  .map((target) => target.outerHTML.slice(0, 100))"""


@pytest.mark.parametrize(("colors", "phone"), [("light", False), ("dark", True)])
def test_page_is_accessible_and_fits_a_phone(visit, violations, address, colors, phone):
    tab = visit(address, color_scheme=colors, phone=phone)
    tab.evaluate(UNFOLD)
    assert violations(tab) == []
    if phone:
        assert tab.locator(TAPPED).evaluate_all(TOO_SMALL) == []
    tab.set_viewport_size({"width": 360, "height": 740})
    assert tab.evaluate(OVERFLOW) == 0


def test_the_checks_see_a_planted_fault(visit, violations):
    tab = visit("index.html", phone=True)
    tab.evaluate("""document.querySelector("article").innerHTML +=
        '<p style="color: #ddd; width: 400px">Faint and wide.</p><button>Small</button>';
        console.error("planted")""")
    assert [found.partition(":")[0] for found in violations(tab)] == ["color-contrast"]
    assert tab.locator(TAPPED).evaluate_all(TOO_SMALL) == ["<button>Small</button>"]
    assert tab.evaluate(OVERFLOW) > 0
    assert tab.problems.pop().startswith("planted")


def test_page_shows_everything_without_javascript(visit, address):
    tab = visit(address, java_script_enabled=False, phone=True)
    assert tab.locator("h1").is_visible()
    content = "article :is(p, pre, table, math, figcaption, .frame:not([hidden]) svg, figure > svg)"
    assert tab.evaluate(NOT_SHOWN, content) == []
    assert tab.locator("book-slider:not(details *, :has(svg:visible))").count() == 0
    assert tab.locator("button:visible, input:visible").count() == 0
    assert tab.evaluate(OVERFLOW) == 0


def test_chapter_is_light_to_load(published, chapter):
    assert len(gzip.compress((published / chapter).read_bytes())) < 250_000


def test_the_page_for_a_wrong_address_is_accessible(visit, violations):
    tab = visit("404.html")
    assert tab.locator("h1").inner_text() == "No such page"
    assert violations(tab) == []


def test_blocks_fit_a_desktop_without_scrolling(visit, chapter):
    tab = visit(chapter)
    tab.evaluate(UNFOLD)
    too_wide = """(all) => all.filter((code) => code.scrollWidth > code.clientWidth)
        .map((code) => code.textContent)"""
    assert tab.locator(".block .highlight pre > code").evaluate_all(too_wide) == []
