"""Checks of a reader's own measures of a classifier."""

import numpy as np

from workings.core.scores import accuracy_score
from workings.evaluate.confusion import Counts, count_outcomes, measures_from
from workings.exercises.dice import Dice
from workings.exercises.task import Arguments, task

EXAMPLE = (["sick", "sick", "sick", "well"], ["sick", "well", "well", "sick"], "sick")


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
