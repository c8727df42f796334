"""Problems on shrinking a slope, and checks of a reader's own ridge and lasso."""

import numpy as np

from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake
from workings.exercises.task import Arguments, task
from workings.methods.ridge_lasso import explain
from workings.methods.ridge_lasso.model import Lasso, Ridge


def shrinkage(dice: Dice) -> Draft:
    """One slope under three penalties, the last of which takes the lasso's to zero."""
    step, rise = dice.whole(1, 2), dice.whole(3, 7)
    x, y = step * np.array([0, 0, 2, 2]), rise * np.array([0, 0, 2, 2])
    s_xx, s_xy = 4 * step**2, 4 * step * rise
    enough = step * rise  # the alpha whose cut is all of Sxy
    alphas = np.array([*sorted(dice.sample(range(1, enough), 2)), enough + dice.whole(1, 4)])
    return Draft(
        "Ridge and lasso",
        f"For four fields, the deviations of fertilizer and of harvest give Sxx = {s_xx} and "
        f"Sxy = {s_xy}. Find the slope under each penalty. Ridge divides Sxy by Sxx + alpha. Lasso "
        "moves Sxy toward 0 by a cut of 4 rows × alpha, and divides what is left by Sxx.",
        explain.shrinkage(x, y, alphas),
        ["divisor", "ridge slope", "cut", "left", "lasso slope"],
        [
            Mistake("ridge slope", s_xy / s_xx + alphas, "Add alpha to Sxx before you divide."),
            Mistake("cut", alphas, "The cut is alpha times the number of rows."),
            Mistake("left", s_xy - 4 * alphas, "The cut stops at 0. It never changes the sign."),
            Mistake(
                "lasso slope",
                np.maximum(s_xy - 4 * alphas, 0) / (s_xx + alphas),
                "That is ridge's divisor. Lasso divides by Sxx alone.",
            ),
        ],
        decimals=2,
    )


def value_and_cut(dice: Dice, size: int) -> Arguments:
    return dice.whole(-size, size), dice.whole(0, 8) / 2


def points_and_alpha(dice: Dice, size: int) -> Arguments | None:
    xs, ys = dice.wholes(size, -3, 9), dice.wholes(size, -3, 9)
    return (xs, ys, dice.whole(0, 8) / 2) if len(set(xs)) > 1 else None


@task(value_and_cut, example=(-5, 2), awkward=[(0.75, 0.25), (-0.75, 0.25)])
def check_shrink(value: float, cut: float) -> float:
    """Take a number and a cut of 0 or more, and return it moved that far toward 0, not past it."""
    return float(Lasso(cut, fit_intercept=False).fit([1], [value]).coef_[0])


@task(points_and_alpha, example=([1, 2, 3], [2, 3, 8], 1))
def check_ridge_slope(xs: list[float], ys: list[float], alpha: float) -> float:
    """Take two lists of numbers, and return the ridge slope, Sxy / (Sxx + alpha). Both sums are
    of deviations from the means. The xs are not all equal.
    """
    return float(Ridge(alpha).fit(xs, ys).coef_[0])


@task(points_and_alpha, example=([1, 2, 3], [2, 3, 8], 1))
def check_lasso_slope(xs: list[float], ys: list[float], alpha: float) -> float:
    """Take two lists of numbers, and return the lasso slope: Sxy, shrunk toward 0 by alpha times
    the number of rows, over Sxx. The xs are not all equal.
    """
    return float(Lasso(alpha).fit(xs, ys).coef_[0])
