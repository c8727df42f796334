"""Worked tables that judge predicted classes."""

from typing import Any

import numpy as np

from workings.core.checks import as_values, name_of
from workings.core.settings import check_choice
from workings.evaluate.baselines import baseline_accuracies
from workings.evaluate.breakdowns import counts_by_class, counts_by_group, readable_matrix
from workings.evaluate.confusion import (
    OUTCOMES,
    WHY_UNDEFINED,
    Counts,
    as_outcomes,
    count_outcomes,
    fractions,
    measures_from,
)
from workings.evaluate.prevalence import expected_counts
from workings.tables.arrays import Data
from workings.tables.formatting import format_numbers
from workings.tables.pandas_habits import check_same_order
from workings.tables.undefined import Undefined
from workings.tables.worked_table import WorkedTable

FORMULAS = {
    "accuracy": "(TP + TN) / n",
    "sensitivity": "TP / (TP + FN)",
    "specificity": "TN / (TN + FP)",
    "precision": "TP / (TP + FP)",
    "npv": "TN / (TN + FN)",
    "f1": "2TP / (2TP + FP + FN)",
}


def positive_note(positive: Any, counts: Counts | None = None) -> str:
    """The sentence that says which class is positive, and what the four counts are."""
    sentence = f"The positive class is {positive}"
    if counts is None:
        return f"{sentence}."
    tp, fp, fn, tn = format_numbers(counts, commas=True)
    return f"{sentence}: TP = {tp}, FP = {fp}, FN = {fn}, TN = {tn}."


def outcomes(y_true: Data, y_pred: Data, positive: Any = None) -> WorkedTable:
    """Each row as a true or false positive or negative, with the mistakes marked.

    Examples:
        >>> print(outcomes(["no", "yes"], ["yes", "yes"]))
           truth  predicted  outcome
        -  -----  ---------  -------
        1  no     yes        *FP
        2  yes    yes        TP
        The positive class is yes: TP = 1, FP = 1, FN = 0, TN = 0.
    """
    is_positive, said_positive, positive = as_outcomes(y_true, y_pred, positive)
    kinds = np.array(OUTCOMES, dtype=object)[is_positive.astype(int), said_positive.astype(int)]
    return WorkedTable(
        {"truth": as_values(y_true), "predicted": as_values(y_pred), "outcome": kinds},
        marked={"outcome": is_positive != said_positive},
        note=positive_note(positive, count_outcomes(is_positive, said_positive)),
        numbered=True,
    )


def confusion(y_true: Data, y_pred: Data, positive: Any = None, labels: Data = None) -> WorkedTable:
    """The confusion matrix with its totals. The truth is in rows, and right answers are marked.

    `labels` gives the order of the classes, as in `confusion_matrix`.

    Examples:
        >>> print(confusion(["no", "no", "yes"], ["no", "yes", "yes"]))
        truth  predicted no  predicted yes  total
        -----  ------------  -------------  -----
        no               *1              1      2
        yes               0             *1      1
        -----  ------------  -------------  -----
        total             1              2      3
        The positive class is yes: TP = 1, FP = 1, FN = 0, TN = 1.
    """
    classes, matrix, at = readable_matrix(y_true, y_pred, positive, labels)
    names = [f"{'predicted' if len(classes) <= 2 else 'as'} {label}" for label in classes]
    columns = dict(zip(names, matrix.T, strict=True)) | {"total": matrix.sum(axis=1)}
    note = "Each row is a true class, and each column is a prediction."
    if at is not None:
        tp, positives, said = matrix[at, at], matrix[at].sum(), matrix[:, at].sum()
        counts = Counts(tp, said - tp, positives - tp, matrix.sum() - positives - said + tp)
        note = positive_note(classes[at], counts)
    return WorkedTable(
        {"truth": [str(label) for label in classes], **columns},
        footer={"total": {name: column.sum() for name, column in columns.items()}},
        marked={name: row for row, name in enumerate(names)},
        note=note,
        max_rows=len(classes),
    )


def measures(y_true: Data, y_pred: Data, positive: Any = None) -> WorkedTable:
    """Every measure as a formula, a fraction and a decimal.

    With more than two classes, name the positive one, or see `measures_by_class`.

    Examples:
        >>> print(measures(["no", "no", "yes"], ["no", "yes", "yes"]))
        measure      formula                fraction  value
        -----------  ---------------------  --------  -----
        accuracy     (TP + TN) / n          2/3       0.667
        sensitivity  TP / (TP + FN)         1/1       1.000
        specificity  TN / (TN + FP)         1/2       0.500
        precision    TP / (TP + FP)         1/2       0.500
        npv          TN / (TN + FN)         1/1       1.000
        f1           2TP / (2TP + FP + FN)  2/3       0.667
        The positive class is yes: TP = 1, FP = 1, FN = 0, TN = 1.
    """
    is_positive, said_positive, positive = as_outcomes(y_true, y_pred, positive)
    counts = count_outcomes(is_positive, said_positive)
    columns = {
        "measure": list(FORMULAS),
        "formula": list(FORMULAS.values()),
        "fraction": [f"{top}/{bottom}" for top, bottom in fractions(counts).values()],
        "value": list(measures_from(counts).values()),
    }
    return WorkedTable(columns, digits=3, note=positive_note(positive, counts))


def measure_columns(all_counts: list[Counts], names: Data) -> dict[str, list[float]]:
    """A column for each named measure, with a line for each set of counts."""
    names = [names] if isinstance(names, str) else list(names)
    for name in names:
        check_choice("Each measure", name, WHY_UNDEFINED)
    lines = [measures_from(counts) for counts in all_counts]
    return {name: [line[name] for line in lines] for name in names}


def measures_by_class(
    y_true: Data, y_pred: Data, measures: Data = ("sensitivity", "precision", "f1")
) -> WorkedTable:
    """The named measures with each class in turn as the positive one, and their plain means.

    Examples:
        >>> print(measures_by_class(list("aabb"), list("abbb")))
        class  rows  sensitivity  precision     f1
        -----  ----  -----------  ---------  -----
        a         2        0.500      1.000  0.667
        b         2        1.000      0.667  0.800
        -----  ----  -----------  ---------  -----
        mean               0.750      0.833  0.733
        Accuracy over all classes is 3/4 = 0.750.
    """
    by_class = counts_by_class(y_true, y_pred)
    columns = measure_columns(list(by_class.values()), measures)
    rows = [counts.tp + counts.fn for counts in by_class.values()]
    right = sum(counts.tp for counts in by_class.values())
    return WorkedTable(
        {"class": [str(label) for label in by_class], "rows": rows, **columns},
        footer={"mean": {name: _mean(values) for name, values in columns.items()}},
        digits=3,
        note=f"Accuracy over all classes is {right}/{sum(rows)} = {right / sum(rows):.3f}.",
    )


def _mean(values: list[float]) -> float:
    return next((v for v in values if isinstance(v, Undefined)), float(np.mean(values)))


def measures_by_group(
    y_true: Data,
    y_pred: Data,
    groups: Data,
    positive: Any = None,
    measures: Data = ("accuracy", "sensitivity", "specificity"),
) -> WorkedTable:
    """The named measures within each group of rows, and over all of them.

    Examples:
        >>> groups = ["old", "old", "new", "new"]
        >>> print(measures_by_group([1, 0, 1, 0], [1, 0, 0, 0], groups, measures=["sensitivity"]))
        group  rows  positives  sensitivity
        -----  ----  ---------  -----------
        new       2          1        0.000
        old       2          1        1.000
        -----  ----  ---------  -----------
        all       4          2        0.500
        The positive class is 1.
    """
    check_same_order(y_true, y_pred, groups)
    symmetric = np.ravel(measures).tolist() == ["accuracy"]
    is_positive, said_positive, positive = as_outcomes(y_true, y_pred, positive, symmetric)
    by_group = counts_by_group(is_positive, said_positive, groups)
    lines = [*by_group.values(), count_outcomes(is_positive, said_positive)]
    columns = {
        "rows": [sum(counts) for counts in lines],
        "positives": [counts.tp + counts.fn for counts in lines],
        **measure_columns(lines, measures),
    }
    return WorkedTable(
        [
            (name_of(groups, "group"), [str(group) for group in by_group]),
            *((name, values[:-1]) for name, values in columns.items()),
        ],
        footer={"all": {name: values[-1] for name, values in columns.items()}},
        digits=3,
        note=positive_note(positive),
    )


def screening(
    prevalence: float, sensitivity: float, specificity: float, n_rows: int = 1000
) -> WorkedTable:
    """The confusion matrix to expect from a test, when this share of the rows is positive.

    Examples:
        >>> print(screening(prevalence=0.1, sensitivity=0.8, specificity=0.9))
        truth     predicted positive  predicted negative  total
        --------  ------------------  ------------------  -----
        positive                 *80                  20    100
        negative                  90                *810    900
        --------  ------------------  ------------------  -----
        total                    170                 830   1000
    """
    tp, fp, fn, tn = expected_counts(prevalence, sensitivity, specificity, n_rows)
    columns = {
        "predicted positive": [tp, fp],
        "predicted negative": [fn, tn],
        "total": [tp + fn, fp + tn],
    }
    return WorkedTable(
        {"truth": ["positive", "negative"], **columns},
        footer={"total": {name: sum(column) for name, column in columns.items()}},
        marked={"predicted positive": 0, "predicted negative": 1},
    )


def baselines(y_train: Data, y_test: Data) -> WorkedTable:
    """What the two baselines score: the marked share, and on average the sum of the products.

    Examples:
        >>> print(baselines(list("aaab"), list("ab")))
        class  training share  test share  product
        -----  --------------  ----------  -------
        a               0.750      *0.500    0.375
        b               0.250       0.500    0.125
        -----  --------------  ----------  -------
        sum                                  0.500
        The majority baseline scores 0.500, and the prevalence baseline 0.500 on average.
    """
    model, shares, accuracies = baseline_accuracies(y_train, y_test)
    majority, prevalence = accuracies.values()
    columns = {
        "class": [str(label) for label in model.classes_],
        "training share": model.class_prior_,
        "test share": shares,
        "product": model.class_prior_ * shares,
    }
    return WorkedTable(
        columns,
        footer={"sum": {"product": prevalence}},
        marked={"test share": model.class_prior_.argmax()},
        digits=3,
        note=f"The majority baseline scores {majority:.3f}, and the prevalence baseline "
        f"{prevalence:.3f} on average.",
    )
