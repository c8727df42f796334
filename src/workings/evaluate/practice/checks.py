"""Checks of a reader's own measures of a classifier."""

from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from workings.core.scores import accuracy_score
from workings.evaluate.confusion import Counts, count_outcomes, measures_from, total_cost
from workings.evaluate.ranking import auroc
from workings.exercises.dice import Dice
from workings.exercises.task import Arguments, task

EXAMPLE = (["sick", "sick", "sick", "well"], ["sick", "well", "well", "sick"], "sick")
SCORES = ([0.9, 0.6, 0.3], [0.6, 0.2])


def some_predictions(dice: Dice, size: int) -> Arguments:
    classes = dice.pick([("yes", "no"), ("spam", "mail"), (1, 0)])
    truth, predicted = ([dice.pick(classes) for _ in range(size)] for _ in range(2))
    return truth, predicted, dice.pick(classes)


def with_positives(dice: Dice, size: int) -> Arguments | None:
    truth, predicted, positive = some_predictions(dice, size)
    return (truth, predicted, positive) if positive in truth and positive in predicted else None


@task(lambda dice, size: some_predictions(dice, size)[:2], EXAMPLE[:2])
def check_accuracy(truth: list[str], predicted: list[str]) -> float:
    """Take two lists of labels, and return the share of rows in which they agree."""
    return float(accuracy_score(truth, predicted))


@task(some_predictions, EXAMPLE)
def check_count_outcomes(truth: list[str], predicted: list[str], positive: str) -> tuple[int, ...]:
    """Take two lists of labels and the positive label. Return four counts, (TP, FP, FN, TN): the
    true positives, false positives, false negatives and true negatives.
    """
    counts = count_outcomes(np.array(truth) == positive, np.array(predicted) == positive)
    return tuple(map(int, counts))


@task(with_positives, EXAMPLE)
def check_precision(truth: list[str], predicted: list[str], positive: str) -> float:
    """Take two lists of labels and the positive label, which occurs in both. Return the share of
    predicted positives that are truly positive.
    """
    return _measure("precision", truth, predicted, positive)


@task(with_positives, EXAMPLE)
def check_recall(truth: list[str], predicted: list[str], positive: str) -> float:
    """Take two lists of labels and the positive label, which occurs in both. Return the share of
    the truly positive rows that were predicted positive. This is also called sensitivity.
    """
    return _measure("sensitivity", truth, predicted, positive)


@task(with_positives, EXAMPLE)
def check_f1(truth: list[str], predicted: list[str], positive: str) -> float:
    """Take two lists of labels and the positive label, which occurs in both. Return F1, the
    harmonic mean of precision and recall. With no true positive, it is 0.
    """
    return _measure("f1", truth, predicted, positive)


def _measure(name: str, truth: list[str], predicted: list[str], positive: str) -> float:
    counts = Counts(*check_count_outcomes.right(truth, predicted, positive))
    return float(measures_from(counts)[name])


def some_scores(dice: Dice, size: int) -> Arguments:
    """Tenths, so that ties are common. The positive rows lean higher."""
    sides = dice.wholes(size, 2, 9), dice.wholes(dice.whole(1, size + 1), 1, 7)
    return tuple([tenths / 10 for tenths in side] for side in sides)


def scores_and_costs(dice: Dice, size: int) -> Arguments:
    return *some_scores(dice, size), dice.whole(1, 9), dice.whole(1, 9)


def threshold_and_costs(dice: Dice, size: int) -> Arguments:
    return *scores_and_costs(dice, size), dice.whole(1, 9) / 10


@task(some_scores, SCORES)
def check_auroc(positives: list[float], negatives: list[float]) -> float:
    """Take the scores of the positive rows and those of the negative rows. Return the share of
    pairs, one from each list, in which the positive row scores higher. A tie counts half.
    """
    scores = np.array(positives + negatives)
    return auroc(np.arange(len(scores)) < len(positives), scores)


@task(threshold_and_costs, (*SCORES, 5, 1, 0.6))
def check_cost_at(
    positives: list[float], negatives: list[float], miss: float, alarm: float, threshold: float
) -> float:
    """Take the scores of the positive rows and of the negative rows, the cost of a miss and of a
    false alarm, and a threshold. A row is flagged if its score is at least the threshold. Return
    the total cost of the mistakes.
    """
    fn = np.count_nonzero(np.less(positives, threshold))
    fp = np.count_nonzero(np.greater_equal(negatives, threshold))
    return float(total_cost(fp, fn, {"FN": miss, "FP": alarm}))


def is_cheapest(got: object, *given: Any) -> bool:
    if not isinstance(got, Real) or np.isnan(float(got)):
        return False
    cost = partial(check_cost_at.right, *given)
    return bool(cost(got) == cost(check_cheapest.right(*given)))


@task(scores_and_costs, (*SCORES, 5, 1), accepts=is_cheapest)
def check_cheapest(
    positives: list[float], negatives: list[float], miss: float, alarm: float
) -> float:
    """Take the scores of the positive rows and of the negative rows, and the cost of a miss and of
    a false alarm. Return a threshold with the lowest total cost. A row is flagged if its score is
    at least the threshold, so a threshold above every score flags nothing.
    """
    choices = sorted({*positives, *negatives, np.inf})
    return min(choices, key=partial(check_cost_at.right, positives, negatives, miss, alarm))
