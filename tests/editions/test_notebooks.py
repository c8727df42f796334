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


def text_of(output):
    """What a cell printed, or the plain form of a table that it showed."""
    if "text/html" in output.get("data", {}):
        return output.data["text/plain"] + "\n"
    return output.text if output.get("name") == "stdout" else ""


def test_steps_and_practice_tables_work_and_are_solved_in_one_edition_only(
    sample_edition, tmp_path
):
    solved, unsolved = (
        nbformat.read(sample_edition / f"01-line{end}.ipynb", 4) for end in ("", "-no-solutions")
    )
    assert solved.cells[: len(unsolved.cells)] == unsolved.cells
    assert solved.cells[len(unsolved.cells)].source == "## Solutions"
    NotebookClient(solved, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in solved.cells for output in cell.get("outputs", [])]
    verdicts = re.findall("Right so far: 0|Not yet|All right", "".join(map(text_of, outputs)))
    assert verdicts == ["Right so far: 0", "Not yet", "All right"]
    assert sum("text/html" in output.get("data", {}) for output in outputs) == 3


def test_the_page_links_to_a_whole_notebook(published, chapter, notebook):
    nbformat.validate(notebook)
    html = (published / f"chapters/{chapter.path.stem}.html").read_text("utf-8")
    assert f'href="../downloads/{chapter.path.stem}.ipynb"' in html
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    assert {block.copied_code for block in chapter.blocks} - {""} <= set(code)
    prose = prose_of(notebook)
    assert not PAGE_SYNTAX.search(CODE.sub("", prose))
    assert prose.count("From the package, `") == html.count('<figure class="source">')
    for exercise in chapter.exercises:
        assert exercise.number in re.findall(r"### Exercise (\d+\.\d+)", prose)
        is_solved = exercise.number in re.findall(r"### Solution (\d+\.\d+)", prose)
        assert is_solved == ("solution" in exercise.folded)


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
    for block in filter(lambda block: block.visible_code, chapter.blocks):
        outputs, result = cells[block.copied_code].outputs, book.result(block)
        place = f"{chapter.name}:{block.line}"
        assert "".join(map(text_of, outputs)).split() == result.printed.split(), place
        tables = sum("<table" in output.get("data", {}).get("text/html", "") for output in outputs)
        assert tables >= sum(output["kind"] == "table" for output in result.outputs), place
        figures = sum("image/png" in output.get("data", {}) for output in outputs)
        assert figures == sum(output["kind"] == "figure" for output in result.outputs), place
        assert any("ename" in output for output in outputs) == ("raises" in block.options), place
