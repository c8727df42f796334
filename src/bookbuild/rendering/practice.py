"""A practice table: one blank draw to read or print, and more of them for the page's script."""

import json
from html import escape
from typing import Any

from bookbuild.running.capture import output_html
from bookbuild.running.results import Result

GAP = "______"


def draws_of(result: Result) -> list[dict[str, Any]]:
    return json.loads(result.outputs[-1]["text"])


def practice_html(result: Result, work_id: str, label: str) -> str:
    """`label` tells its tables apart from the others on the page."""
    blank, solved = (output for output in result.outputs if output["kind"] == "table")
    draws = draws_of(result)
    first = draws[0]
    names = [cell["label"] for cell in first["blanks"] if cell["key"][0] == "result"]
    results = "".join(f"<span>{escape(name)} = {GAP}</span> " for name in names)
    data = json.dumps(draws, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")
    return (
        f'<div><book-practice data-id="{escape(work_id)}" data-kind="{escape(first["kind"])}" '
        f'data-label="{label}"><p class="question">{escape(first["question"])}</p>'
        f'<div class="blank">{output_html(blank, label)}<p class="results">{results}</p></div>'
        f'<details class="solved"><summary>Solution</summary>'
        f"{output_html(solved, f'{label}, solved')}</details>"
        f'<script type="application/json">{data}</script></book-practice></div>'
    )
