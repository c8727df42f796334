"""The chapters' plain programs, which the package's tests take for a slow, obvious reference."""

from functools import cache
from pathlib import Path
from types import SimpleNamespace

from bookbuild.book import Book


@cache
def pages():
    return list(Book(Path(__file__).parents[1]).pages.values())


def defined_by(code):
    names = {}
    exec(code, names)
    return SimpleNamespace(**names)


def load_program(name):
    found = [page.programs[name] for page in pages() if name in page.programs]
    if len(found) != 1:
        raise LookupError(f'One page must have program="{name}", but {len(found)} do.')
    return defined_by(found[0].definitions)
