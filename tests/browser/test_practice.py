"""Practice tables in use, and the page's marks against Python's."""

import random
import re

import pytest
from playwright.sync_api import expect

from workings import practice
from workings.tables.terms import WORK, apply

pytestmark = pytest.mark.slow

GUIDE = "how-to-use.html"  # its practice table is of the kind min_max
MARK = """([problem, sheets]) => sheets.map((typed) => markProblem(problem, typed)
  .map(({verdict, comment}) => [verdict, comment]))"""
ADD_TABLES = """(problems) => document.querySelector("article").replaceChildren(
  ...problems.map((problem) => make("book-practice", {}, make(
    "script", {type: "application/json"}, JSON.stringify([problem])))))"""


class Sheet:
    """The page's first practice table, and the problem that its line of Python brings back."""

    def __init__(self, tab):
        self.tab, self.element = tab, tab.locator("book-practice").first
        self.comment = self.element.get_by_role("status")
        self.problem = eval(self.element.locator("code").inner_text(), {"practice": practice})
        self.blanks = self.problem.as_json()["blanks"]

    def box(self, at):
        return self.element.get_by_label(self.blanks[at]["label"], exact=True)

    def enter(self, at, value):
        self.box(at).fill(str(value))
        self.box(at).press("Enter")

    def sign(self, at):
        return self.box(at).evaluate(
            "(box) => getComputedStyle(box.parentNode, '::after').content"
        )[1]

    def button(self, name):
        return self.element.get_by_role("button", name=name)


def answer_sheets(problem, dice):
    """Right and empty; each mistake alone; each slip, followed through; and jumbles."""
    blanks = problem.as_json()["blanks"]
    right = [blank["text"] for blank in blanks]
    yield from (right, [""] * len(right))
    for at, blank in enumerate(blanks):
        for mistake in blank["mistakes"]:
            yield [*right[:at], str(mistake["value"]), *right[at + 1 :]]
        if not isinstance(blank["answer"], str):
            yield followed_through(problem, blanks, at)
    for _ in range(20):
        odd = ["", " ", "0", "-1", "1e300", "3/8", "50%", "2,5", "what", "tp"]
        yield [dice.choice([text, dice.choice(odd), text + "4"]) for text in right]


def followed_through(problem, blanks, slipped):
    own = {}
    for at, (key, blank) in enumerate(zip(problem.blanks, blanks, strict=True)):
        own[key] = blank["answer"]
        if blank["formula"] is not None:
            formula = problem.solution.formula(*key)
            own[key] = formula.worked(lambda leaf: own.get(leaf.key, leaf.value))
        if at == slipped:
            own[key] += 1
    return list(map(str, own.values()))


def test_the_page_marks_every_kind_as_python_does(visit):
    tab, verdicts = visit(GUIDE), set()
    for kind in practice.kinds():
        for seed in (1, 2, 3):
            problem = practice.problem(kind, seed=seed)
            sheets = list(answer_sheets(problem, random.Random(seed)))
            in_page = tab.evaluate(MARK, [problem.as_json(), sheets])
            assert {verdict for verdict, _ in in_page[0]} == {"right"}, (kind, seed)
            for typed, marks in zip(sheets, in_page, strict=True):
                wanted = problem.check(dict(zip(problem.blanks, typed, strict=True))).values()
                assert marks == [[it.verdict, it.comment] for it in wanted], (kind, seed, typed)
                verdicts |= {it.verdict for it in wanted}
    assert verdicts == {"right", "follows", "mistake", "wrong", "unreadable", "empty"}


def test_the_page_knows_every_operation(visit):
    tab = visit(GUIDE)
    for name in WORK:
        term = apply(
            name, *([2.5, 3] if name in ("+", "-", "×", "/", "^", "min", "max") else [2.5])
        )
        blank = {"key": [0, "a"], "answer": -99, "tolerance": 0, "mistakes": []}
        problem = {"givens": [], "blanks": [blank | {"formula": term.as_json()}]}
        typed = str(term.worked(lambda leaf: leaf.value))
        assert tab.evaluate(MARK, [problem, [[typed]]]) == [[["right", "Right."]]], name


def test_every_kind_is_accessible_and_fits_a_phone(visit, violations):
    tab = visit(GUIDE, phone=True)
    problems = [practice.problem(kind, seed=1).as_json() for kind in practice.kinds()]
    tab.evaluate(ADD_TABLES, problems)
    sizes = tab.locator("book-practice input").evaluate_all(
        "(all) => all.map((box) => Math.min(box.offsetWidth, box.offsetHeight))"
    )
    assert len(sizes) == sum(len(problem["blanks"]) for problem in problems)
    assert min(sizes) >= 44
    assert tab.evaluate("document.documentElement.scrollWidth") == 360
    assert violations(tab) == []


def test_the_keyboard_alone_works_a_table_in_order(visit, root):
    sheet = Sheet(visit(GUIDE, root))
    sheet.box(0).focus()
    for at, blank in enumerate(sheet.blanks):
        sheet.tab.keyboard.type(blank["text"])
        assert sheet.sign(at) != "✓"
        sheet.tab.keyboard.press("Enter")
        assert sheet.sign(at) == "✓"
    expect(sheet.comment).to_contain_text("All right")
    expect(sheet.element).to_have_attribute("data-done", "")


@pytest.mark.parametrize("colors", ["light", "dark"])
def test_a_slip_is_followed_and_a_mistake_is_named(visit, violations, colors):
    sheet = Sheet(visit(GUIDE, color_scheme=colors))
    typed = followed_through(sheet.problem, sheet.blanks, 0)
    marks = list(sheet.problem.check(dict(zip(sheet.problem.blanks, typed, strict=True))).values())
    follower = [mark.verdict for mark in marks].index("follows")
    for at in (0, follower):
        sheet.enter(at, typed[at])
    assert (sheet.sign(0), sheet.sign(follower)) == ("✗", "→")
    expect(sheet.comment).to_contain_text("earlier slip")
    assert violations(sheet.tab) == []
    sheet.enter(0, sheet.blanks[0]["text"])
    assert (sheet.sign(0), sheet.sign(follower)) == ("✓", "✗")

    mistake = sheet.blanks[follower]["mistakes"][0]
    sheet.box(follower).fill(str(mistake["value"]))
    sheet.box(follower).press("Tab")
    expect(sheet.comment).to_contain_text(mistake["message"])
    expect(sheet.box(follower)).to_have_attribute("aria-description", mistake["message"])


def test_a_finger_can_type_a_minus_and_sees_its_cell(visit):
    sheet = Sheet(visit(GUIDE, phone=True))
    sheet.tab.set_viewport_size({"width": 360, "height": 380})  # what a phone's keys leave
    sheet.box(0).tap()
    sheet.button("Plus or minus").tap()
    sheet.tab.keyboard.type("2.5")
    expect(sheet.box(0)).to_have_value("-2.5")
    for at in range(1, len(sheet.blanks)):
        sheet.button("Next").tap()
        expect(sheet.box(at)).to_be_focused()
        sheet.tab.wait_for_function("""() => {
          const {x, y, width, height} = document.activeElement.getBoundingClientRect();
          return document.elementFromPoint(x + width / 2, y + height - 2)?.matches(":focus");
        }""")
        expect(sheet.comment).to_be_in_viewport()


def test_a_shown_cell_gives_its_line_and_costs_the_tick(visit):
    sheet = Sheet(visit(GUIDE))
    sheet.button("Show cell").click()
    expect(sheet.comment).to_contain_text(sheet.problem.reveal(*sheet.problem.blanks[0]))
    assert sheet.box(1).input_value() == ""
    sheet.box(1).press("?")
    expect(sheet.box(1)).to_have_value(sheet.blanks[1]["text"])
    for at in range(2, len(sheet.blanks)):
        sheet.enter(at, sheet.blanks[at]["text"])
    sheet.tab.reload()
    expect(sheet.comment).to_contain_text("with help")
    assert sheet.element.get_attribute("data-done") is None


def test_new_numbers_lose_nothing_and_survive_a_reload(visit):
    first = Sheet(visit(GUIDE))
    first.enter(0, 77)
    first.button("New numbers").click()
    first.tab.reload()
    second = Sheet(first.tab)
    assert second.problem.seed != first.problem.seed
    expect(second.element.locator(".question")).to_have_text(second.problem.question)
    assert second.box(0).input_value() == ""
    while Sheet(first.tab).problem.seed != first.problem.seed:
        first.button("New numbers").click()
    assert first.box(0).input_value() == "77"
    first.tab.once("dialog", lambda dialog: dialog.accept())
    first.button("Start over").click()
    expect(first.box(0)).to_have_value("")


def test_saved_cells_do_not_land_on_other_numbers(visit):
    sheet = Sheet(visit(GUIDE))
    sheet.enter(0, 77)

    def with_other_numbers(route):
        html = route.fetch().text()
        route.fulfill(
            body=re.sub(r'("rows":.*?"text":")', r"\g<1>1", html, count=1), content_type="text/html"
        )

    sheet.tab.route(f"**/{GUIDE}", with_other_numbers)
    sheet.tab.reload()
    assert sheet.box(0).input_value() == ""
    sheet.enter(0, 88)
    sheet.tab.unroute_all()
    sheet.tab.reload()
    assert sheet.box(0).input_value() == "77"
