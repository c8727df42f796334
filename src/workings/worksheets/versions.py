"""Draw the problems for each version of a worksheet."""

from collections.abc import Sequence
from typing import Any

from workings import practice
from workings.exercises.dice import Dice
from workings.exercises.problem import Problem
from workings.practice.catalog import FRESH_SEEDS
from workings.tables.formatting import counted

MOST_REPEATS = 300  # so many draws in a row with nothing new mean that a kind has run out


def draw_versions(kinds: Sequence[str], n_versions: int, seed: int) -> list[list[Problem]]:
    """One problem of each kind for each version. No two problems have all their answers in common.

    The versions are drawn in order, so asking for more leaves the earlier ones as they were.
    """
    dice = Dice(seed)
    taken: dict[str, set[tuple[Any, ...]]] = {kind: set() for kind in kinds}
    return [[_new_problem(kind, dice, taken[kind]) for kind in kinds] for _ in range(n_versions)]


def _new_problem(kind: str, dice: Dice, taken: set[tuple[Any, ...]]) -> Problem:
    for _ in range(MOST_REPEATS):
        problem = practice.problem(kind, seed=dice.whole(0, FRESH_SEEDS - 1))
        values = [problem.solution.value(*key) for key in problem.blanks]
        answers = tuple(value if isinstance(value, str) else round(value, 6) for value in values)
        if answers not in taken:
            taken.add(answers)
            return problem
    raise ValueError(
        f"The kind {kind!r} gave only {counted(len(taken), 'problem')} with different answers. "
        "Ask for fewer versions."
    )
