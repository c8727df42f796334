"""Count a classifier's right and wrong answers, and turn the counts into measures."""

from typing import Any, NamedTuple

import numpy as np

from workings.core.arrays import Bools, Column, Data, Ints
from workings.core.checks import as_values, check_same_length
from workings.core.columns import is_missing
from workings.core.formatting import listing
from workings.core.labels import encode_together, factorize
from workings.core.undefined import Undefined
from workings.evaluate.positive_class import find_positive

__all__ = [
    "classification_measures",
    "confusion_counts",
    "confusion_matrix",
    "f1_score",
    "measures_by_class",
    "measures_by_group",
    "precision_score",
    "recall_score",
]

MOST_CLASSES = 5_000  # a confusion matrix of this many takes 200 MB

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

    tp: int
    fp: int
    fn: int
    tn: int


def count_outcomes(is_positive: Bools, said_positive: Bools) -> Counts:
    """Sort the rows into four kinds, and count each."""
    tp = np.count_nonzero(said_positive & is_positive)
    fp = np.count_nonzero(said_positive & ~is_positive)
    fn = np.count_nonzero(~said_positive & is_positive)
    tn = np.count_nonzero(~said_positive & ~is_positive)
    return Counts(int(tp), int(fp), int(fn), int(tn))


def fractions(counts: Counts) -> dict[str, tuple[int, int]]:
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


def count_pairs(rows: Ints, columns: Ints, shape: tuple[int, int]) -> Ints:
    """How often each pair of codes occurs. Numbering the cells lets one pass count them all."""
    cells = rows * shape[1] + columns
    return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)


def as_outcomes(y_true: Data, y_pred: Data, positive: Any) -> tuple[Bools, Bools, Any]:
    """Whether each row is positive, whether it was predicted so, and the positive class."""
    classes, truth, predicted = encode_together(y_true, y_pred)
    positive, code = find_positive(classes, positive)
    return truth == code, predicted == code, positive


def labeled_matrix(y_true: Data, y_pred: Data, labels: Data = None) -> tuple[list[Any], Ints]:
    """The classes in order, and the confusion matrix."""
    classes, truth, predicted = encode_together(y_true, y_pred)
    names = classes.tolist() if labels is None else as_values(labels, "labels").tolist()
    if len(names) > MOST_CLASSES:
        raise ValueError(
            f"There are {len(names):,} classes, but a confusion matrix can hold {MOST_CLASSES:,}. "
            "For a measured quantity use regression's measures, and otherwise measures_by_class."
        )
    if labels is not None:
        places = places_among(names, classes)
        truth, predicted = places[truth], places[predicted]
    return names, count_pairs(truth, predicted, (len(names), len(names)))


def places_among(labels: list[Any], classes: Column) -> Ints:
    """Where each class stands in a reader's list, which must hold them all."""
    place_of = {label: at for at, label in enumerate(labels)}
    if len(place_of) < len(labels) or not place_of.keys() >= set(classes.tolist()):
        raise ValueError(
            f"labels must name each class once, so that no row is left out. The rows hold "
            f"{listing(classes)}, but labels holds {listing(labels)}."
        )
    return np.array([place_of[name] for name in classes.tolist()])


def counts_by_class(y_true: Data, y_pred: Data) -> dict[Any, Counts]:
    """The four counts with each class in turn as the positive one."""
    classes, truth, predicted = encode_together(y_true, y_pred)
    tp = np.bincount(truth[truth == predicted], minlength=len(classes))
    fp = np.bincount(predicted, minlength=len(classes)) - tp
    fn = np.bincount(truth, minlength=len(classes)) - tp
    return _named_counts(classes, tp, fp, fn, len(truth) - tp - fp - fn)


def counts_by_group(is_positive: Bools, said_positive: Bools, groups: Data) -> dict[Any, Counts]:
    """The four counts within each group of rows."""
    column = as_values(groups, "groups")
    check_same_length(y_true=is_positive, groups=column)
    names, codes = factorize(column)
    if codes.min() < 0:
        raise ValueError(
            f"groups has a missing value in row {is_missing(column).argmax() + 1}, but every row "
            "needs a group. Give such rows a group of their own, such as 'unknown'."
        )
    tn, fp, fn, tp = count_pairs(2 * is_positive + said_positive, codes, (4, len(names)))
    return _named_counts(names, tp, fp, fn, tn)


def _named_counts(names: Column, *counts: Ints) -> dict[Any, Counts]:
    return dict(zip(names.tolist(), map(Counts._make, np.transpose(counts).tolist()), strict=True))


def confusion_matrix(y_true: Data, y_pred: Data, labels: Data = None) -> Ints:
    """How many rows of each true class (down) were given each prediction (across).

    Args:
        y_true: The true classes.
        y_pred: The predicted classes.
        labels: Every class, in the order wanted; it may add classes that no row has. The default
            is the classes found in either column, sorted.

    Examples:
        >>> confusion_matrix(["no", "no", "yes"], ["no", "yes", "yes"]).tolist()
        [[1, 1], [0, 1]]
        >>> confusion_matrix(["no"] * 3, ["no"] * 3, labels=["no", "yes"]).tolist()
        [[3, 0], [0, 0]]
    """
    return labeled_matrix(y_true, y_pred, labels)[1]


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
        positive: The class being looked for. Of two, the default is the one that sorts last. With
            more, it must be named, and all others count as one negative class, for accuracy too.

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


def measures_by_class(y_true: Data, y_pred: Data) -> dict[Any, dict[str, float]]:
    """Every measure for every class, each in turn set against all the others.

    Examples:
        >>> measures_by_class(list("aabc"), list("abbc"))["b"]["precision"]
        0.5
    """
    return {name: measures_from(counts) for name, counts in counts_by_class(y_true, y_pred).items()}


def measures_by_group(
    y_true: Data, y_pred: Data, groups: Data, positive: Any = None
) -> dict[Any, dict[str, float]]:
    """Every measure within each group of rows, to see whom a model serves well and whom badly.

    Examples:
        >>> measures = measures_by_group([1, 0, 1, 0], [1, 0, 0, 0], ["old", "old", "new", "new"])
        >>> measures["old"]["sensitivity"], measures["new"]["sensitivity"]
        (1.0, 0.0)
    """
    is_positive, said_positive, _ = as_outcomes(y_true, y_pred, positive)
    by_group = counts_by_group(is_positive, said_positive, groups)
    return {name: measures_from(counts) for name, counts in by_group.items()}
