"""Answer boxes: what they read, what they accept, and what they tell whoever keeps the work."""

import pytest
from typed_cases import NO_NUMBERS, NUMBERS

pytestmark = pytest.mark.slow


@pytest.fixture
def tab(visit, hosted_sample):
    return visit("01-line.html", hosted_sample)


def box_of(tab, title):
    return tab.locator(f'book-answer[data-id="line/{title}/answer"]')


def said(box, typed):
    box.get_by_label("Your answer").fill(typed)
    box.get_by_label("Your answer").press("Enter")
    return box.get_by_role("status").inner_text()


def test_the_page_reads_numbers_as_the_package_does(tab):
    cases = NUMBERS | dict.fromkeys(NO_NUMBERS)
    assert {text: tab.evaluate("readNumber", text) for text in cases} == cases


def test_a_unit_is_passed_over_unless_it_changes_the_number(tab):
    cases = {"2600 dollars": 2600, "$2,600 a month": 2600, "45 per cent": 0.45, "12 m²": 12}
    cases |= dict.fromkeys(["3 million", "2 thirds", "2.6 k", "1 or two", "dollars"])
    assert {text: tab.evaluate("readAnswer", text) for text in cases} == cases


def test_the_last_digit_counts(tab):
    box = box_of(tab, "a-share")
    for typed in ["0.925", "37/40", "92.5%", "w = 0.925", "37/40 = 0.925", "0.925 of them"]:
        assert said(box, typed) == "✓ Right.", typed
    for typed in ["0.924", "0.926"]:
        assert said(box, typed).startswith("✗ Not yet. It is close"), typed
    for typed in ["0.93", "0.92", "92.5"]:
        assert said(box, typed).startswith("✗ Not yet."), typed
    assert said(box, "0.925%").startswith("✗ Not yet. That reads as 0.00925.")


def test_a_percentage_may_have_its_sign(tab):
    box = box_of(tab, "a-percentage")
    marks = {typed: said(box, typed)[0] for typed in ["45", "45%", "45 percent", "0.45%", "45.1"]}
    assert marks == {"45": "✓", "45%": "✓", "45 percent": "✓", "0.45%": "✗", "45.1": "✗"}


def test_a_box_reports_its_entry_and_takes_it_back(tab):
    tab.evaluate("heard = []; addEventListener('book-work', ({ detail }) => heard.push(detail))")
    said(box_of(tab, "a-share"), "37/40")

    def restore(title, value, right):
        box = box_of(tab, title)
        send = "(box, detail) => box.dispatchEvent(new CustomEvent('book-restore', { detail }))"
        box.evaluate(send, {"value": value, "right": right})
        entry = box.evaluate("(box) => box.querySelector('form').elements.answer.value")
        return entry, box.get_by_role("status").inner_text()

    assert restore("a-share", "<b>0.9", True) == ("<b>0.9", "")
    assert restore("a-choice", "uphill", True) == ("uphill", "✓ Right.")
    assert restore("a-choice", "", False) == ("", "")
    work = {"id": "line/a-share/answer", "value": "37/40"}
    assert tab.evaluate("heard") == [work | {"right": False}, work | {"right": True}]
