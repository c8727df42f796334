"""Draw the problems for each version of a worksheet."""

from collections.abc import Iterator, Sequence
from typing import Any

from workings import practice
from workings.exercises.dice import Dice
from workings.exercises.problem import Problem
from workings.practice.catalog import FRESH_SEEDS
from workings.tables.formatting import counted

# So many draws in a row without anything new mean that a kind has run out.
TRIES_FOR_ANSWERS, TRIES_FOR_NUMBERS = 30, 300


def draw_versions(kinds: Sequence[str], n_versions: int, seed: int) -> list[list[Problem]]:
    """One problem of each kind for each version.

    The versions are drawn in order, so asking for more leaves the earlier ones as they were.
    """
    dice = Dice(seed)
    supplies = {kind: _different_problems(kind, dice) for kind in kinds}
    return [[next(supplies[kind]) for kind in kinds] for _ in range(n_versions)]


def _different_problems(kind: str, dice: Dice) -> Iterator[Problem]:
    """Problems that never repeat. Their answers repeat only once new ones are hard to find.

    A vote among five neighbors, for one, has few outcomes. They are then dealt out in rounds.
    """
    asked: set[str] = set()
    this_round: list[tuple[Any, ...]] = []
    misses = 0
    while misses < TRIES_FOR_NUMBERS:
        problem = practice.problem(kind, seed=dice.whole(0, FRESH_SEEDS - 1))
        wording, answers = f"{problem.question} {problem.table}", _answers(problem)
        if wording in asked or answers in this_round:
            misses += 1
            if misses == TRIES_FOR_ANSWERS:
                this_round = this_round[-1:]  # so that the next version still differs from this one
        else:
            asked.add(wording)
            this_round.append(answers)
            misses = 0
            yield problem
    raise ValueError(
        f"The kind {kind!r} gave only {counted(len(asked), 'different problem')}. "
        "Ask for fewer versions."
    )


def _answers(problem: Problem) -> tuple[Any, ...]:
    values = [problem.solution.value(*key) for key in problem.blanks]
    return tuple(value if isinstance(value, str) else round(value, 6) for value in values)
