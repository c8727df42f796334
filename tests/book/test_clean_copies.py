"""A copy of the project with no cache builds the same site every time, and installs."""

import filecmp
import os
import shutil
import subprocess
import sys

import pytest

from bookbuild.site_folder import RECORD

pytestmark = pytest.mark.slow

FIRST_USE = """
import sys
import workings
from workings import LinearRegression, datasets, plots

assert workings.__file__.startswith(sys.prefix)
assert all(len(datasets.load(name)) for name in datasets.names())
stones = datasets.load("line_train")
plots.scatter(stones["size"], stones["price"]).figure.savefig("stones.png")
print(len(datasets.load("diamonds")))
print(LinearRegression().fit([[0], [1]], [1, 3]).predict([[2]]).round(9))
"""


def run(*command, cwd):
    environment = {**os.environ, "MPLBACKEND": "agg"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def copy(book, tmp_path):
    made = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "site", "build", "dist")
    return shutil.copytree(book.root, tmp_path / "copy", ignore=made)


def test_two_clean_builds_are_identical(copy, tmp_path):
    sites = [tmp_path / "first", tmp_path / "second", tmp_path / "cached"]
    for site in sites:
        if site.name == "second":
            shutil.rmtree(copy / ".cache")
        run(sys.executable, "-m", "mkdocs", "build", "-q", "--site-dir", site, cwd=copy)
    names = {file.relative_to(site) for site in sites for file in site.rglob("*") if file.is_file()}
    dated = ("sitemap.xml", RECORD)  # the one holds the date, and the other a digest of it
    names -= {name for name in names if name.name.startswith(dated)}
    assert len(names) > 30
    for site in sites[1:]:
        _, different, missing = filecmp.cmpfiles(sites[0], site, names, shallow=False)
        assert different + missing == [], site.name


def test_the_book_builds_with_only_what_serving_installs(copy):
    uv_run = [sys.executable, "-m", "uv", "run", "--no-dev", "--python", sys.executable]
    run(*uv_run, "mkdocs", "build", "--strict", cwd=copy)
    assert (copy / "site/index.html").exists()
    assert not list((copy / ".venv").rglob("playwright"))


def wheel(copy):
    run(sys.executable, "-m", "uv", "build", "--wheel", "--python", sys.executable, cwd=copy)
    return next((copy / "dist").glob("*.whl"))


def git_url(copy):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Copy"]):
        run("git", *step, cwd=copy)
    return f"git+{copy.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_package_installs_in_a_new_environment(copy, tmp_path, source):
    uv = [sys.executable, "-m", "uv"]
    run(*uv, "venv", "--python", sys.executable, "new", cwd=tmp_path)
    python = tmp_path / "new" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    run(*uv, "pip", "install", "--python", python, source(copy), cwd=tmp_path)
    shutil.rmtree(copy / "src")
    assert run(python, "-I", "-c", FIRST_USE, cwd=tmp_path).split() == ["53940", "[5.]"]
