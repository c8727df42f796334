"""A small book with a package of its own, to try the build on."""

import subprocess
import sys
from textwrap import dedent

import pytest
from mkdocs.exceptions import Abort

from bookbuild import book, hooks
from bookbuild.configuration import book_of, build_site, load
from bookbuild.running.workers import start_job, stop_workers

SETTINGS = f"""
site_name: Sample
use_directory_urls: false
theme: {{name: null, custom_dir: theme}}
hooks: ['{hooks.__file__}']
plugins:
  - markdown-exec: {{languages: [python]}}
markdown_extensions:
  - bookbuild.extension:
      sources: [src/shop, data]
      style: book.mplstyle
      preload: [numpy]
      browser_imports: [numpy, shop]
  - admonition
  - def_list
  - smarty
  - tables
  - toc
  - pymdownx.details
  - pymdownx.superfences
  - pymdownx.tabbed: {{alternate_style: true}}
"""

PACKAGE = '''
from pathlib import Path

RATE = 2


def price():
    """What one costs.

    Examples:
        >>> price()
        20
    """
    return RATE * int((Path(__file__).parents[2] / "data/cost.txt").read_text())


def picture():
    import PIL


class Receipt:
    def __str__(self):
        return "total 20"

    def _repr_html_(self):
        return '<table class="workings"><tr><td>20</td></tr></table>'
'''


class Sample:
    def __init__(self, root):
        self.root = root
        self.write("mkdocs.yml", SETTINGS)
        self.write("theme/main.html", "<title>{{ page.title }}</title>{{ page.content }}")
        self.write("book.mplstyle", "figure.figsize: 3, 2")
        self.write("src/shop/__init__.py", "")
        self.write("src/shop/till.py", PACKAGE)
        self.write("data/cost.txt", "10")
        self.write("docs/index.md", "# Home")

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")

    def edit(self, name, old, new):
        text = (self.root / name).read_text("utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def faults(self, page=None):
        """Build with this as chapter 3, and return the faults. Only faults may stop a build."""
        if page is not None:
            self.write("docs/03-shop.md", page)
        config = load(self.root / "mkdocs.yml")
        try:
            assert not build_site(config).faults
        except Abort:
            assert book_of(config).faults
        return book_of(config).faults

    def html(self, page=None, name="03-shop"):
        assert self.faults(page) == []
        return self.read(f"site/{name}.html")

    def read(self, name):
        return (self.root / name).read_text("utf-8")

    def add_hook(self, code):
        """Stand in for another plugin, which comes before the book's own hooks."""
        self.write("other.py", code)
        self.edit("mkdocs.yml", "hooks: [", "hooks: [other.py, ")

    def command(self, *arguments):
        command = [sys.executable, "-m", *arguments]
        return subprocess.run(command, cwd=self.root, capture_output=True, text=True, timeout=120)


@pytest.fixture
def sample(tmp_path):
    yield Sample(tmp_path)
    stop_workers()


@pytest.fixture
def ran(monkeypatch):
    """The code of each block that really runs."""
    codes = []

    def noting(job, *arguments):
        codes.append(job.code)
        return start_job(job, *arguments)

    monkeypatch.setattr(book, "start_job", noting)
    return codes


@pytest.fixture(scope="module")
def shared_sample(tmp_path_factory):
    """One book for a module's tests, which saves starting workers for each."""
    yield Sample(tmp_path_factory.mktemp("book"))
    stop_workers()
