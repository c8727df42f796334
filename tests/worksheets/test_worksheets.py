"""Worksheets, as a teacher gets them from the command line."""

import re
import subprocess
import sys
from itertools import pairwise

import docx
import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader

from workings import practice
from workings.__main__ import main
from workings.tables.layout import Cell, Layout, Row
from workings.worksheets import versions
from workings.worksheets.handout import MARGIN, PAPERS, handout, typeset
from workings.worksheets.saving import FORMATS
from workings.worksheets.versions import draw_versions
from workings.worksheets.widths import POINTS, fitted

KIND = ["least_squares"]
TITLE = r"Quiz #1: <b>50% & *more*</b> $x_1$ \end"


def written(folder, format, *options, kinds=KIND, seed=1):
    """Run the command, and return the paths of the sheets and of the key."""
    usual = ["--versions", "3", "--seed", str(seed), "--format", format, "--output", str(folder)]
    main(["worksheet", *kinds, *usual, *options])
    return [folder / f"worksheet-{seed}{end}.{FORMATS[format][0]}" for end in ["", "-key"]]


def text_of(path):
    """What a file says, with the hyphens and underscores that the package prints."""
    return re.sub(r"−|\\ensuremath\{-\}", "-", source_of(path)).replace(r"\_", "_")


def source_of(path):
    if path.suffix == ".docx":
        return "\n".join(paragraph.text for paragraph in docx.Document(path).paragraphs)
    text = path.read_text(encoding="utf-8")
    return MarkdownIt().render(text) if path.suffix == ".md" else text


def seeds_in(path):
    return [int(seed) for seed in re.findall(r"least_squares, seed (\d+)", text_of(path))]


@pytest.mark.parametrize("format", FORMATS)
def test_a_sheets_seed_brings_back_its_problem_and_only_the_key_solves_it(format, tmp_path):
    sheets, key = written(tmp_path, format)
    assert seeds_in(sheets) == seeds_in(key) == [v[0].seed for v in draw_versions(KIND, 3, 1)]
    assert (text_of(sheets).count("Name:"), text_of(key).count("Name:")) == (3, 0)
    for seed in seeds_in(sheets):
        problem = practice.problem("least_squares", seed=seed)
        slope = problem.reveal("result", "slope")
        assert problem.question in text_of(sheets)
        assert slope in text_of(key)
        assert slope not in text_of(sheets)


def test_the_word_files_hold_the_blank_table_and_the_solved_one(tmp_path):
    sheets, key = written(tmp_path, "docx")
    problem = practice.problem("least_squares", seed=seeds_in(sheets)[0])
    blank, solved = (docx.Document(path).tables[0].columns[-1].cells for path in [sheets, key])
    products = problem.solution["dx × dy"].tolist()
    assert [cell.text for cell in blank] == ["dx × dy", *[""] * 7]
    assert [cell.text for cell in solved[1:] if cell.text] == [
        typeset(f"{number:zg}") for number in [*products, sum(products)]
    ]


@pytest.mark.parametrize("kind", practice.kinds())
def test_every_blank_has_one_place_on_the_sheet_and_an_answer_in_the_key(kind):
    problem = practice.problem(kind, seed=0)
    for is_key in [False, True]:
        [version] = handout([[problem]], "Quiz", "a4", is_key=is_key, seeds=True).versions
        [task] = version.tasks
        places = [cell.text for cell in task.table.cells().values() if "answer" in cell.style]
        places += task.results.values()
        assert [bool(text) for text in places] == [is_key] * len(problem.blanks)


@pytest.mark.parametrize("kind", practice.kinds())
def test_thirty_versions_differ_and_none_has_the_answers_of_the_next(kind):
    problems = [problem for [problem] in draw_versions([kind], 30, 0)]
    assert len({(problem.question, repr(problem.table)) for problem in problems}) == 30
    for problem, following in pairwise(problems):
        copied = {key: problem.solution.value(*key) for key in problem.blanks}
        assert copied != {key: following.solution.value(*key) for key in following.blanks}


def test_answers_do_not_repeat_while_there_are_new_ones():
    assert len({repr(problem.solution) for [problem] in draw_versions(KIND, 100, 0)}) == 100


def test_a_kind_that_runs_out_says_so(monkeypatch):
    monkeypatch.setattr(versions, "FRESH_SEEDS", 2)
    with pytest.raises(ValueError, match="only 2 different problems"):
        draw_versions(KIND, 3, 0)


def test_another_seed_gives_another_exam_and_more_versions_keep_the_first(tmp_path):
    first = seeds_in(written(tmp_path, "html")[0])
    assert not set(first) & set(seeds_in(written(tmp_path, "html", seed=2)[0]))
    assert seeds_in(written(tmp_path / "more", "html", "--versions", "5")[0])[:3] == first


def test_without_a_seed_the_new_one_is_reported(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    main(["worksheet", "least_squares"])
    seed = int(re.search(r"--seed (\d+)", capsys.readouterr().out)[1])
    assert seeds_in(tmp_path / f"worksheet-{seed}.html") == [
        draw_versions(KIND, 1, seed)[0][0].seed
    ]


def test_hidden_seeds_are_in_the_key_only(tmp_path):
    sheets, key = written(tmp_path, "html", "--hide-seeds")
    assert (len(seeds_in(sheets)), len(seeds_in(key))) == (0, 3)


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_a_title_stays_text(format, tmp_path):
    sheets, _ = written(tmp_path, format, "--title", TITLE)
    assert r"Quiz #1: &lt;b&gt;50% &amp; *more*&lt;/b&gt; $x_1$ \end" in text_of(sheets)


@pytest.mark.parametrize("name", ["worksheet-1.html", "worksheet-1-key.html"])
def test_nothing_is_overwritten(name, tmp_path, capsys):
    (tmp_path / name).write_text("edited")
    with pytest.raises(SystemExit, match="1"):
        written(tmp_path, "html")
    assert "exists already" in capsys.readouterr().err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["edited"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["least_square"], "no kind of problem 'least_square'. Choose from"),
        (["least_squares", "--versions", "0"], "whole number from 1 to 1,000"),
        (["least_squares", "--seed", "1.5"], "got '1.5', but needs a whole number"),
        (["least_squares", "--format", "pdf"], "invalid choice: 'pdf'"),
        (["least_squares", "--title", " "], "needs some text"),
        (["least_squares", "--output", __file__], "needs a folder"),
        (["least_squares", "--format", "docx"], "pip install python-docx"),
    ],
)
def test_a_bad_request_gets_a_message_and_no_file(
    arguments, message, tmp_path, capsys, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "docx", None)
    with pytest.raises(SystemExit, match="[12]"):
        main(["worksheet", *arguments])
    assert message in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_the_command_line_prints_a_problem_and_on_request_its_solution(capsys):
    problem = practice.problem("least_squares", seed=7)
    main(["problem", "least_squares", "--seed", "7"])
    assert capsys.readouterr().out == f"{problem}\n"
    command = [sys.executable, "-m", "workings", "problem", "least_squares", "--seed", "7"]
    printed = subprocess.check_output([*command, "--solution"], encoding="utf-8")
    assert str(problem.solution) in printed


def test_the_command_line_lists_the_kinds(capsys):
    main(["kinds"])
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == practice.kinds()


@pytest.mark.parametrize(("n_columns", "shrinks"), [(2, False), (6, False), (14, True)])
def test_a_table_fits_the_paper_and_shrinks_only_if_it_must(n_columns, shrinks):
    head, row = [Cell("a long name of a column")], [Cell("", "number answer")]
    widths, points = fitted(Layout([Row(head * n_columns)], [Row(row * n_columns)]), "a4")
    assert sum(widths) <= PAPERS["a4"][0] - 2 * MARGIN
    assert (points < POINTS) == shrinks


def printed_by_pdflatex(path):
    subprocess.run(["pdflatex", "-halt-on-error", path.name], cwd=path.parent, check=True)
    assert "Overfull" not in path.with_suffix(".log").read_text(errors="replace")


def printed_by_libreoffice(path):
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", path.name]
    subprocess.run(command, cwd=path.parent, check=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("format", "to_pdf"), [("latex", printed_by_pdflatex), ("docx", printed_by_libreoffice)]
)
def test_every_kind_prints_and_no_page_mixes_versions(format, to_pdf, tmp_path):
    for path in written(tmp_path, format, "--title", TITLE, kinds=practice.kinds()):
        to_pdf(path)
        pages = [page.extract_text() for page in PdfReader(path.with_suffix(".pdf")).pages]
        on_pages = [re.findall(r"V ?ersion ?(\d)", page) for page in pages]
        assert all(len(set(numbers)) == 1 for numbers in on_pages)
        assert sum(map(len, on_pages)) == 3 * len(practice.kinds())
        assert pages[0].replace(" ", "").startswith(TITLE.replace(" ", ""))
        headings = r"\s*(Quiz|\d+\. )"  # so no problem is parted across pages
        assert [page[:40] for page in pages if not re.match(headings, page)] == []
