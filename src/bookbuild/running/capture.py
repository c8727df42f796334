"""Collect what a program prints, tables as HTML. Python in the page uses this file too."""

import io
import re
import sys
from html import escape
from typing import Any, Self

Output = dict[str, Any]
"""One piece of output: its `kind`, its `text`, and for a table its `html`."""


class Capture(io.TextIOBase):
    """Stands in for standard output. Run the program in its `namespace`.

    >>> with Capture() as capture:
    ...     exec("print(1, 2)", capture.namespace)
    >>> capture.outputs
    [{'kind': 'text', 'text': '1 2\\n'}]
    """

    def __init__(self) -> None:
        self.outputs: list[Output] = []
        self.tables: list[Any] = []
        self.namespace: dict[str, Any] = {"__name__": "__main__", "print": self.print}

    def __enter__(self) -> Self:
        self.replaced, sys.stdout = sys.stdout, self
        return self

    def __exit__(self, *error: object) -> None:
        sys.stdout = self.replaced

    def write(self, text: str) -> int:
        if self.outputs and self.outputs[-1]["kind"] == "text":
            self.outputs[-1]["text"] += text
        elif text:
            self.outputs.append({"kind": "text", "text": text})
        return len(text)

    def print(
        self, *values: Any, sep: Any = None, end: Any = None, file: Any = None, flush: bool = False
    ) -> None:
        """Python's `print`, except that a table is kept in both of its forms."""
        if (file or sys.stdout) is not self:
            return print(*values, sep=sep, end=end, file=file, flush=flush)
        for position, value in enumerate(values):
            if position:
                self.write(" " if sep is None else sep)
            if html := table_html(value):
                self.outputs.append({"kind": "table", "text": str(value), "html": html})
                self.tables.append(value)
            else:
                self.write(str(value))
        self.write("\n" if end is None else end)


def table_html(value: Any) -> str | None:
    """A value's own HTML, if that is a table that leaves its looks to the page."""
    method = getattr(type(value), "_repr_html_", None)
    html = (method(value) if callable(method) else None) or ""
    return html if "<table" in html and "<style" not in html else None


def output_html(output: Output, label: str = "Table") -> str:
    """A table in a region that scrolls sideways, or escaped text."""
    if output["kind"] == "table":
        region = f'<div class="table-scroll" role="region" tabindex="0" aria-label="{label}">'
        return re.sub(r"(?s)<table.*?</table>", lambda t: f"{region}{t[0]}</div>", output["html"])
    text = output["text"].strip("\n")
    classes = "printed" if output["kind"] == "text" else f"printed {output['kind']}"
    return f'<pre class="{classes}">{escape(text, quote=False)}</pre>' if text.strip() else ""
