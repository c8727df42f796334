"""Run one block and the expressions that follow it. The process is not used again."""

import builtins
import io
import numbers
import os
import sys
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from typing import Any

import matplotlib.pyplot as plt

from bookbuild.running.capture import Capture
from bookbuild.running.figures import use_style
from bookbuild.running.results import Job, Result

FILE = "<block>"


def execute(job: Job) -> Result:
    result = Result()
    use_style(job.style)
    with (
        Capture() as capture,
        redirect_stderr(io.StringIO()) as complaints,
        warnings.catch_warnings(record=True) as warned,
    ):
        warnings.simplefilter("always")
        error = None
        with watching(job.sources, result):
            try:
                exec(compile(job.code, FILE, "exec"), capture.namespace)
            except BaseException as raised:
                error = raised
        result.outputs = list(capture.outputs)
        judge_warnings(warned, job.warns, result)
        judge_error(error, job.raises, result)
        if error and not is_a(error, job.raises):
            return result
        if complaints.getvalue():
            result.faults.append((0, f"The block wrote to stderr: {complaints.getvalue()}"))
        if plt.get_fignums():
            result.faults.append((0, "The block draws a figure but never calls plt.show()."))
        if job.starter and job.starter not in capture.namespace:
            result.faults.append((0, f"The starter does not set {job.starter!r}."))
        warnings.simplefilter("error")
        evaluate(job, capture.namespace, result)
    return result


@contextmanager
def watching(sources: list[str], result: Result) -> Iterator[None]:
    """Note what the block and the book's package import, and any file from outside the book."""
    real_import, imports = builtins.__import__, set()
    folders = [*sources, *sys.path, sys.prefix, sys.base_prefix, os.getcwd()]
    ours, expected = tuple(sources), tuple(filter(None, folders))

    def noting_import(name: str, *arguments: Any, **options: Any) -> Any:
        module = real_import(name, *arguments, **options)
        importer = sys._getframe(1).f_code.co_filename
        if importer == FILE or importer.startswith(ours):
            imports.add(module.__name__.partition(".")[0])
        return module

    def note_file(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | os.PathLike):
            result.reads_files |= not os.path.abspath(arguments[0]).startswith(expected)

    sys.addaudithook(note_file)
    builtins.__import__ = noting_import
    yield
    builtins.__import__ = real_import
    result.imports = sorted(imports - sys.stdlib_module_names)


def is_a(problem: BaseException, kind: str) -> bool:
    return any(parent.__name__ == kind for parent in type(problem).__mro__)


def described(problem: BaseException) -> str:
    return f"{type(problem).__name__}: {problem}"


def judge_error(error: BaseException | None, declared: str, result: Result) -> None:
    if error is None:
        if declared:
            result.faults.append((0, f"The block should raise {declared}, but did not."))
    elif is_a(error, declared):
        result.outputs.append({"kind": "error", "text": described(error)})
    else:
        frames = traceback.extract_tb(error.__traceback__)[1:]
        lines = [frame.lineno for frame in frames if frame.filename == FILE]
        line = lines[-1] if lines else getattr(error, "lineno", 0)
        elsewhere = [frame for frame in frames[-1:] if frame.filename != FILE]
        where = "".join(f"\n    raised at {frame.filename}:{frame.lineno}" for frame in elsewhere)
        result.faults.append((line or 0, described(error) + where))


def judge_warnings(warned: list[Any], declared: str, result: Result) -> None:
    for warning in warned:
        output = {"kind": "warning", "text": described(warning.message)}
        if not is_a(warning.message, declared):
            line = warning.lineno if warning.filename == FILE else 0
            result.faults.append((line, output["text"]))
        elif output not in result.outputs:
            result.outputs.append(output)
    if declared and not any(is_a(warning.message, declared) for warning in warned):
        result.faults.append((0, f"The block should warn with {declared}, but did not."))


def evaluate(job: Job, namespace: dict[str, Any], result: Result) -> None:
    for field in job.fields:
        try:
            result.values[field] = field_text(field, namespace)
        except BaseException as error:
            result.field_faults[field] = described(error)
    if job.answer:
        try:
            result.answer = plain_answer(eval(job.answer, namespace))
        except BaseException as error:
            result.faults.append((0, f"The answer {job.answer!r} fails. {described(error)}"))


def field_text(field: str, namespace: dict[str, Any]) -> str:
    """What a value shows. A claim shows nothing, and raises an error unless it is true."""
    expression = field[2:-2].strip()
    if field.startswith("{{"):
        return eval(f'f"""{{ {expression}}}"""', namespace)
    verdict = eval(f"({expression})", namespace)
    if type(verdict).__name__ != "bool":  # Python's or NumPy's
        raise TypeError(f"a claim must be True or False, but this one is {verdict!r}")
    if not verdict:
        raise AssertionError("the claim is false")
    return ""


def plain_answer(value: Any) -> float | str:
    if isinstance(value, str):
        return str(value)
    if isinstance(value, numbers.Real) and not isinstance(value, bool) and value - value == 0:
        return float(value)
    raise TypeError(f"an answer must be a finite number or text, but this one is {value!r}")
