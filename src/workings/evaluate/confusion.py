"""Count a classifier's right and wrong answers, and turn the counts into measures."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from workings.core.labels import encode_together
from workings.core.positive_class import any_positive, find_positive
from workings.core.settings import check_number
from workings.tables.arrays import Bools, Data
from workings.tables.undefined import Undefined

OUTCOMES = [
    ["TN", "FP"],
    ["FN", "TP"],
]  # by whether a row is positive, then by the prediction

WHY_UNDEFINED = {
    "accuracy": "there are no rows",
    "sensitivity": "no row is truly positive",
    "specificity": "no row is truly negative",
    "precision": "no row was predicted positive",
    "npv": "no row was predicted negative",
    "f1": "no row is positive, truly or by prediction",
}


class Counts(NamedTuple):
    """True positives, false positives, false negatives and true negatives."""

    tp: float
    fp: float
    fn: float
    tn: float


def count_outcomes(is_positive: Bools, said_positive: Bools) -> Counts:
    """Sort the rows into four kinds, and count each."""
    tp = np.count_nonzero(said_positive & is_positive)
    fp = np.count_nonzero(said_positive & ~is_positive)
    fn = np.count_nonzero(~said_positive & is_positive)
    tn = np.count_nonzero(~said_positive & ~is_positive)
    return Counts(int(tp), int(fp), int(fn), int(tn))


def fractions(counts: Counts) -> dict[str, tuple[float, float]]:
    """The top and the bottom of each measure's fraction."""
    tp, fp, fn, tn = counts
    return {
        "accuracy": (tp + tn, tp + fp + fn + tn),
        "sensitivity": (tp, tp + fn),
        "specificity": (tn, tn + fp),
        "precision": (tp, tp + fp),
        "npv": (tn, tn + fn),
        "f1": (2 * tp, 2 * tp + fp + fn),
    }


def measures_from(counts: Counts) -> dict[str, float]:
    """Divide out each fraction. One with nothing to divide by is undefined."""
    return {
        name: top / bottom if bottom else Undefined(WHY_UNDEFINED[name])
        for name, (top, bottom) in fractions(counts).items()
    }


def measures_from_counts(tp: float, fp: float, fn: float, tn: float) -> dict[str, float]:
    """The measures of `classification_measures`, when only the four counts are known.

    Args:
        tp: The true positives. No count need be whole, so those of `expected_counts` will do.
        fp: The false positives, or false alarms.
        fn: The false negatives, or misses.
        tn: The true negatives.

    Examples:
        >>> measures_from_counts(tp=9, fp=3, fn=1, tn=37)["precision"]
        0.75
    """
    return measures_from(given_counts(tp, fp, fn, tn))


def given_counts(*counts: float) -> Counts:
    """Four counts that a reader typed, as Python's own numbers, which cannot overflow."""
    for name, count in zip(["tp", "fp", "fn", "tn"], counts, strict=True):
        check_number(name, count, low=0)
    return Counts(*(int(count) if count == int(count) else float(count) for count in counts))


def total_cost(fp: Data, fn: Data, costs: Any) -> Data:
    """What the mistakes cost in all, at prices such as {"FN": 5, "FP": 1}."""
    if not isinstance(costs, Mapping) or set(costs) != {"FN", "FP"}:
        raise ValueError(
            "costs must give the cost of a miss and of a false alarm, "
            f"as in {{'FN': 5, 'FP': 1}}, but got {costs!r}."
        )
    for name, cost in costs.items():
        check_number(f"The cost of an {name}", cost, low=0)
    return float(costs["FN"]) * fn + float(costs["FP"]) * fp


def as_outcomes(
    y_true: Data, y_pred: Data, positive: Any, symmetric: bool = False
) -> tuple[Bools, Bools, Any]:
    """Whether each row is positive, whether it was predicted so, and the positive class.

    A `symmetric` result, such as accuracy, is the same whichever of two classes is positive.
    """
    classes, truth, predicted = encode_together(y_true, y_pred)
    if symmetric:
        positive = any_positive(classes, positive)
    positive, code = find_positive(classes, positive)
    return truth == code, predicted == code, positive


def confusion_counts(y_true: Data, y_pred: Data, positive: Any = None) -> Counts:
    """The numbers of true positives, false positives, false negatives and true negatives.

    Examples:
        >>> confusion_counts(["no", "no", "yes"], ["no", "yes", "yes"], positive="yes")
        Counts(tp=1, fp=1, fn=0, tn=1)
    """
    is_positive, said_positive, _ = as_outcomes(y_true, y_pred, positive)
    return count_outcomes(is_positive, said_positive)


def classification_measures(y_true: Data, y_pred: Data, positive: Any = None) -> dict[str, float]:
    """Accuracy, sensitivity, specificity, precision, npv and f1, by those names.

    Args:
        y_true: The true classes.
        y_pred: The predicted classes.
        positive: The class being looked for. Labels such as 0 and 1, or no and yes, settle it.
            With more than two classes, all others count as one negative class, for accuracy too.

    Examples:
        >>> measures = classification_measures(["no", "no", "yes"], ["no", "no", "no"])
        >>> measures["specificity"], measures["precision"]
        (1.0, undefined (no row was predicted positive))
    """
    return measures_from(confusion_counts(y_true, y_pred, positive))


def precision_score(y_true: Data, y_pred: Data, positive: Any = None) -> float:
    """The share of the rows predicted positive that truly are: TP / (TP + FP).

    Examples:
        >>> precision_score([0, 0, 1], [0, 1, 1])
        0.5
    """
    return classification_measures(y_true, y_pred, positive)["precision"]


def recall_score(y_true: Data, y_pred: Data, positive: Any = None) -> float:
    """Recall, or sensitivity: the share of the positive rows that were found, TP / (TP + FN).

    Examples:
        >>> recall_score([0, 0, 1], [0, 1, 1])
        1.0
    """
    return classification_measures(y_true, y_pred, positive)["sensitivity"]


def f1_score(y_true: Data, y_pred: Data, positive: Any = None) -> float:
    """The harmonic mean of precision and recall: 2 TP / (2 TP + FP + FN).

    Examples:
        >>> f1_score([0, 1, 1], [1, 1, 1])
        0.8
    """
    return classification_measures(y_true, y_pred, positive)["f1"]
