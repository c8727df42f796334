"""The published PDF, as Poppler reads it."""

import re
import shutil
import subprocess

import pytest
from published import ADDRESS
from pypdf import PdfReader

pytestmark = pytest.mark.slow

RIGHT_MARGIN = (210 - 25) / 25.4 * 72  # in points from the left edge of the paper


@pytest.fixture(scope="module")
def file(published):
    return published / "downloads/workings.pdf"


@pytest.fixture(scope="module")
def reader(file):
    return PdfReader(file)


@pytest.fixture(scope="module")
def pages(file):
    return pdftotext(file, "-layout").split("\f")[:-1]


def pdftotext(file, option):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed. It comes with Poppler.")
    return subprocess.check_output(["pdftotext", option, file, "-"], encoding="utf-8")


def letters(text):
    return re.sub(r"\W", "", text).lower()


def bookmarks(reader):
    """The page on which each chapter, or other page of the site, starts."""
    titles = [entry for entry in reader.outline if not isinstance(entry, list)]
    return {entry.title: reader.get_destination_page_number(entry) + 1 for entry in titles}


def test_a_title_page_comes_first_and_the_others_are_numbered(pages):
    assert pages[0].split()[0] == "Workings"
    heads = [page.strip().splitlines()[0] for page in pages[1:]]
    assert [head.split()[-1] for head in heads] == [str(n) for n in range(2, len(pages) + 1)]


def test_the_contents_give_the_page_of_every_heading(reader, pages):
    first = bookmarks(reader)["How to use this book"]
    entries = re.findall(r"(?m)^ *(?:\d+ +)?(\S.*?) {2,}(\d+)$", "\n".join(pages[1 : first - 1]))
    assert len(entries) > 100
    for title, number in entries:
        assert letters(title) in letters(pages[int(number) - 1]), title


def test_a_chapter_has_its_bookmark_solutions_and_tabs(reader, pages, chapter):
    starts = bookmarks(reader)
    start = starts[f"{chapter.chapter}. {chapter.text.split(maxsplit=1)[1].splitlines()[0]}"]
    end = min(number for number in starts.values() if number > start)
    text, back = (
        letters("".join(page.strip().partition("\n")[2] for page in part))
        for part in (pages[start - 1 : end - 1], pages[starts["Solutions"] - 1 :])
    )
    solved = set()
    for exercise in chapter.exercises:
        assert letters(f"Exercise {exercise.number}") in text
        solution = exercise.folded.get("solution", exercise.end)
        solved |= {block.start for block in exercise.blocks if block.start > solution}
    for block in chapter.blocks:
        place = back if block.start in solved else text
        assert "fold" in block.options or letters(block.visible_code) in place, block.line


def test_questions_are_whole_and_lead_to_their_solutions_at_the_back(sample_edition):
    file = sample_edition / "sample.pdf"
    pages = pdftotext(file, "-layout").split("\f")
    first = bookmarks(PdfReader(file))["Solutions"]
    front, back = "".join(pages[: first - 1]), "".join(pages[first - 1 :])
    assert re.findall(r"slope: ([\d.]+)", front) == ["0.0", "0.5", "2.0"]
    assert "downhill" in front
    for answer in ["0.925", "It divides one sum"]:
        assert answer in back
        assert answer not in front
    titles = ["Practice 1.1", *(f"Exercise 1.{count}" for count in range(1, 5))]
    numbers = re.findall(r"Solution on page (\d+)", front)
    for title, number in zip(titles, numbers, strict=True):
        assert int(number) >= first
        assert letters(title) in letters(pages[int(number) - 1])


def test_every_section_has_a_bookmark(reader, chapter):
    place = [getattr(entry, "title", "").split(".")[0] for entry in reader.outline]
    sections = reader.outline[place.index(str(chapter.chapter)) + 1]
    titles = [entry.title for entry in sections if not isinstance(entry, list)]
    headings = re.findall(r"(?m)^## (.*)", chapter.prose)
    assert [letters(title) for title in titles] == [letters(heading) for heading in headings]
    assert [title.count(" ") for title in titles] == [heading.count(" ") for heading in headings]


def test_no_word_runs_into_the_margin(file):
    outside = [
        (number, word)
        for number, page in enumerate(pdftotext(file, "-bbox").split("<page ")[1:], 1)
        for right, word in re.findall(r'xMax="([\d.]+)"[^>]*>([^<]*)', page)
        if float(right) > RIGHT_MARGIN + 2
    ]
    assert outside == []


def test_links_lead_within_the_pdf_or_to_the_web(reader):
    links = [link.get_object() for page in reader.pages for link in page.get("/Annots", [])]
    places = {link["/Dest"] for link in links if "/Dest" in link}
    assert any("-term-" in place for place in places)
    assert places <= reader.named_destinations.keys()
    addresses = {link["/A"]["/URI"] for link in links if "/A" in link}
    assert ADDRESS in addresses
    assert all(address.startswith("http") for address in addresses)
