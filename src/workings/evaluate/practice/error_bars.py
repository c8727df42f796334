"""Problems and checks on standard errors, the bootstrap and paired differences."""

import math
from typing import Any

import numpy as np

from workings.evaluate.error_bars import estimate_mean
from workings.evaluate.explain import error_bars as explain
from workings.evaluate.resampling import resamples
from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake
from workings.exercises.task import Arguments, task

SURE_TO_REPEAT = 40  # a true resample of this many rows has no repeat once in 10¹⁶ draws


def standard_error_of_share(dice: Dice) -> Draft:
    """A poll whose share has two decimals."""
    n, percent = dice.pick([100, 200, 400]), dice.whole(15, 85)
    p = percent / 100
    error = math.sqrt(p * (1 - p) / n)
    return Draft(
        "The error bar of a share",
        f"Of {n} voters drawn at random, {n * percent // 100} said yes. Find their share as a "
        "decimal, its standard error, and the error bar of two standard errors.",
        explain.standard_error_of_share(n * percent // 100, n),
        ["share", "standard error", "error bar"],
        [
            Mistake("share", [percent], "That is a percentage. Write it as a decimal."),
            Mistake("standard error", [error**2], "That is the variance. Now take its root."),
            Mistake("standard error", [error * math.sqrt(n)], "Divide by the rows under the root."),
            Mistake("error bar", [4 * error], "That is its whole length. Give one side of it."),
        ],
        decimals=3,
    )


def paired_differences(dice: Dice) -> Draft | None:
    """Five pairs of errors whose differences have a whole mean."""
    second, apart = np.array(dice.sample(range(4, 25), 5)), np.array(dice.with_whole_mean(5, -3, 7))
    if apart.min() == apart.max():
        return None
    mean, sd, error = (
        ("mean", "difference"),
        ("sd", "difference"),
        ("standard error", "difference"),
    )
    return Draft(
        "A paired comparison",
        "Two apps predicted the times of the same five journeys. The table has their absolute "
        "errors, in minutes. Subtract the new app's from the old app's, and find the mean "
        "difference and its standard error. The standard deviation (sd) divides by n.",
        explain.paired_differences(second + apart, second, ("old", "new")),
        ["difference", mean, "deviation²", ("mean", "deviation²"), sd, error],
        [
            Mistake("difference", -apart, "Take the new app's error from the old app's."),
            Mistake("deviation²", apart**2, "Subtract the mean difference before you square."),
            Mistake(error, apart.std() / 5, "Divide by the root of the number of rows."),
            Mistake(error, apart.std(), "That is the spread of single rows, not of their mean."),
        ],
        decimals=2,
    )


def a_sample(dice: Dice, size: int) -> Arguments:
    return (dice.wholes(size + 1, -3, 20),)


@task(a_sample, example=([2, 2, 8, 8],), awkward=[([0, 1, 1, 1],), ([5, 5],)])
def check_standard_error(values: list[float]) -> float:
    """Take a list of two or more numbers, and return the standard error of their mean. The
    standard deviation divides by n.
    """
    return estimate_mean(values).standard_error


def distinct_rows(dice: Dice, size: int) -> Arguments:
    return (dice.sample(range(100), size if size < 6 else SURE_TO_REPEAT + size),)


def is_resample(got: Any, rows: list[int]) -> bool:
    """Whether the rows could have been drawn with replacement. Only a long list can show it."""
    drawn = got.tolist() if isinstance(got, np.ndarray) else got
    if not isinstance(drawn, list) or len(drawn) != len(rows):
        return False
    if not all(np.isscalar(row) and row in rows for row in drawn):
        return False
    return len(rows) < SURE_TO_REPEAT or len(rows) / 5 < len(set(drawn)) < len(rows)


@task(distinct_rows, example=([3, 5, 8, 9],), accepts=is_resample)
def check_resample(rows: list[int]) -> list[int]:
    """Take a list of rows, and return a list of as many, each drawn at random from all of them.
    Any such draw is right.
    """
    return [rows[at] for at in next(resamples(len(rows), 2, random_state=0))]


def many_values(dice: Dice, size: int) -> Arguments:
    return (dice.sample(range(200), 10 * size if size > 3 else size),)


@task(many_values, example=([7, 2, 9],))
def check_middle_95(values: list[float]) -> tuple[float, float]:
    """Take a list of numbers. Leave out the lowest fortieth of them and the highest fortieth,
    rounding that count down, and return the lowest and the highest of the rest.
    """
    cut, ordered = len(values) // 40, sorted(values)
    return ordered[cut], ordered[-1 - cut]
