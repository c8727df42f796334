"""The cells that open a notebook: how to install what it needs, and how tables are shown."""

from collections.abc import Iterable
from functools import cache
from importlib.metadata import packages_distributions

INSTALL = """*Chapter {chapter} of {title}. Run each cell to see the table or figure that the text \
speaks of. Sliders stand still here: to move one, run its cell as a script.*

**Before you start,** install the book's package.{where} Run this line once in a new cell, and \
restart the kernel.

```
%pip install {wanted}
```"""
BESIDE = " Its file comes with the book's downloads: put it in this notebook's folder."

SHOW_TABLES = """# Run this first. It makes print show a table as a table.
import builtins

from IPython.display import display


def print(*values, **options):
    def is_table(value):
        to_html = getattr(type(value), "_repr_html_", None)
        return callable(to_html) and "<table" in (to_html(value) or "")

    if options or not any(map(is_table, values)):
        return builtins.print(*values, **options)
    for value in values:
        show = display if is_table(value) else builtins.print
        show(value)"""


def opening(chapter: int | None, title: str, wheel: str, modules: Iterable[str]) -> str:
    """`wheel` is an address or a file's name, and `modules` are needed besides the package."""
    libraries = sorted({distributions()[module][0] for module in modules})
    where = "" if "://" in wheel else BESIDE
    wanted = " ".join([wheel, *libraries])
    return INSTALL.format(chapter=chapter, title=title, where=where, wanted=wanted)


distributions = cache(packages_distributions)
