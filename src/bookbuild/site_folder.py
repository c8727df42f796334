"""Keep a list of the files that a build wrote, so that the next one removes no others."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mkdocs.exceptions import PluginError

from bookbuild.running.cache import file_digest

RECORD = ".built.json"
MOST_NAMED = 3


def contents(site: Path) -> dict[str, str]:
    """The digest of each file that emptying the folder would remove.

    MkDocs spares what is hidden at the top, such as `.git`.
    """
    tops = list(site.glob("[!.]*"))
    paths = tops + [path for top in tops if not top.is_symlink() for path in top.rglob("*")]
    return {
        path.relative_to(site).as_posix(): file_digest(path) if path.is_file() else "no file"
        for path in sorted(paths)
        if path.is_symlink() or not path.is_dir()
    }


def recorded(site: Path) -> dict[str, str]:
    try:
        return dict(json.loads((site / RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def refuse_other_files(site: Path) -> None:
    """Stop unless all that the folder holds is just as a build left it."""
    if site.exists() and not site.is_dir():
        raise PluginError(f"{site} is a file. The site needs a folder.")
    built = recorded(site)
    others = [name for name, state in contents(site).items() if built.get(name) != state]
    if others:
        named = ", ".join(others[:MOST_NAMED])
        if len(others) > MOST_NAMED:
            named += f" and {len(others) - MOST_NAMED} more"
        raise PluginError(
            f"A build empties {site}, but no build is known to have written {named} there. "
            "Nothing was removed. Choose another folder, or empty this one yourself."
        )


@contextmanager
def writing_to(site: Path) -> Iterator[None]:
    """Inside, the folder may be emptied. What it holds afterward counts as built."""
    refuse_other_files(site)
    try:
        yield
    finally:
        if site.is_dir():
            (site / RECORD).write_text(json.dumps(contents(site), indent=0))
