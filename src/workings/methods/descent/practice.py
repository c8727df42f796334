"""Problems on the gradient, and on one step down it."""

import numpy as np

from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake, in_words
from workings.methods.descent import explain
from workings.methods.descent.losses import SquaredLoss
from workings.tables.arrays import Ints


def gradient(dice: Dice) -> Draft | None:
    """Four rows, and a line that misses each."""
    x, y, (intercept, slope) = _rides(dice, 4, farthest=6)
    errors = intercept + slope * x - y
    if not errors.all() or not errors.sum() or not errors @ x:
        return None
    solution = explain.gradient(SquaredLoss({"km": x}, y), [intercept, slope])
    predicted, part, weighted = solution.columns[2:]
    return Draft(
        "The gradient of the squared error",
        f"Four taxi rides cost y dollars. A line predicts ŷ = {intercept} + {slope} × km. Find the "
        "gradient of its mean squared error. The first mean is the part for the intercept, and the "
        "second is the part for the slope.",
        solution,
        [predicted, part, weighted, ("mean", part), ("mean", weighted)],
        [
            Mistake(predicted, slope * x, "You left out the intercept."),
            Mistake(part, -2 * errors, "You took ŷ from y. Here it is ŷ minus y."),
            Mistake(part, errors, "That is ŷ - y. Now double it."),
            Mistake(("mean", part), 2 * errors.sum(), "That is the sum. Divide it by the rows."),
            Mistake(
                ("mean", weighted),
                2 * errors.mean() * x.mean(),
                "You multiplied two means. Multiply in each row, and then take the mean.",
            ),
        ],
        decimals=2,
    )


def descent_step(dice: Dice) -> Draft | None:
    """Two rows, and a step that is small enough to lower the loss."""
    x, y, before = _rides(dice, 2, farthest=3)
    loss, rate = SquaredLoss({"km": x}, y), dice.pick([0.05, 0.1])
    slopes = loss.gradient(before)
    if abs(slopes).min() < 0.5:
        return None
    return Draft(
        "One step of gradient descent",
        f"Taxi rides of {in_words(x)} km cost {in_words(y)} dollars. The table has a line's two "
        "weights, and the gradient of its mean squared error, which is the loss. Take one step "
        f"with a learning rate of {rate}, and find the loss after it.",
        explain.descent_step(loss, before, rate),
        ["move", "after", ("loss", "after")],
        [
            Mistake("move", rate * slopes, "That goes uphill. Move against the gradient."),
            Mistake("move", -slopes, "Multiply by the learning rate."),
            Mistake("after", before + rate * slopes, "Add the move. It has its sign already."),
            Mistake(
                ("loss", "after"),
                2 * loss(before - rate * slopes),
                "That is the sum of the squared errors. The loss is their mean.",
            ),
        ],
        decimals=2,
    )


def _rides(dice: Dice, n: int, farthest: int) -> tuple[Ints, Ints, Ints]:
    """Distances, fares that rise with them, and a line's intercept and slope."""
    x = np.array(sorted(dice.sample(range(1, farthest + 1), n)))
    y = 3 * x + np.array(dice.wholes(n, 1, 3))
    return x, y, np.array([dice.whole(1, 5), dice.whole(2, 4)])
