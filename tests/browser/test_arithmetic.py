"""A cell shows its arithmetic to a mouse, a finger and a keyboard, in a page and in a notebook."""

import pytest
from playwright.sync_api import expect

from workings import explain

pytestmark = pytest.mark.slow

GUIDE = "how-to-use.html"  # its first worked table is the standard deviation of 2, 4 and 9
TABLE = explain.standard_deviation([2, 4, 9])
PLACES = "[scrollY, document.documentElement.scrollHeight, document.documentElement.scrollWidth]"


def grid(tab):
    return tab.get_by_role("grid").first


def cell(tab, text):
    return grid(tab).get_by_role("gridcell", name=text, exact=True).first


def line(tab):
    return tab.locator(".arithmetic-line[role=status]")


@pytest.mark.parametrize("action", ["hover", "tap"])
def test_a_cell_shows_its_line_and_operands_and_nothing_moves(visit, root, violations, action):
    tab = visit(GUIDE, root, phone=action == "tap")
    grid(tab).evaluate("(table) => table.scrollIntoView({block: 'center'})")
    tab.evaluate("document.fonts.ready")
    before = tab.evaluate(PLACES)
    getattr(cell(tab, "26"), action)()
    expect(line(tab)).to_have_text(TABLE.arithmetic("sum", "squared"))
    expect(line(tab)).to_be_in_viewport(ratio=1)
    assert grid(tab).locator(".operand").all_inner_texts() == ["9", "1", "16"]
    assert tab.evaluate(PLACES) == before
    assert violations(tab) == []
    getattr(tab.locator("#check-any-cell + p"), action)()
    expect(line(tab)).to_be_empty()
    assert tab.locator(".operand").count() == 0


def test_a_table_is_one_tab_stop_and_the_arrows_move_in_it(visit):
    tab = visit(GUIDE)
    grid(tab).locator("[tabindex]").focus()
    for key, place in [
        ("ArrowRight", (0, "squared")),
        ("ArrowRight", (0, "squared")),
        ("ArrowUp", (0, "squared")),
        ("ArrowDown", (1, "squared")),
        ("ArrowLeft", (1, "- mean")),
        ("End", (1, "squared")),
    ]:
        tab.keyboard.press(key)
        assert line(tab).text_content() == TABLE.arithmetic(*place)
    tab.keyboard.press("Escape")
    assert line(tab).text_content() == ""
    for away, back in [("Tab", "Shift+Tab"), ("Shift+Tab", "Tab")]:
        tab.keyboard.press(away)
        assert tab.locator(".table-scroll:focus-within [role=grid]").count() == 0
        tab.keyboard.press(back)
        assert line(tab).text_content() == TABLE.arithmetic(1, "squared")


def test_the_line_stays_in_the_window_when_the_foot_of_its_table_does_not(visit):
    tab = visit("index.html", phone=True)
    tab.set_viewport_size({"width": 360, "height": 480})
    tapped = grid(tab).locator("[data-line]").first
    tapped.tap()
    expect(line(tab)).to_have_text(tapped.get_attribute("data-line"))
    expect(line(tab)).to_be_in_viewport(ratio=1)


def test_a_table_that_a_run_prints_answers_too(visit):
    tab = visit(GUIDE)
    block = tab.locator(".block:has([role=grid])").first
    block.get_by_role("button", name="Edit").click()
    code = "from workings import explain\nprint(explain.standard_deviation([0, 20]))"
    block.get_by_role("textbox").fill(code)
    block.get_by_role("button", name="Run").click()
    cell(tab, "100").click()
    expect(line(tab)).to_have_text("(-10)² = 100")


def test_a_notebook_runs_the_script_with_each_table_and_text_stays_text(visit):
    tab = visit("404.html")
    tab.goto("about:blank")
    tables = [TABLE, explain.outcomes(["<b>yes", "no"], ["no", "no"], "<b>yes")]
    tab.set_content("<body>" + "".join(it._repr_mimebundle_()["text/html"] for it in tables))
    assert tab.locator(".arithmetic-hint").count() == 2
    tab.get_by_role("grid").last.locator("[data-line]").first.click()
    expect(line(tab)).to_have_text(tables[1].arithmetic(0, "outcome"))
    assert "<b>yes" in line(tab).text_content()


@pytest.mark.parametrize("phone", [False, True])
def test_the_home_page_opens_on_a_line_and_a_way_to_practice(visit, phone):
    tab = visit("index.html", phone=phone)
    expect(line(tab)).to_contain_text("×")
    expect(line(tab)).to_be_in_viewport(ratio=1)
    assert grid(tab).evaluate("(table) => table.offsetWidth <= table.parentNode.offsetWidth")
    if phone:
        expect(tab.get_by_role("link", name="Try a table")).to_be_in_viewport(ratio=1)
        tab.get_by_role("link", name="Try a table").tap()
    expect(tab.locator("book-practice input").last).to_be_in_viewport(ratio=1)
