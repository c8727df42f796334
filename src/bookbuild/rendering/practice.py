"""A practice table: one blank draw to read or print, and more of them for the page's script."""

import json
from html import escape
from typing import Any

from bookbuild.running.capture import output_html
from bookbuild.running.results import Result


def draws_of(result: Result) -> list[dict[str, Any]]:
    return json.loads(result.outputs[-1]["text"])


def practice_html(result: Result, work_id: str, label: str) -> str:
    """`label` tells its tables apart from the others on the page."""
    blank, solved = (output for output in result.outputs if output["kind"] == "table")
    data = json.dumps(draws_of(result), ensure_ascii=False, separators=(",", ":"))
    data = data.replace("<", r"\u003c")  # so that no text can close the script
    return (
        f'<div><book-practice data-id="{escape(work_id)}" data-label="{label}">'
        f'<div class="unsolved">{output_html(blank, label)}</div>'
        f'<details class="solved"><summary>Solution</summary>'
        f"{output_html(solved, f'{label}, solved')}</details>"
        f'<script type="application/json">{data}</script></book-practice></div>'
    )
