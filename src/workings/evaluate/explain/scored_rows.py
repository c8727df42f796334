"""Worked tables that judge scores and probabilities."""

from typing import Any

import numpy as np

from workings.core.checks import as_numbers, as_values
from workings.core.ties import lowest_equal
from workings.evaluate.calibration import (
    as_probabilities,
    bin_rows,
    brier_terms,
    chances_of_truth,
    surprise,
)
from workings.evaluate.confusion import Counts
from workings.evaluate.explain.classification import measure_columns, positive_note
from workings.evaluate.ranking import (
    auroc,
    average_precision,
    count_at_least,
    pairs_won,
    precision_recall_points,
    roc_points,
    sweep,
)
from workings.evaluate.scored_rows import as_scored_rows
from workings.tables.arrays import Data
from workings.tables.worked_table import WorkedTable


def thresholds(
    y_true: Data,
    scores: Data,
    values: Data,
    positive: Any = None,
    measures: Data = ("sensitivity", "specificity"),
) -> WorkedTable:
    """The mistakes and the named measures at each of some thresholds.

    Examples:
        >>> print(thresholds([0, 1, 0, 1], [0.2, 0.4, 0.6, 0.9], [0.3, 0.7]))
        threshold  FN  FP  sensitivity  specificity
        ---------  --  --  -----------  -----------
              0.3   0   1        1.000        0.500
              0.7   1   0        0.500        1.000
        The positive class is 1.
    """
    is_positive, numbers, positive = as_scored_rows(y_true, scores, positive)
    cuts = as_numbers(values, "values", "explain.thresholds")
    positives, negatives = numbers[is_positive], numbers[~is_positive]
    tp, fp = (count_at_least(side, lowest_equal(cuts)) for side in (positives, negatives))
    fn, tn = len(positives) - tp, len(negatives) - fp
    lines = list(map(Counts._make, np.transpose([tp, fp, fn, tn]).tolist()))
    columns = measure_columns(lines, measures)
    return WorkedTable(
        {"threshold": cuts, "FN": fn, "FP": fp, **columns},
        digits=dict.fromkeys(columns, 3),
        note=positive_note(positive),
    )


def roc(y_true: Data, scores: Data, positive: Any = None) -> WorkedTable:
    """Each point of the ROC curve after (0, 0), and the strip of area that the step to it adds.

    Examples:
        >>> print(roc([0, 1, 0, 1], [0.2, 0.6, 0.6, 0.9]))
        threshold  TP  FP  sensitivity  FP rate   area
        ---------  --  --  -----------  -------  -----
              0.9   1   0          0.5      0.0  0.000
              0.6   2   1          1.0      0.5  0.375
              0.2   2   2          1.0      1.0  0.500
        ---------  --  --  -----------  -------  -----
        sum                                      0.875
        The positive class is 1.
    """
    is_positive, numbers, positive = as_scored_rows(y_true, scores, positive)
    counts = sweep(is_positive, numbers)
    across, up, _ = roc_points(counts)
    strips = np.diff(across) * (up[1:] + up[:-1]) / 2
    columns = {"threshold": counts.thresholds, "TP": counts.tp, "FP": counts.fp}
    return WorkedTable(
        columns | {"sensitivity": up[1:], "FP rate": across[1:], "area": strips},
        footer={"sum": {"area": strips.sum()}},
        note=positive_note(positive),
    )


def ranked_pairs(y_true: Data, scores: Data, positive: Any = None) -> WorkedTable:
    """For each positive row, how many negative rows it outscores. A tie counts half.

    Examples:
        >>> print(ranked_pairs([0, 1, 0, 1], [0.2, 0.6, 0.6, 0.9]))
        row  score  negatives beaten  out of
        ---  -----  ----------------  ------
          4    0.9               2.0       2
          2    0.6               1.5       2
        ---  -----  ----------------  ------
        sum                      3.5       4
        The positive class is 1. AUROC is the first sum over the second: 0.875.
    """
    is_positive, numbers, positive = as_scored_rows(y_true, scores, positive)
    if not is_positive.any():
        raise ValueError(f"No row is {positive}, so there are no pairs. Pass rows of both classes.")
    rows = np.flatnonzero(is_positive)[np.argsort(-numbers[is_positive], kind="stable")]
    negatives = np.sort(numbers[~is_positive])
    won = pairs_won(numbers[rows], negatives)
    columns = {"row": rows + 1, "score": numbers[rows], "negatives beaten": won}
    return WorkedTable(
        columns | {"out of": np.full(len(rows), len(negatives))},
        footer={"sum": {"negatives beaten": won.sum(), "out of": len(rows) * len(negatives)}},
        note=f"{positive_note(positive)} AUROC is the first sum over the second: "
        f"{auroc(is_positive, numbers):.3f}.",
    )


def precision_recall(y_true: Data, scores: Data, positive: Any = None) -> WorkedTable:
    """Each point of the precision-recall curve.

    Examples:
        >>> print(precision_recall([1, 0, 1], [0.2, 0.9, 0.9]))
        threshold  TP  FP  precision  recall
        ---------  --  --  ---------  ------
              0.9   1   1      0.500   0.500
              0.2   2   1      0.667   1.000
        The positive class is 1. Average precision is 0.583.
    """
    is_positive, numbers, positive = as_scored_rows(y_true, scores, positive)
    counts = sweep(is_positive, numbers)
    precision, recall, cuts = precision_recall_points(counts)
    average = average_precision(is_positive, numbers)
    return WorkedTable(
        {
            "threshold": cuts,
            "TP": counts.tp,
            "FP": counts.fp,
            "precision": precision,
            "recall": recall,
        },
        digits={"precision": 3, "recall": 3},
        note=f"{positive_note(positive)} Average precision is {average:.3f}.",
    )


def calibration(
    y_true: Data, probabilities: Data, n_bins: int = 5, positive: Any = None
) -> WorkedTable:
    """In each bin, the mean probability beside the share of rows that turned out positive.

    Examples:
        >>> print(calibration([0, 0, 0, 1], [0.1, 0.3, 0.6, 0.8], n_bins=2))
        p         rows  positives  share  mean p
        --------  ----  ---------  -----  ------
        0 to 0.5     2          0  0.000   0.200
        0.5 to 1     2          1  0.500   0.700
        The positive class is 1.
    """
    is_positive, numbers, positive = as_probabilities(y_true, probabilities, positive)
    bins = bin_rows(is_positive, numbers, n_bins)
    columns = {
        "p": [f"{low:.4g} to {high:.4g}" for low, high in zip(bins.low, bins.high, strict=True)],
        "rows": bins.rows,
        "positives": bins.positives,
        "share": bins.observed,
        "mean p": bins.predicted,
    }
    return WorkedTable(columns, digits=3, note=positive_note(positive))


def probability_errors(y_true: Data, probabilities: Data, positive: Any = None) -> WorkedTable:
    """Each row's squared error and log loss. The mean of the first is the Brier score.

    Examples:
        >>> print(probability_errors(["no", "yes"], [0.5, 0.9]))
        truth  y    p  (y - p)²  log loss
        -----  -  ---  --------  --------
        no     0  0.5      0.25     0.693
        yes    1  0.9      0.01     0.105
        -----  -  ---  --------  --------
        mean               0.13     0.399
        The positive class is yes.
    """
    is_positive, p, positive = as_probabilities(y_true, probabilities, positive)
    errors = {
        "(y - p)²": brier_terms(is_positive, p),
        "log loss": surprise(chances_of_truth(is_positive, p)),
    }
    return WorkedTable(
        {"truth": as_values(y_true), "y": is_positive.astype(int), "p": p, **errors},
        footer={"mean": {name: values.mean() for name, values in errors.items()}},
        digits={"log loss": 3},
        note=positive_note(positive),
    )
