"""The authors' command."""

import pytest

from bookbuild.__main__ import main
from bookbuild.chromium import MISSING, find_chromium

PAGE = """
# The shop

```python caption="A total of {{ 20 }}."
from shop.till import Receipt, price

print(Receipt())
```

It costs ${{ price() }}$.{! price() > 1 !} See [more](04-unwritten.md), [cost](02-b.md#term-cost).
"""


@pytest.fixture
def check(shared_sample, monkeypatch, capsys):
    monkeypatch.chdir(shared_sample.root)
    shared_sample.write("docs/02-b.md", "[[cost]]\n\n```python\n1 / 0\n```")

    def run(page, *options):
        shared_sample.write("docs/03-shop.md", page)
        return main(["check", "docs/03-shop.md", *options]), capsys.readouterr().out

    return run


def test_it_prints_one_page_as_read_and_forgives_unwritten_pages(check):
    status, printed = check(PAGE)
    assert status == 0
    assert "total 20\n[caption: A total of 20.]\n\nIt costs $20$. See" in printed
    assert "1 blocks, 1 runnable, 1 tables, 0 figures" in printed
    assert "not written yet" in printed
    assert "docs/03-shop.md:9: The link 04-unwritten.md" in printed


def test_it_reports_every_fault(check):
    status, printed = check(PAGE.replace("> 1", "< 1").replace("term-cost", "term-tax"), "--quiet")
    faults = printed.partition("Faults:")[2]
    assert status == 1
    assert "the claim is false" in faults
    assert "02-b.md#term-tax names an anchor" in faults
    assert "It costs" not in printed


def test_it_refuses_a_file_that_is_no_page(check):
    with pytest.raises(SystemExit, match="mkdocs.yml is not a Markdown file"):
        check(PAGE, "mkdocs.yml")


def test_it_prints_through_a_pipe_on_windows(sample, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    sample.write("docs/a.md", "The prediction ŷ")
    assert r"The prediction \u0177" in sample.command("bookbuild", "check", "docs/a.md").stdout


@pytest.mark.slow
@pytest.mark.skipif(not find_chromium(), reason=MISSING)
def test_it_takes_screenshots_in_light_and_dark(sample):
    sample.write("theme/main.html", "<!doctype html><article>{{ page.content }}</article>")
    code = "import matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()"
    sample.write("docs/a.md", f'```python alt="A dot"\n{code}\n```')
    done = sample.command("bookbuild", "check", "docs/a.md", "--shots", "shots", "--pages")
    assert done.returncode == 0, done.stderr
    assert {file.stem for file in (sample.root / "shots").glob("*.png")} == {
        "a-light-01",
        "a-dark-01",
        "a-figures-light-1",
        "a-figures-dark-1",
    }
