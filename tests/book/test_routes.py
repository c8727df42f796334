"""The courses on the page for teachers take no chapter before those that it needs."""

import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "for-teachers.md").read_text(encoding="utf-8")
CHAPTERS = sorted(int(path.name[:2]) for path in (DOCS / "chapters").glob("*.md"))


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


WEEKS = [line.split("|")[2:-1] for line in re.findall(r"^\| \d+ \|.*", PAGE, re.M)]
SIX, TWELVE, FIRST_HALF, SECOND_HALF = zip(*WEEKS, strict=True)
ROUTES = {6: SIX, 12: TWELVE, 24: FIRST_HALF + SECOND_HALF}
NEEDS = {chapter: list(range(1, chapter)) for chapter in range(1, 13)} | {
    int(chapter): numbers(needs)
    for chapter, needs in re.findall(r"^\| \[(\d+)\..*?\| (.*?) \|", PAGE, re.M)
}


@pytest.mark.parametrize("length", ROUTES)
def test_a_route_fills_its_weeks_in_an_order_that_works(length):
    assert sum(bool(numbers(week)) for week in ROUTES[length]) == length
    route = numbers(" ".join(ROUTES[length]))
    for place, chapter in enumerate(route):
        assert set(NEEDS[chapter]) <= set(route[:place]), chapter


def test_the_longest_route_and_the_needs_cover_every_chapter():
    assert numbers(" ".join(ROUTES[24])) == sorted(NEEDS) == CHAPTERS
