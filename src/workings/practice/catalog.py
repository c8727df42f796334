"""Find a kind of problem, or a check, by its name."""

import random
from collections.abc import Callable
from typing import Any

from workings.core.settings import check_number, check_whole
from workings.exercises.problem import Problem
from workings.exercises.task import CHECK, Task
from workings.exercises.trial import Report, try_out
from workings.practice import topics
from workings.tables.formatting import listing

FRESH_SEEDS = 100_000  # few enough digits to copy by hand


def kinds() -> list[str]:
    """The names that `problem` takes."""
    return [name for name in topics.__all__ if not name.startswith(CHECK)]


def problem(kind: str, seed: int | None = None) -> Problem:
    """A worked table with blanks, on numbers that suit a pencil.

    Args:
        kind: One of `kinds()`.
        seed: A kind and a seed give the same problem everywhere, and in every release.
            Without one, the numbers are new each time.

    Examples:
        >>> line = problem("least_squares", seed=7)
        >>> line.blanks[-2:]
        [('result', 'slope'), ('result', 'intercept')]
        >>> line.check({key: line.solution.value(*key) for key in line.blanks}).all_right
        True
    """
    _check_name("kind of problem", kind, kinds())
    check_whole("seed", seed, least=0, or_none=True)
    seed = random.SystemRandom().randrange(FRESH_SEEDS) if seed is None else int(seed)
    return Problem(kind, seed, getattr(topics, kind))


def checks() -> list[str]:
    """The names that `check` and `describe` take."""
    return [name.removeprefix(CHECK) for name in topics.__all__ if name.startswith(CHECK)]


def describe(name: str) -> Task:
    """What a function must take and return to pass a check.

    Examples:
        >>> describe("mean")
        mean(values)
            Take a list of one or more numbers, and return their mean.
            mean([2, 3, 7]) gives 4.0
    """
    _check_name("check", name, checks())
    return getattr(topics, CHECK + name)


def check(name: str, function: Callable[..., Any], seconds: float = 2) -> Report:
    """Try your own function against the package, on many small inputs.

    Args:
        name: One of `checks()`.
        function: Yours, without parentheses after it.
        seconds: How long it may take on one input.

    Examples:
        >>> def mean(values):
        ...     return sum(values) / 2
        >>> check("mean", mean)
        Not yet. It returned a different answer.
        The smallest input on which it failed:
          call:      mean([7])
          expected:  7.0
          got:       3.5
    """
    task = describe(name)
    check_number("seconds", seconds, low=0, ends=False)
    if not callable(function):
        raise ValueError(
            f"check needs a function, but got a value of type {type(function).__name__}. Pass its "
            f"name without parentheses, as in check({name!r}, my_{name})."
        )
    return try_out(task, function, seconds)


def _check_name(what: str, name: str, names: list[str]) -> None:
    if name not in names:
        raise ValueError(f"There is no {what} {name!r}. Choose from {listing(names, len(names))}.")
