"""The published notebooks hold their chapters, and print what the pages show."""

import re

import nbformat
import pytest
from nbclient import NotebookClient
from published import ADDRESS

pytestmark = pytest.mark.slow

PAGE_SYNTAX = re.compile(
    r"\{\{ | !\}|\[\[|^ *(!!!|\?\?\?|===) |^: |```source|\{: |\.md\b[^`]|[\ue000\ue001]|\?\?",
    re.MULTILINE,
)
CODE = re.compile(r"(`+).*?\1", re.DOTALL)


@pytest.fixture
def notebook(published, chapter):
    return nbformat.read(published / f"downloads/{chapter.path.stem}.ipynb", 4)


def prose_of(notebook):
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def test_the_page_links_to_a_whole_notebook(published, chapter, notebook):
    nbformat.validate(notebook)
    html = (published / f"chapters/{chapter.path.stem}.html").read_text("utf-8")
    assert f'href="../downloads/{chapter.path.stem}.ipynb"' in html
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    assert sorted(code) == sorted(block.code.rstrip("\n") for block in chapter.blocks)
    prose = prose_of(notebook)
    assert not PAGE_SYNTAX.search(CODE.sub("", prose))
    assert prose.count("From the package, `") == html.count('<figure class="source">')
    for exercise in chapter.exercises:
        assert f"### Exercise {exercise.number}" in prose
        assert f"### Solution {exercise.number}" in prose


def test_links_lead_to_places_in_the_hosted_book(published, notebook):
    links = re.findall(rf"\]\({re.escape(ADDRESS)}([^#)]*)#?([^)]*)\)", prose_of(notebook))
    assert links
    for path, anchor in links:
        html = (published / (path or "index.html")).read_text("utf-8")
        assert not anchor or f'id="{anchor}"' in html


def test_running_it_gives_the_books_output(book, chapter, notebook, tmp_path, monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)  # as for a reader, figures appear in cells
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    cells = {cell.source: cell for cell in notebook.cells if cell.cell_type == "code"}
    book.run(chapter.blocks)
    for block in chapter.blocks:
        outputs, result = cells[block.code.rstrip("\n")].outputs, book.result(block)
        place = f"{chapter.name}:{block.line}"
        printed = "".join(output.text for output in outputs if output.get("name") == "stdout")
        assert printed == result.printed, place
        figures = sum("image/png" in output.get("data", {}) for output in outputs)
        assert figures == sum(output["kind"] == "figure" for output in result.outputs), place
        assert any("ename" in output for output in outputs) == ("raises" in block.options), place
