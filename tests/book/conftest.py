"""The real book."""

import pytest

from bookbuild.configuration import load, open_book


@pytest.fixture(scope="session")
def book(pytestconfig):
    return open_book(load(pytestconfig.rootpath / "mkdocs.yml"))


@pytest.fixture(scope="session")
def chapters(book):
    return [page for page in book.pages.values() if page.chapter]
