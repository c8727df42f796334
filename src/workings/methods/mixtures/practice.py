"""A problem on the M step, and a check of a reader's own."""

import numpy as np

from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake
from workings.exercises.task import Arguments, task
from workings.methods.mixtures import explain
from workings.methods.mixtures.formulas import maximization

WEIGHT, MEAN, VARIANCE = (("result", name) for name in ("weight", "mean of x", "variance of x"))


def mixture_update(dice: Dice) -> Draft | None:
    """Four rows with shares in tenths, and a whole new mean."""
    x = np.array(sorted(dice.sample(range(1, 13), 4)))
    tenths = np.array(sorted(dice.sample(range(1, 10), 4), reverse=True))
    if tenths @ x % tenths.sum():
        return None
    shares, dx = tenths / 10, x - tenths @ x // tenths.sum()
    by_rows = "You divided by the number of rows. Divide by the sum of the shares."
    return Draft(
        "Refitting a cloud",
        "Four shells were measured, in cm, and an E step gave one cloud these shares of them. Find "
        "the cloud's new weight, mean and variance. dx is x minus the new mean.",
        explain.mixture_update(x, shares),
        [
            ("sum", "share"),
            WEIGHT,
            "share × x",
            ("sum", "share × x"),
            MEAN,
            "dx",
            "share × dx²",
            ("sum", "share × dx²"),
            VARIANCE,
        ],
        [
            Mistake(MEAN, shares @ x / 4, by_rows),
            Mistake(MEAN, x.mean(), "That is the plain mean. Count each row by its share."),
            Mistake(VARIANCE, shares @ dx**2 / 4, by_rows),
            Mistake("share × dx²", (shares * dx) ** 2, "Square dx only, and not the share."),
        ],
        decimals=2,
    )


def rows_and_shares(dice: Dice, size: int) -> Arguments:
    return dice.wholes(size, -3, 9), [tenths / 10 for tenths in dice.wholes(size, 1, 10)]


@task(rows_and_shares, example=([0, 4], [0.75, 0.25]), awkward=[([1, 5], [0.0, 1.0])])
def check_refit_cloud(xs: list[float], shares: list[float]) -> tuple[float, float, float]:
    """Take some numbers and a cloud's share of each, and return its weight, mean and variance."""
    weights, means, variances = maximization(np.array([xs], float), np.array([shares], float))
    return weights.item(), means.item(), variances.item()
