"""Judge probabilities as probabilities: does what is given 0.8 happen four times in five?"""

from typing import Any, NamedTuple

import numpy as np

from workings.core.checks import as_values, check_same_length
from workings.core.scores import squared_errors
from workings.core.settings import check_number, check_whole
from workings.core.ties import highest_equal
from workings.evaluate.breakdowns import places_among
from workings.evaluate.scored_rows import (
    as_class_columns,
    as_scored_rows,
    coded_truth,
    has_several_columns,
)
from workings.tables.arrays import Bools, Data, Floats, Ints

MOST_BINS = 1_000_000


class Bins(NamedTuple):
    """For each range of probabilities that holds any rows: what was said, and what happened."""

    low: Floats
    high: Floats
    rows: Ints
    positives: Ints
    predicted: Floats  # the mean probability
    observed: Floats  # the share of positives


def bin_rows(is_positive: Bools, probabilities: Floats, n_bins: int) -> Bins:
    """Sort the rows into bins of equal width. A probability on an edge goes to the lower bin."""
    check_whole("n_bins", n_bins)
    check_number("n_bins", n_bins, high=MOST_BINS)
    edges = np.arange(n_bins + 1) / n_bins
    bin_of = np.searchsorted(highest_equal(edges[1:-1]), probabilities)
    rows = np.bincount(bin_of, minlength=n_bins)
    positives = np.bincount(bin_of.compress(is_positive), minlength=n_bins)
    expected = np.bincount(bin_of, weights=probabilities, minlength=n_bins)
    used = np.flatnonzero(rows)
    rows, positives, expected = rows[used], positives[used], expected[used]
    return Bins(edges[used], edges[used + 1], rows, positives, expected / rows, positives / rows)


def brier_terms(is_positive: Bools, probabilities: Floats) -> Floats:
    """Each row's squared error, with the truth as 1 or 0."""
    return squared_errors(is_positive.astype(float), probabilities)


def chances_of_truth(is_positive: Bools, probabilities: Floats) -> Floats:
    """The probability that each row's true class was given."""
    return np.where(is_positive, probabilities, 1 - probabilities)


def surprise(chances: Floats) -> Floats:
    """Minus the log of each chance. A thing that was called impossible costs infinity."""
    with np.errstate(divide="ignore"):
        return 0 - np.log(chances)


def as_probabilities(
    y_true: Data, probabilities: Data, positive: Any, symmetric: bool = False
) -> tuple[Bools, Floats, Any]:
    """Whether each row is positive, its probability of being so, and the positive class."""
    is_positive, numbers, positive = as_scored_rows(y_true, probabilities, positive, symmetric)
    _check_range(numbers)
    return is_positive, numbers, positive


def _check_range(probabilities: Floats) -> None:
    outside = (probabilities < 0) | (probabilities > 1)
    if outside.any():
        raise ValueError(
            f"Probabilities must be from 0 to 1, but row {outside.nonzero()[0][0] + 1} has "
            f"{probabilities[outside][0]}. Pass what the model's predict_proba returns."
        )


def calibration_curve(
    y_true: Data, probabilities: Data, n_bins: int = 5, positive: Any = None
) -> tuple[Floats, Floats]:
    """In each bin of probabilities, the share of positive rows and the mean probability.

    Args:
        y_true: The true classes.
        probabilities: Of the positive class, or all that `predict_proba` returns.
        n_bins: How many bins of equal width to cut 0 to 1 into. Empty bins are left out.
        positive: The class being looked for. Labels such as 0 and 1, or no and yes, settle it.

    Examples:
        >>> calibration_curve([0, 0, 0, 1], [0.1, 0.3, 0.6, 0.8], n_bins=2)
        (array([0. , 0.5]), array([0.2, 0.7]))
    """
    is_positive, numbers, _ = as_probabilities(y_true, probabilities, positive)
    bins = bin_rows(is_positive, numbers, n_bins)
    return bins.observed, bins.predicted


def brier_score_loss(y_true: Data, probabilities: Data, positive: Any = None) -> float:
    """The Brier score: the mean squared error of the positive class's probability. 0 is best.

    Examples:
        >>> brier_score_loss(["no", "yes"], [0.5, 1.0])
        0.125
    """
    is_positive, numbers, _ = as_probabilities(y_true, probabilities, positive, symmetric=True)
    return float(brier_terms(is_positive, numbers).mean())


def log_loss(y_true: Data, probabilities: Data, positive: Any = None, labels: Data = None) -> float:
    """The mean of minus the log of the probability that each row's true class was given.

    If one was given 0, the loss is infinite. scikit-learn reports a large number instead.

    Args:
        y_true: The true classes.
        probabilities: All that `predict_proba` returns, or one column for the positive class.
        positive: Name a class to judge only its probability, against all the others together.
        labels: The class of each column, such as `model.classes_`, if y_true lacks some of them.

    Examples:
        >>> round(log_loss(["no", "yes"], [0.5, 0.5]), 4)
        0.6931
    """
    if positive is not None or not has_several_columns(probabilities):
        if labels is not None:
            raise ValueError(
                "labels names the columns when all classes are judged together, but here one "
                "class's probability is judged. Leave labels out, and name it with positive=..."
            )
        is_positive, numbers, _ = as_probabilities(y_true, probabilities, positive)
        return float(surprise(chances_of_truth(is_positive, numbers)).mean())
    classes, truth = coded_truth(y_true, probabilities)
    if labels is not None:
        named = as_values(labels, "labels")
        classes, truth = named, places_among(named.tolist(), classes)[truth]
    matrix = as_class_columns(probabilities, classes, "Pass labels=model.classes_ as well.")
    check_same_length(y_true=truth, probabilities=matrix)
    _check_range(matrix)
    totals = matrix @ np.ones(len(classes))
    worst = np.abs(totals - 1).argmax()
    if abs(totals[worst] - 1) > 1e-3:
        raise ValueError(
            f"A row's probabilities must add up to 1, but those of row {worst + 1} add up to "
            f"{totals[worst]:g}. Pass what the model's predict_proba returns."
        )
    return float(surprise(matrix[np.arange(len(truth)), truth]).mean())
