"""Build some pages alone, and tell their author all that is wrong with them."""

import gzip
import logging
import re
from contextlib import suppress
from pathlib import Path

from mkdocs.exceptions import Abort
from mkdocs.utils import is_markdown_file, markdown_extensions
from pathspec import GitIgnoreSpec

from bookbuild.configuration import book_of, build_site, load
from bookbuild.faults import list_faults
from bookbuild.rendering.links import NO_FILE
from bookbuild.rendering.plain_text import counts, page_text
from bookbuild.site_folder import refuse_other_files

UNWRITTEN = re.compile(rf"({'|'.join(markdown_extensions)})(#\S*)? {NO_FILE}")


def check(config_file: Path, paths: list[Path], site: Path, quiet: bool) -> tuple[list[Path], bool]:
    """Print the pages and their faults. Return their HTML files, and whether all is well."""
    refuse_other_files(site)
    config = load(config_file, site_dir=str(site))
    docs = Path(config.docs_dir).resolve()
    for path in paths:
        if not (path.is_file() and is_markdown_file(path.name) and docs in path.resolve().parents):
            raise SystemExit(f"{path} is not a Markdown file in {docs}.")
    names = [path.resolve().relative_to(docs).as_posix() for path in paths]
    if names:
        config.nav = None
        patterns = [f"*{suffix}" for suffix in markdown_extensions]
        config.exclude_docs = GitIgnoreSpec.from_lines(patterns + [f"!/{name}" for name in names])
    logging.getLogger("mkdocs").setLevel(logging.CRITICAL)  # it would repeat the faults
    with suppress(Abort):
        build_site(config)
    book = book_of(config)
    built = {name: site / Path(name).with_suffix(".html") for name in names or book.pages}
    if not all(file.exists() for file in built.values()):
        raise SystemExit("MkDocs could not build the pages. `mkdocs build` says why.")
    for name, file in built.items():
        page = book.pages[name]
        if not quiet:
            print(page_text(page, book), end="\n\n")
        found = ", ".join(f"{count} {what}" for what, count in counts(page, book).items())
        print(f"{page.name}: {found}, {len(gzip.compress(file.read_bytes())) // 1000} kB gzipped")

    unwritten = {fault for fault in book.faults if UNWRITTEN.search(fault.message)}
    faults = set(book.faults) - unwritten
    if unwritten:
        print(f"\nPages not written yet, which a whole build needs:\n{list_faults(unwritten)}")
    print(f"\nFaults:\n{list_faults(faults)}" if faults else "\nNo faults.")
    return list(built.values()), not faults
