"""Worked tables that judge scores and probabilities."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from workings.core.checks import as_numbers, as_values
from workings.core.ties import are_highest, lowest_equal
from workings.evaluate.calibration import (
    as_probabilities,
    bin_rows,
    brier_terms,
    chances_of_truth,
    surprise,
)
from workings.evaluate.confusion import Counts, total_cost
from workings.evaluate.explain.classification import measure_columns, measure_terms, positive_note
from workings.evaluate.ranking import (
    Sweep,
    auroc,
    average_precision,
    count_at_least,
    pairs_won,
    precision_recall_points,
    roc_points,
    sweep,
)
from workings.evaluate.scored_rows import as_scored_rows
from workings.tables.arrays import Data, Floats
from workings.tables.column_terms import Each, Either, PerRow, Total, added, mean
from workings.tables.formatting import format_number, sentences
from workings.tables.sheet import Sheet
from workings.tables.terms import Term, apply, words
from workings.tables.worked_table import WorkedTable

NEGATIVES_FROM = "Negative rows with a score of at least {}"


def thresholds(
    y_true: Data,
    scores: Data,
    values: Data,
    positive: Any = None,
    measures: Data = ("sensitivity", "specificity"),
    costs: Mapping[str, float] | None = None,
) -> WorkedTable:
    """The mistakes and the named measures at each of some thresholds.

    `costs` gives the price of one miss and of one false alarm, as in `{"FN": 5, "FP": 1}`. The
    table then has each threshold's total cost, and marks the cheapest.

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
    sheet = Sheet()
    cut = sheet.given("threshold", cuts)
    missed = sheet.counted("FN", fn, "Positive rows with a score below {}", cut)
    alarms = sheet.counted("FP", fp, NEGATIVES_FROM, cut)
    terms = measure_terms(Each(tp), alarms, missed, Each(tn))
    terms["sensitivity"] = (len(positives) - missed) / len(positives)
    terms["specificity"] = (len(negatives) - alarms) / len(negatives)
    for name, column in columns.items():
        sheet.computed(name, column, terms[name])
    note, cheapest = positive_note(positive), None
    if costs is not None:
        totals = total_cost(fp, fn, costs)
        sheet.computed("cost", totals, costs["FN"] * missed + costs["FP"] * alarms)
        miss, alarm = format_number(costs["FN"]), format_number(costs["FP"])
        note = sentences(note, f"A miss costs {miss}, and a false alarm {alarm}.")
        cheapest = are_highest(-totals)
    return sheet.table(digits=dict.fromkeys(columns, 3), best=cheapest, note=note)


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
    sheet = Sheet()
    tp, fp = _add_sweep(sheet, counts)
    y = sheet.computed("sensitivity", up[1:], tp / counts.tp[-1])
    x = sheet.computed("FP rate", across[1:], fp / counts.fp[-1])
    areas = [(x - 0) * (0 + y) / 2, (x - x.above) * (y.above + y) / 2]
    sheet.total(sheet.computed("area", strips, Either(np.arange(len(strips)) > 0, areas)))
    return sheet.table(note=positive_note(positive))


def _add_sweep(sheet: Sheet, counts: Sweep) -> tuple[Term, Term]:
    """Add the thresholds, and return the columns of true and false positives at each."""
    cut = sheet.given("threshold", counts.thresholds)
    tp = sheet.counted("TP", counts.tp, "Positive rows with a score of at least {}", cut)
    return tp, sheet.counted("FP", counts.fp, NEGATIVES_FROM, cut)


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
    sheet, area = Sheet(), auroc(is_positive, numbers)
    sheet.given("row", rows + 1)
    score = sheet.given("score", numbers[rows])
    meaning = "Negative rows with a score below {}, counting a tie as half"
    beaten = sheet.counted("negatives beaten", won, meaning, score)
    pairs = sheet.counted("out of", np.full(len(rows), len(negatives)), "Negative rows")
    sheet.result("AUROC", area, sheet.total(beaten) / sheet.total(pairs))
    note = f"{positive_note(positive)} AUROC is the first sum over the second: {area:.3f}."
    return sheet.table(note=note)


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
    precision, recall, _ = precision_recall_points(counts)
    average = average_precision(is_positive, numbers)
    sheet = Sheet()
    tp, fp = _add_sweep(sheet, counts)
    height = sheet.computed("precision", precision, tp / (tp + fp))
    found = sheet.computed("recall", recall, tp / counts.tp[-1])

    def strip(at: int) -> Term:
        return height[at] * (found[at] - found[at - 1] if at else found[at])

    sheet.result("average precision", average, added(strip, precision * np.diff(recall, prepend=0)))
    return sheet.table(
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
    sheet = Sheet()
    spans = [f"{low:.4g} to {high:.4g}" for low, high in zip(bins.low, bins.high, strict=True)]
    span = sheet.given("p", spans)
    rows = sheet.counted("rows", bins.rows, "Rows with a probability from {}", span)
    meaning = "Positive rows with a probability from {}"
    positives = sheet.counted("positives", bins.positives, meaning, span)
    sheet.computed("share", bins.observed, positives / rows)
    sheet.computed("mean p", bins.predicted, PerRow(_sum_in_bin, numbers, bins.rows) / rows)
    return sheet.table(digits=3, note=positive_note(positive))


def _sum_in_bin(at: int, probabilities: Floats, sizes: Data) -> Term:
    start = sizes[:at].sum()
    return Total(np.sort(probabilities)[start : start + sizes[at]])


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
    sheet = Sheet()
    truth = sheet.given("truth", as_values(y_true))
    reason = words("The truth is {} and the positive class is {}", truth, positive)
    y, chance = sheet.chosen("y", is_positive.astype(int), reason), sheet.given("p", p)
    squares, losses = brier_terms(is_positive, p), surprise(chances_of_truth(is_positive, p))
    square = sheet.computed("(y - p)²", squares, (y - chance) ** 2)
    of_truth = Either(is_positive, [1 - chance, chance])
    loss = sheet.computed("log loss", losses, -apply("ln", of_truth))
    sheet.footer("mean", square, squares.mean(), mean(square))
    sheet.footer("mean", loss, losses.mean(), mean(loss))
    return sheet.table(digits={"log loss": 3}, note=positive_note(positive))
