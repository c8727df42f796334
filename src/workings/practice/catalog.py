"""Find a kind of problem, or a check, by its name."""

import random

from workings.core.settings import check_whole
from workings.exercises.problem import Problem
from workings.practice import topics
from workings.tables.formatting import listing

CHECK = "check_"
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


def _check_name(what: str, name: str, names: list[str]) -> None:
    if name not in names:
        raise ValueError(f"There is no {what} {name!r}. Choose from {listing(names, len(names))}.")
