"""Problems on the two steps of EM, and a check of a reader's own."""

import numpy as np

from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake
from workings.exercises.task import Arguments, task
from workings.methods.mixtures import explain
from workings.methods.mixtures.formulas import maximization

WEIGHT, MEAN, VARIANCE = (("result", name) for name in ("weight", "mean of x", "variance of x"))


def mixture_shares(dice: Dice) -> Draft:
    """Three rows between two narrow clouds, so that three decimals show every height."""
    low, tenths = dice.whole(3, 15), dice.pick([2, 3, 4, 6, 7, 8])
    x, means, weights = low + np.arange(3), [low, low + 2], [tenths / 10, (10 - tenths) / 10]
    table = explain.mixture_shares(x, means, [1, 1], weights)
    shares = ["share 0", "share 1"]
    return Draft(
        "Sharing out the rows",
        f"Shell lengths form two clouds, with means of {means[0]} and {means[1]} cm and weights of "
        f"{weights[0]} and {weights[1]}. Both have variance 1, so a cloud's height at x is its "
        "weight times exp(-(x - mean)² / 2) / √(2π). Find each cloud's share of each shell.",
        table,
        ["height 0", "height 1", "total", *shares, *(("sum", share) for share in shares)],
        [
            Mistake("height 0", table["height 0"] / weights[0], "Multiply by the cloud's weight."),
            Mistake("height 1", table["height 1"] / weights[1], "Multiply by the cloud's weight."),
            Mistake("share 0", table["height 0"] / table["height 1"], "Divide by the total."),
        ],
        decimals=3,
    )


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
