"""Problems on margins and the hinge loss, and checks of a reader's own."""

import numpy as np

from workings.core.distances import squared_distances
from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake
from workings.exercises.task import Arguments, task
from workings.methods.svm import explain
from workings.methods.svm.formulas import hinge_losses, margin_width, rbf, soft_margin_loss
from workings.tables.arrays import Floats
from workings.tables.formatting import weighted_sum

NAMES, LABELS, SIGNS = ["width", "length"], ["oat", "oat", "rye", "rye"], np.array([-1, -1, 1, 1])
UNSIGNED = "Multiply by the sign, so that a row on its own side counts as positive."


def margin(dice: Dice) -> Draft | None:
    """Four rows on their own sides of a line whose weights have a whole length."""
    slopes = np.array(dice.pick([[3, 4], [4, 3], [6, 8], [8, 6]]))
    rows, intercept, story = _grains(dice, slopes)
    signed = SIGNS * (rows @ slopes + intercept)
    if signed.min() <= 0 or len(set(signed)) < len(signed):
        return None
    return Draft(
        "The margin",
        f"{story} A row's distance from the line is sign × score, over the length of the two "
        "weights. Find each distance, and the smallest.",
        explain.margin(dict(zip(NAMES, rows.T, strict=True)), LABELS, [intercept, *slopes]),
        ["score", "sign × score", ("result", "length"), "distance", ("smallest", "distance")],
        [
            Mistake("sign × score", SIGNS * signed, UNSIGNED),
            Mistake(
                ("result", "length"), slopes.sum(), "Square the weights, add, and take the root."
            ),
            Mistake(("result", "length"), slopes @ slopes, "You left out the square root."),
        ],
        decimals=1,
    )


def hinge_loss(dice: Dice) -> Draft | None:
    """Four rows, with one on the wrong side and one beyond the margin."""
    slopes, C = np.array(dice.pick([[1, 1], [1, 2], [2, 1]])), dice.whole(2, 5)
    rows, intercept, story = _grains(dice, slopes)
    signed = SIGNS * (rows @ slopes + intercept)
    if np.count_nonzero(signed < 0) != 1 or signed.max() <= 1:
        return None
    footer = [(label, "hinge") for label in ("sum", "C × sum", "penalty", "loss")]
    return Draft(
        "The hinge loss",
        f"{story} A row's hinge loss is how far sign × score falls short of 1. The penalty is half "
        f"the sum of the two squared weights. With C = {C}, find the loss: C × sum + penalty.",
        explain.hinge_loss(dict(zip(NAMES, rows.T, strict=True)), LABELS, [intercept, *slopes], C),
        ["score", "sign × score", "hinge", *footer],
        [
            Mistake("sign × score", SIGNS * signed, UNSIGNED),
            Mistake(
                "hinge", 1 - signed, "A row beyond the margin has a loss of 0, and never less."
            ),
            Mistake("hinge", np.maximum(-signed, 0), "Measure the shortfall from 1, not from 0."),
            Mistake(
                ("penalty", "hinge"),
                (slopes @ slopes + intercept**2) / 2,
                "The intercept is no part of the penalty.",
            ),
        ],
        decimals=1,
    )


def _grains(dice: Dice, slopes: Floats) -> tuple[Floats, int, str]:
    """Two small grains and two large ones, an intercept that falls between them, and the story."""
    rows = np.array([dice.wholes(2, low, low + 4) for low in (2, 2, 4, 4)])
    intercept = -5 * int(slopes.sum()) + dice.whole(-2, 2)
    story = (
        "Four grains were measured, in mm. A line tells rye (sign 1) from oat (sign -1) by "
        f"score = {weighted_sum(intercept, slopes, NAMES)}."
    )
    return rows, intercept, story


def some_weights(dice: Dice, size: int) -> Arguments | None:
    weights = dice.wholes(size, -4, 4)
    return (weights,) if any(weights) else None


def score_and_sign(dice: Dice, size: int) -> Arguments:
    return dice.whole(-3 * size, 3 * size) / 4, dice.pick([-1, 1])


def rows_and_a_line(dice: Dice, size: int) -> Arguments:
    rows = [dice.wholes(2, -3, 5) for _ in range(size)]
    signs = [dice.pick([-1, 1]) for _ in range(size)]
    return rows, signs, dice.wholes(2, -2, 2), dice.whole(-3, 3), dice.whole(1, 4)


def a_line_and_a_rate(dice: Dice, size: int) -> Arguments:
    return *rows_and_a_line(dice, size), dice.pick([0.5, 0.25, 0.125])


def two_rows(dice: Dice, size: int) -> Arguments:
    return dice.wholes(size, 0, 2), dice.wholes(size, 0, 2), dice.whole(1, 4) / 4


@task(some_weights, example=([3, 4],))
def check_margin_width(weights: list[float]) -> float:
    """Take the weights without the intercept, not all 0, and return 2 over their length."""
    return margin_width(np.array(weights))


@task(score_and_sign, example=(0.5, -1))
def check_hinge(score: float, sign: int) -> float:
    """Take a row's score and its sign, -1 or 1, and return its hinge loss."""
    return float(hinge_losses(np.array(score), np.array(sign)))


@task(rows_and_a_line, example=([[1, 1], [2, 3]], [-1, 1], [0, 1], -1, 2))
def check_svm_loss(
    rows: list[list[float]], signs: list[int], weights: list[float], intercept: float, C: float
) -> float:
    """Take rows, their signs and a line, and return half the sum of the squared weights, plus C
    times the sum of the rows' hinge losses.
    """
    hinges = hinge_losses(np.array(rows) @ weights + intercept, np.array(signs))
    return soft_margin_loss(np.array(weights), hinges, C)


@task(a_line_and_a_rate, example=([[1, 1], [2, 3]], [-1, 1], [0, 1], -1, 2, 0.25))
def check_svm_step(
    rows: list[list[float]],
    signs: list[int],
    weights: list[float],
    intercept: float,
    C: float,
    rate: float,
) -> tuple[list[float], float]:
    """Take rows, their signs and a line, and return the weights and the intercept after one step
    down the loss. A row whose hinge loss is 0 adds nothing to the gradient.
    """
    pays = hinge_losses(np.array(rows) @ weights + intercept, np.array(signs)) > 0
    pushes = C * np.array(signs) * pays
    return (weights - rate * (weights - pushes @ rows)).tolist(), intercept + rate * pushes.sum()


@task(two_rows, example=([0, 0], [1, 1], 0.5))
def check_rbf(a: list[float], b: list[float], gamma: float) -> float:
    """Take two rows, and return e to the power of minus gamma times their squared distance."""
    return float(rbf(squared_distances(np.array(a), np.array(b)), gamma))
