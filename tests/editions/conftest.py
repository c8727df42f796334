"""The real book's sources, to compare the editions with."""

from pathlib import Path
from zipfile import ZipFile

import pytest

from bookbuild.configuration import load, open_book

CHAPTERS = sorted(page.stem for page in (Path(__file__).parents[2] / "docs/chapters").glob("*.md"))


@pytest.fixture(scope="session")
def book(pytestconfig):
    return open_book(load(pytestconfig.rootpath / "mkdocs.yml"))


@pytest.fixture(params=CHAPTERS)
def chapter(request, book):
    return book.pages[f"chapters/{request.param}.md"]


@pytest.fixture(scope="session")
def unzipped(published, tmp_path_factory):
    folder = tmp_path_factory.mktemp("a folder with spaces")
    with ZipFile(published / "downloads/workings-offline.zip") as archive:
        archive.extractall(folder)
    return folder / "workings"
