"""Run a reader's program and say what it printed. This file runs in the browser, under Pyodide."""

import json
import linecache
import numbers
import traceback
import warnings
from contextlib import redirect_stderr
from typing import Any

from bookbuild.running.capture import Capture, Output, output_html

FILE = "your program"
MOST_CHARACTERS = 20_000
MOST_OUTPUTS = 100
MOST_FRAMES = 3


def run(code: str, variable: str = "") -> str:
    """JSON with the output's `html`, whether the program `failed`, and the `value` of a variable.

    >>> run("answer = 6 * 7; print(answer)", "answer")
    '{"html": "<pre class=\\\\"printed\\\\">42</pre>", "failed": false, "value": 42.0}'
    """
    linecache.cache[FILE] = (len(code), None, code.splitlines(keepends=True), FILE)
    errors = []
    with (
        Capture() as capture,
        redirect_stderr(capture),
        warnings.catch_warnings(record=True) as warned,
    ):
        warnings.simplefilter("always")
        try:
            exec(compile(code, FILE, "exec"), capture.namespace)
        except BaseException as error:
            errors.append({"kind": "error", "text": short_traceback(error)})
    cautions = dict.fromkeys(
        f"{warning.category.__name__}: {warning.message}" for warning in warned
    )
    printed = capture.outputs + [{"kind": "warning", "text": text} for text in cautions]
    html = "".join(output_html(output) for output in _shortened(printed) + errors)
    value = _plain(capture.namespace.get(variable))
    return json.dumps({"html": html, "failed": bool(errors), "value": value})


def short_traceback(error: BaseException) -> str:
    """The reader's own last lines and the message, without the libraries' lines between them."""
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == FILE
    ]
    lines = [f"Line {frame.lineno}: {frame.line}" for frame in frames[-MOST_FRAMES:]]
    if isinstance(error, SyntaxError) and error.filename == FILE:
        lines.append(f"Line {error.lineno}: {(error.text or '').strip()}")
        message = error.msg
    elif isinstance(error, ModuleNotFoundError):
        message = (
            f"Python in the page has no module {error.name!r}. "
            "If the name is right, copy the program and run it on your computer."
        )
    else:
        message = str(error)
    return "\n".join([*lines, f"{type(error).__name__}: {message}"])


def _shortened(outputs: list[Output]) -> list[Output]:
    """No more than a page can show without freezing."""
    kept = [{**output, "text": output["text"][:MOST_CHARACTERS]} for output in outputs]
    if len(kept) > MOST_OUTPUTS or kept != outputs:
        notice = {"kind": "warning", "text": "The output is too long to show in full."}
        return [*kept[:MOST_OUTPUTS], notice]
    return outputs


def _plain(value: Any) -> float | str | None:
    """A finite number or a text, also from an array that holds just one. Anything else is None."""
    if getattr(value, "size", None) == 1 and hasattr(value, "item"):
        value = value.item()
    if isinstance(value, numbers.Real) and -1e308 < value < 1e308:  # type: ignore[operator]
        return float(value)
    return value if isinstance(value, str) else None
