"""A problem on bias and variance, and checks of a reader's own."""

import numpy as np

from workings.evaluate.explain import bias_variance as explain
from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake
from workings.exercises.task import Arguments, task

VARIANCE, BIAS, TOTAL = ("mean", "deviation²"), ("result", "bias"), ("result", "bias² + variance")
REFITS = ([6, 8, 13], 7)


def bias_variance(dice: Dice) -> Draft:
    """Five refits with a whole mean, which is off by at least 2."""
    predicted = np.array(dice.with_whole_mean(5, 12, 24))
    center, bias = predicted.sum() // 5, dice.pick([-4, -3, -2, 2, 3, 4])
    signal, squares = int(center - bias), (predicted - center) ** 2
    return Draft(
        "Bias and variance",
        "One model was fitted to five training sets, and each fit predicted the temperature at "
        f"noon, in °C. The signal at noon is {signal}. A deviation is a prediction minus the mean "
        "prediction, and an error is the signal minus a prediction. The bias is the mean "
        "prediction minus the signal. Split the mean of error² into bias² and variance.",
        explain.bias_variance(predicted, signal),
        [("mean", "predicted"), "deviation²", "error²", VARIANCE, ("mean", "error²"), BIAS, TOTAL],
        [
            Mistake(
                "deviation²",
                (predicted - signal) ** 2,
                "You measured from the signal. A deviation starts from the mean prediction.",
            ),
            Mistake(VARIANCE, squares.sum(), "That is the sum. Divide it by the number of fits."),
            Mistake(BIAS, -bias, "Turn it around: a model that predicts too high has a plus sign."),
            Mistake(TOTAL, bias + squares.mean(), "Square the bias before you add it."),
        ],
        decimals=1,
    )


def some_refits(dice: Dice, size: int) -> Arguments:
    return dice.wholes(size, -3, 9), dice.whole(-3, 9)


@task(some_refits, REFITS, awkward=[([0.5, 0.25], 1.5)])
def check_bias(predictions: list[float], signal: float) -> float:
    """Take the predictions of several refits for one row, and that row's signal. Return the bias:
    the mean prediction minus the signal.
    """
    return float(explain.bias_variance(predictions, signal).value(*BIAS))


@task(lambda dice, size: some_refits(dice, size)[:1], REFITS[:1], awkward=[([0.5, 0.25],)])
def check_model_variance(predictions: list[float]) -> float:
    """Take the predictions of several refits for one row, and return the mean of their squared
    deviations.
    """
    return float(explain.bias_variance(predictions, 0).value(*VARIANCE))


@task(lambda dice, size: (*some_refits(dice, size), dice.whole(0, 4)), (*REFITS, 2))
def check_expected_error(predictions: list[float], signal: float, noise_sd: float) -> float:
    """Take the predictions of several refits for one row, its signal, and the standard deviation
    of the noise. Return the mean squared error to expect on a new, noisy label for that row.
    """
    return float(explain.bias_variance(predictions, signal).value(*TOTAL) + noise_sd**2)
