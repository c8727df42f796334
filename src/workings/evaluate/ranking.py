"""Judge scores by the order in which they put the rows, over every threshold at once."""

from typing import Any, NamedTuple

import numpy as np

from workings.core.checks import as_table, check_same_length
from workings.core.settings import check_number
from workings.core.ties import at_least
from workings.evaluate.confusion import WHY_UNDEFINED
from workings.evaluate.scored_rows import as_scored_rows, coded_truth, scored_rows
from workings.tables.arrays import Bools, Data, Floats, Ints
from workings.tables.undefined import Undefined

ONE_CLASS = Undefined("AUROC needs rows of both classes")


class Sweep(NamedTuple):
    """At each threshold, from the highest score down, the true and false positives."""

    thresholds: Floats
    tp: Ints
    fp: Ints


def sweep(is_positive: Bools, scores: Floats) -> Sweep:
    """Try each distinct score as the threshold, from the highest down."""
    thresholds = np.unique(scores)[::-1]
    tp = count_at_least(scores[is_positive], thresholds)
    fp = count_at_least(scores[~is_positive], thresholds)
    return Sweep(thresholds, tp, fp)


def count_at_least(scores: Floats, thresholds: Floats) -> Ints:
    """How many of the scores reach each threshold."""
    below = np.searchsorted(np.sort(scores), thresholds)
    return len(scores) - below


def pairs_won(positives: Floats, negatives: Floats) -> Floats:
    """For each positive score, how many negative ones it beats.

    A tie counts half. The negatives must be sorted: the place where
    a score would go among them is then the number that are below it.
    """
    below = np.searchsorted(negatives, positives, side="left")
    below_or_tied = np.searchsorted(negatives, positives, side="right")
    return (below + below_or_tied) / 2


def auroc(is_positive: Bools, scores: Floats) -> float:
    """The share of positive-negative pairs that the positive row wins."""
    positives = scores.compress(is_positive)
    negatives = scores.compress(~is_positive)
    n_pairs = len(positives) * len(negatives)
    if n_pairs == 0:
        return ONE_CLASS
    positives.sort()
    negatives.sort()
    return float(pairs_won(positives, negatives).sum()) / n_pairs


def roc_points(counts: Sweep) -> tuple[Floats, Floats, Floats]:
    """Counts as shares of all negatives and all positives, after a start at which none is found."""
    for name, found in {"sensitivity": counts.tp, "specificity": counts.fp}.items():
        _check_some(found, name)
    return (
        np.append(0, counts.fp / counts.fp[-1]),
        np.append(0, counts.tp / counts.tp[-1]),
        np.append(np.inf, counts.thresholds),
    )


def precision_recall_points(counts: Sweep) -> tuple[Floats, Floats, Floats]:
    """Precision, recall and the threshold that gives them."""
    _check_some(counts.tp, "sensitivity")
    return counts.tp / (counts.tp + counts.fp), counts.tp / counts.tp[-1], counts.thresholds


def _check_some(found: Ints, measure: str) -> None:
    if found[-1] == 0:
        raise ValueError(
            f"In y_true, {WHY_UNDEFINED[measure]}, so {measure} is undefined at every threshold. "
            "Pass rows of both classes."
        )


def roc_curve(y_true: Data, scores: Data, positive: Any = None) -> tuple[Floats, Floats, Floats]:
    """The false positive rate, the sensitivity, and the threshold at each point of the ROC curve.

    A row is predicted positive when its score is at least the threshold. The first threshold is
    infinity, and then comes each distinct score from the highest down.

    Args:
        y_true: The true classes.
        scores: Each row's score for the positive class, or all that `predict_proba` returns.
        positive: The class being looked for. Labels such as 0 and 1, or no and yes, settle it.

    Examples:
        >>> false_positive_rate, sensitivity, _ = roc_curve([0, 1, 0, 1], [0.2, 0.6, 0.6, 0.9])
        >>> false_positive_rate.tolist(), sensitivity.tolist()
        ([0.0, 0.0, 0.5, 1.0], [0.0, 0.5, 1.0, 1.0])
    """
    return roc_points(sweep(*as_scored_rows(y_true, scores, positive)[:2]))


def roc_auc_score(y_true: Data, scores: Data, positive: Any = None) -> float:
    """AUROC: the chance that a random positive row outscores a random negative one.

    A tie counts half. This equals the area under `roc_curve`, and takes the same arguments. Given
    the probabilities of both of two classes, it needs no `positive`.

    Examples:
        >>> roc_auc_score([0, 1, 0, 1], [0.2, 0.6, 0.6, 0.9])
        0.875
    """
    classes, truth = coded_truth(y_true, scores)
    if len(classes) == 1:
        check_same_length(y_true=truth, scores=as_table(scores))
        return ONE_CLASS
    return auroc(*scored_rows(classes, truth, scores, positive, symmetric=True)[:2])


def precision_recall_curve(
    y_true: Data, scores: Data, positive: Any = None
) -> tuple[Floats, Floats, Floats]:
    """Precision, recall and threshold at each distinct score, from the highest down.

    scikit-learn lists them from the lowest up, and adds a point at recall 0, where precision is
    undefined. The arguments are those of `roc_curve`.

    Examples:
        >>> precision, recall, _ = precision_recall_curve([1, 0, 0, 1], [0.2, 0.6, 0.9, 0.9])
        >>> precision.round(2).tolist(), recall.tolist()
        ([0.5, 0.33, 0.5], [0.5, 0.5, 1.0])
    """
    return precision_recall_points(sweep(*as_scored_rows(y_true, scores, positive)[:2]))


def average_precision(is_positive: Bools, scores: Floats) -> float:
    """The precision at the threshold that finds each positive row, averaged over those rows."""
    if not is_positive.any():
        return Undefined(WHY_UNDEFINED["sensitivity"])
    precision, recall, _ = precision_recall_points(sweep(is_positive, scores))
    return float(precision @ np.diff(recall, prepend=0))


def average_precision_score(y_true: Data, scores: Data, positive: Any = None) -> float:
    """The area under the steps of `precision_recall_curve`, which takes the same arguments.

    Examples:
        >>> average_precision_score([1, 0, 0, 1], [0.1, 0.2, 0.6, 0.9])
        0.75
    """
    return average_precision(*as_scored_rows(y_true, scores, positive)[:2])


def threshold_for_sensitivity(
    y_true: Data, scores: Data, sensitivity: float, positive: Any = None
) -> float:
    """The highest score that, as the threshold, finds at least this share of the positive rows.

    Choose it on validation rows. The other arguments are those of `roc_curve`.

    Examples:
        >>> threshold_for_sensitivity([0, 1, 0, 1], [0.2, 0.4, 0.6, 0.9], sensitivity=0.75)
        0.4
    """
    check_number("sensitivity", sensitivity, low=0, high=1)
    _, reached, thresholds = precision_recall_curve(y_true, scores, positive)
    return float(thresholds[np.argmax(at_least(reached, sensitivity))])
