"""A classifier's answers broken down: in a matrix, class by class, and group by group."""

from typing import Any

import numpy as np

from workings.core.checks import as_values, check_same_length
from workings.core.labels import encode_together, factorize
from workings.core.positive_class import find_positive, settled_positive
from workings.evaluate.confusion import Counts, as_outcomes, measures_from
from workings.tables.arrays import Bools, Column, Data, Ints
from workings.tables.columns import is_missing
from workings.tables.formatting import listing
from workings.tables.pandas_habits import check_same_order

MOST_CLASSES = 5_000  # a confusion matrix of this many takes 200 MB
MOST_SHOWN = 100


def count_pairs(rows: Ints, columns: Ints, shape: tuple[int, int]) -> Ints:
    """How often each pair of codes occurs. Numbering the cells lets one pass count them all."""
    cells = rows * shape[1] + columns
    return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)


def readable_matrix(
    y_true: Data, y_pred: Data, positive: Any, labels: Data
) -> tuple[list[Any], Ints, int | None]:
    """The classes, a matrix small enough to show, and the place of any positive class."""
    names, matrix = labeled_matrix(y_true, y_pred, labels, MOST_SHOWN)
    classes = np.sort(as_values(names))
    if positive is None and settled_positive(classes) is None:
        return names, matrix, None
    positive, code = find_positive(classes, positive)
    if code < 0:
        return [*names, positive], np.pad(matrix, (0, 1)), len(names)
    return names, matrix, names.index(positive)


def labeled_matrix(y_true: Data, y_pred: Data, labels: Data, most: int) -> tuple[list[Any], Ints]:
    """The classes in order, and the confusion matrix."""
    classes, truth, predicted = encode_together(y_true, y_pred)
    names = classes.tolist() if labels is None else as_values(labels, "labels").tolist()
    if len(names) > most:
        raise ValueError(
            f"There are {len(names):,} classes, but this matrix can hold {most:,}. "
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
    return labeled_matrix(y_true, y_pred, labels, MOST_CLASSES)[1]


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
    check_same_order(y_true, y_pred, groups)
    is_positive, said_positive, _ = as_outcomes(y_true, y_pred, positive)
    by_group = counts_by_group(is_positive, said_positive, groups)
    return {name: measures_from(counts) for name, counts in by_group.items()}
