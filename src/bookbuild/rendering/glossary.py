"""Gather the chapters' terms into one alphabetical list."""

import os
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from bookbuild.pages.parsing import Page, term_anchor


def glossary(pages: Iterable[Page], folder: Path) -> str:
    """Markdown for a page in `folder`. Each entry links to where its term is taught."""
    entries = []
    for page in pages:
        address = Path(os.path.relpath(page.path, folder)).as_posix()
        place = f"Chapter&nbsp;{page.chapter}" if page.chapter else "Where it is taught"
        for term, definition, _ in page.definitions:
            anchor = term_anchor(term)
            link = f"[{place}]({address}#{anchor})"
            entries.append((anchor.removeprefix("term-"), f"{term}\n:   {definition} {link}"))
    return "\n\n".join(
        f"## {letter.upper()}\n\n" + "\n\n".join(text for _, text in group)
        for letter, group in groupby(sorted(entries), key=lambda entry: entry[0][0])
    )
