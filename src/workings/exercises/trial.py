"""Try a reader's function on a task's inputs, and report the smallest on which it fails."""

import contextlib
import copy
import inspect
import io
import linecache
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from workings.exercises.comparing import LONGEST_SHOWN, difference, shown
from workings.exercises.task import Arguments, Task, written_call
from workings.exercises.time_limit import OutOfTime, call_within
from workings.tables.formatting import counted


@dataclass(frozen=True, repr=False)
class Report:
    """What `practice.check` returns. Print it.

    Attributes:
        all_right: Whether the function agreed with the package on every input.
        message: What to tell the reader.
        arguments: The smallest input on which it failed, or None.
        expected: The package's answer for that input.
        got: What the function returned for it, if it returned.
    """

    all_right: bool
    message: str
    arguments: Arguments | None = None
    expected: Any = None
    got: Any = None

    def __bool__(self) -> bool:
        return self.all_right

    def __repr__(self) -> str:
        return self.message


def try_out(task: Task, function: Callable[..., Any], seconds: float) -> Report:
    """Run the function on one input after another, from the smallest, until it fails."""
    name = getattr(function, "__name__", "")
    name = name if name.isidentifier() else task.name
    try:
        inspect.signature(function).bind(*task.example)
    except TypeError:
        takes = counted(len(task.example), "argument")
        own = f"{name}({', '.join(inspect.signature(function).parameters)})"
        return Report(False, f"Not yet. Yours is {own}, but it must take {takes}:\n{task}")
    except ValueError:
        pass  # Python knows no signature for some built-in functions, such as max
    cases = task.cases()
    for arguments in cases:
        if (failure := _failure(task, function, name, arguments, seconds)) is not None:
            return failure
    return Report(True, f"All right: {name} agrees with the package on {len(cases)} inputs.")


def _failure(
    task: Task, function: Callable[..., Any], name: str, arguments: Arguments, seconds: float
) -> Report | None:
    expected, given, got = task.right(*arguments), copy.deepcopy(arguments), None
    details = {"call": written_call(name, arguments), "expected": shown(expected)}
    fault: str | None
    try:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            got = call_within(seconds, function, given)
    except (Exception, SystemExit, OutOfTime) as error:
        fault = _why_it_stopped(error, seconds)
        details |= _last_line(error, function)
    else:
        details["got"] = shown(got)
        fault = difference(expected, got)
        if fault and task.accepts:
            refusal = fault if got is None else "It returned none of the right answers."
            fault = None if task.accepts(got, *arguments) else refusal
        if difference(arguments, given):
            fault = "It changed its input, which the caller may still need. Work on a copy."
            details["input now"] = shown(given[0] if len(given) == 1 else given)
    if fault is None:
        return None
    if text := printed.getvalue()[:LONGEST_SHOWN].strip():
        details["printed"] = text.replace("\n", "\n" + " " * 13)
    lines = [f"Not yet. {fault}", "The smallest input on which it failed:"]
    lines += [f"  {label + ':':<10} {text}" for label, text in details.items()]
    return Report(False, "\n".join(lines), arguments, expected, got)


def _why_it_stopped(error: BaseException, seconds: float) -> str:
    if isinstance(error, OutOfTime):
        return f"It was still running after {seconds:g} s. Is there a loop that never ends?"
    if isinstance(error, RecursionError):
        return "It calls itself without end (RecursionError). When should it stop?"
    return f"It stopped with {traceback.format_exception_only(error)[-1].strip()}"


def _last_line(error: BaseException, function: Callable[..., Any]) -> dict[str, str]:
    """Where the reader's own code was. In a notebook, that may be a helper in another cell."""
    own = getattr(inspect.unwrap(function), "__globals__", None)
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_globals is own:
            source = linecache.getline(frame.f_code.co_filename, number).strip()
            place = f"line {number}, in {frame.f_code.co_name}"
            return {"at": f"{place}: {source}" if source else place}
    return {}
