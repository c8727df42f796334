"""Sliders, answers, search and the rest, used by keyboard, by touch and from disk."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

CHAPTER = "chapters/04-least-squares.html"
GUIDE = "how-to-use.html"  # its exercise's answer is 12 / 25


@pytest.fixture(params=["served", "from disk"])
def root(request, hosted, published):
    return hosted if request.param == "served" else f"{published.as_uri()}/"


def test_slider_follows_the_keyboard(visit, root):
    slider = visit(CHAPTER, root).locator("book-slider").first
    texts = slider.locator(".frame").evaluate_all("(all) => all.map((frame) => frame.dataset.text)")
    control = slider.get_by_role("slider")
    for key, text in [("Home", texts[0]), ("ArrowRight", texts[1]), ("End", texts[-1])]:
        control.press(key)
        assert slider.locator(".frame:visible").get_attribute("data-text") == text
        assert slider.locator("output").inner_text() == text
        assert control.get_attribute("aria-valuetext") == text


def test_slider_follows_a_finger(visit):
    slider = visit(CHAPTER, phone=True).locator("book-slider").first
    first = slider.locator(".frame").first
    assert not first.is_visible()
    slider.get_by_role("slider").tap(position={"x": 2, "y": 22})
    assert first.is_visible()


def test_numbers_are_read_as_people_write_them(visit):
    readings = {
        "0.48": [0.48],
        " 0,48 ": [0.48],
        ".48": [0.48],
        "0,480": [0.48],
        "12/25": [0.48],
        "1,2 / 2,5": [0.48],
        "4.8e-1": [0.48],
        "48 %": [0.48, 48],
        "\N{MINUS SIGN}3": [-3],
        "-$426.30": [-426.3],
        "+7": [7],
        "0": [0],
        "½": [0.5],
        "5.914": [5.914],
        "1,229": [1229, 1.229],
        "1\N{NO-BREAK SPACE}229": [1229],
        "11,624,370": [11624370],
        "1,229.5": [1229.5],
        "1.229,5": [1229.5],
    }
    no_numbers = ["", ".", "-", "%", "e5", "abc", "1/0", "1/2/3", "1 1/2", "1½", "10²", "0x10"]
    no_numbers += ["1,2,3", "1 2", "Infinity", "1e999", "0.48 or 0.5", "--3"]
    tab = visit(GUIDE)
    for typed, values in (readings | dict.fromkeys(no_numbers, [])).items():
        assert tab.evaluate("readNumber", typed) == pytest.approx(values), typed


def test_answer_is_judged_on_enter(visit, root):
    box = visit(GUIDE, root).locator("book-answer")
    verdicts = {"0.48": "Right", "0,48": "Right", "12/25": "Right", "48%": "Right", "": "Type an"}
    verdicts |= {"0.484": "Right", "0.49": "Not yet", "48": "Not yet", "<b>half": "one number"}
    for typed, verdict in verdicts.items():
        box.get_by_label("Your answer").fill(typed)
        box.get_by_label("Your answer").press("Enter")
        assert verdict in box.get_by_role("status").inner_text(), typed


def test_only_the_right_choice_counts_by_touch(visit):
    tab = visit("chapters/01-learning-from-data.html", phone=True)
    box = tab.locator("book-answer:has(fieldset)").first
    box.get_by_role("button").tap()
    assert "Choose" in box.get_by_role("status").inner_text()
    accepted = []
    for choice in box.get_by_role("radio").all():
        choice.tap()
        box.get_by_role("button").tap()
        if "Right" in box.get_by_role("status").inner_text():
            accepted.append(choice.get_attribute("value"))
    assert accepted == [box.get_attribute("data-answer")]


@pytest.mark.parametrize(
    ("words", "page"),
    [
        ("gini", "07-decision-trees"),
        ("recall", "08-judging-a-classifier"),
        ("one-hot", "03-preparing-data"),
        ("calibr", "12-thresholds"),
        ("KNNImputer", "prepare"),
    ],
)
def test_first_search_result_is_the_right_page(visit, root, words, page):
    tab = visit(GUIDE, root)
    tab.keyboard.press("/")
    tab.keyboard.type(words)
    tab.keyboard.press("Enter")
    tab.wait_for_url(lambda url: GUIDE not in url)
    assert page in tab.url.partition("#")[0]


@pytest.mark.parametrize("colors", ["light", "dark"])
def test_search_dialog(visit, violations, colors):
    tab = visit(GUIDE, phone=True, color_scheme=colors)
    tab.get_by_role("button", name="Search").tap()
    tab.get_by_role("searchbox").fill("<img src=x> qqq:^~*")
    expect(tab.locator("dialog [role=status]")).to_have_text("No sections found")
    tab.get_by_role("searchbox").fill("residuals")
    expect(tab.locator("dialog mark").first).to_have_text(re.compile("residual", re.IGNORECASE))
    assert violations(tab) == []
    tab.keyboard.press("ArrowDown")
    expect(tab.locator("dialog a").first).to_be_focused()
    tab.keyboard.press("Escape")
    expect(tab.get_by_role("dialog")).to_be_hidden()


def test_colors_follow_the_system_until_the_reader_chooses(visit):
    def paper(tab):
        return tab.evaluate("getComputedStyle(document.body).backgroundColor")

    light, dark = "rgb(253, 251, 247)", "rgb(23, 25, 30)"
    assert paper(visit(GUIDE, color_scheme="dark", java_script_enabled=False)) == dark
    tab = visit(GUIDE, color_scheme="dark")
    tab.get_by_role("button", name="Dark page", pressed=True).press("Enter")
    assert paper(tab) == light
    tab.locator(".page-turn [rel=next]").click()
    tab.wait_for_url("**/01-*")
    assert paper(tab) == light


def test_contents_open_on_a_phone_without_javascript(visit):
    tab = visit(GUIDE, phone=True, java_script_enabled=False)
    tab.get_by_role("button", name="Table of contents").tap()
    tab.locator("#contents").get_by_role("link", name="4 Least squares").tap()
    expect(tab.locator(".eyebrow")).to_have_text("Chapter 4")


def test_tabs_follow_the_arrow_keys(visit):
    tabs = visit(GUIDE).locator(".tabbed-set").first
    assert "source .venv" in tabs.locator(".tabbed-content:visible").inner_text()
    tabs.get_by_role("radio").first.press("ArrowRight")
    assert "Scripts" in tabs.locator(".tabbed-content:visible").inner_text()


def test_copy_gives_the_program_and_outputs_have_no_button(visit):
    tab = visit(GUIDE, permissions=["clipboard-read", "clipboard-write"])
    tab.locator(".block .copy").first.click()
    expect(tab.locator(".block .copy").first).to_have_text("Copied")
    program = 'from workings import datasets\n\nprint(datasets.load("apartments"))\n'
    assert tab.evaluate("navigator.clipboard.readText()") == program
    assert tab.locator(".output .copy").count() == 0
