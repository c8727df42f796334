"""Problems on the errors of a predicted number, and checks of a reader's own measures."""

import numpy as np

from workings.core.scores import r2_score
from workings.evaluate.explain import regression_errors as explain
from workings.evaluate.regression_errors import mean_absolute_error, root_mean_squared_error
from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake, in_words
from workings.exercises.task import Arguments, task
from workings.tables.arrays import Ints

STORIES = [
    "A model predicted the time of five deliveries, in minutes.",
    "A model predicted the noon temperature on five days, in °C.",
    "A model predicted the weight of five dogs, in kg.",
]


def error_sizes(dice: Dice) -> Draft:
    """Five residuals of both signs."""
    story, truth, errors = _predictions(dice)
    mae, mse, rmse = ("mean", "absolute"), ("mean", "squared"), ("root", "squared")
    squares = errors**2
    return Draft(
        "MAE and RMSE",
        f"{story} It said {in_words(truth - errors)}. The true values were {in_words(truth)}. "
        "A residual is the truth minus the prediction. Find the mean absolute error (MAE) and the "
        "root mean squared error (RMSE).",
        explain.error_sizes(truth, truth - errors),
        ["residual", "absolute", "squared", mae, mse, rmse],
        [
            Mistake("residual", -errors, "You took the truth from the prediction. Turn it around."),
            Mistake("squared", errors * abs(errors), "A square is never negative."),
            Mistake(mae, errors.mean(), "You kept the signs, so the errors cancel. Drop them."),
            Mistake(mse, squares.sum(), "That is the sum. Divide it by the number of rows."),
            Mistake(rmse, abs(errors).mean(), "That is the MAE. Take the root of the mean square."),
            Mistake(rmse, np.sqrt(squares.sum()) / 5, "Take the mean first, and the root last."),
        ],
        decimals=2,
    )


def r_squared(dice: Dice) -> Draft | None:
    """Five predictions that beat the mean."""
    story, truth, errors = _predictions(dice)
    deviations = truth - truth.sum() // 5
    left, total = errors @ errors, deviations @ deviations
    if not total < 10 * left < 8 * total:
        return None
    result = ("result", "R²")
    sums = [("sum", "residual²"), ("sum", "deviation²")]
    return Draft(
        "R²",
        f"{story} Find its R². A residual is the truth minus the prediction, and a deviation is "
        "the truth minus the mean of the truths.",
        explain.r_squared(truth, truth - errors),
        [("mean", "truth"), "residual²", "deviation²", *sums, result],
        [
            Mistake("residual²", abs(errors), "That is the residual's size. Now square it."),
            Mistake(
                "deviation²",
                (deviations - errors) ** 2,
                "You measured the prediction from the mean. A deviation starts from the truth.",
            ),
            Mistake(result, left / total, "That is the share of error left. Take it from 1."),
            Mistake(result, 1 - total / left, "Turn the fraction over: the residuals go on top."),
        ],
        decimals=3,
    )


def _predictions(dice: Dice) -> tuple[str, Ints, Ints]:
    """A story, the true values, and the residuals."""
    story, truth = dice.pick(STORIES), dice.with_whole_mean(5, 12, 30)
    return story, np.array(truth), np.array(dice.sample([-5, -3, -2, -1, 1, 2, 3, 4], 5))


def some_predictions(dice: Dice, size: int) -> Arguments:
    return dice.wholes(size, -3, 9), dice.wholes(size, -3, 9)


def with_varied_truth(dice: Dice, size: int) -> Arguments | None:
    truth, predicted = some_predictions(dice, size)
    return (truth, predicted) if len(set(truth)) > 1 else None


EXAMPLE = ([10, 20], [11, 13])
AWKWARD = [([1, 2, 3], [1, 2, 3]), ([0.5, 1.25], [1.5, 0.25])]


@task(some_predictions, EXAMPLE, AWKWARD)
def check_mae(truth: list[float], predicted: list[float]) -> float:
    """Take two lists of numbers, and return the mean absolute error."""
    return mean_absolute_error(truth, predicted)


@task(some_predictions, EXAMPLE, AWKWARD)
def check_rmse(truth: list[float], predicted: list[float]) -> float:
    """Take two lists of numbers, and return the root mean squared error."""
    return root_mean_squared_error(truth, predicted)


@task(with_varied_truth, EXAMPLE, AWKWARD)
def check_r_squared(truth: list[float], predicted: list[float]) -> float:
    """Take two lists of numbers, and return R². The true values are not all equal."""
    return float(r2_score(truth, predicted))
