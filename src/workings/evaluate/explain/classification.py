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
    given_counts,
    measures_from,
)
from workings.evaluate.prevalence import expected_counts
from workings.tables.arrays import Data
from workings.tables.column_terms import Each, Reference, Total, mean
from workings.tables.formatting import format_numbers, half_up
from workings.tables.pandas_habits import check_same_order
from workings.tables.sheet import Sheet
from workings.tables.terms import Term, apply, as_term, words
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
MEANINGS = {
    "TP": "Rows that are {} and are predicted so",
    "FP": "Rows that are not {} but are predicted so",
    "FN": "Rows that are {} but are not predicted so",
    "TN": "Rows that are not {} and are not predicted so",
}


def positive_note(positive: Any, counts: Counts | None = None) -> str:
    """The sentence that says which class is positive, and what the four counts are."""
    sentence = f"The positive class is {positive}"
    return f"{sentence}." if counts is None else f"{sentence}: {_spelled_out(counts)}."


def _spelled_out(counts: Counts) -> str:
    tp, fp, fn, tn = format_numbers(counts, commas=True)
    return f"TP = {tp}, FP = {fp}, FN = {fn}, TN = {tn}"


def measure_terms(*counts: Any) -> dict[str, Term]:
    """Each measure's arithmetic, from TP, FP, FN and TN as numbers or as terms."""
    terms: list[Any] = list(map(as_term, counts))
    return {name: as_term(top) / low for name, (top, low) in fractions(Counts(*terms)).items()}


def _state_counts(sheet: Sheet, positive: Any, counts: Counts) -> list[Reference]:
    """Add the four counts that `positive_note` states."""
    return [
        sheet.result(name, count, words(meaning + ": {}", positive, count))
        for (name, meaning), count in zip(MEANINGS.items(), counts, strict=True)
    ]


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
    counts, sheet = count_outcomes(is_positive, said_positive), Sheet()
    truth = sheet.given("truth", as_values(y_true))
    said = sheet.given("predicted", as_values(y_pred))
    reason = "The truth is {}, the prediction is {} and the positive class is {}"
    sheet.chosen("outcome", kinds, words(reason, truth, said, positive))
    _state_counts(sheet, positive, counts)
    return sheet.table(
        marked={"outcome": is_positive != said_positive},
        note=positive_note(positive, counts),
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
    sheet = Sheet()
    truth = sheet.given("truth", [str(label) for label in classes])
    columns = [
        sheet.counted(name, cells, "Rows that are {} and are predicted {}", truth, label)
        for name, label, cells in zip(names, classes, matrix.T, strict=True)
    ]
    for column in [*columns, sheet.computed("total", matrix.sum(axis=1), apply("+", *columns))]:
        sheet.total(column, "total")
    note = "Each row is a true class, and each column is a prediction."
    if at is not None:
        tp, positives, said = matrix[at, at], matrix[at].sum(), matrix[:, at].sum()
        counts = Counts(tp, said - tp, positives - tp, matrix.sum() - positives - said + tp)
        note = positive_note(classes[at], counts)
        _state_counts(sheet, classes[at], counts)
    marked = {name: row for row, name in enumerate(names)}
    return sheet.table(marked=marked, note=note, max_rows=len(classes))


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
    counts, sheet = count_outcomes(is_positive, said_positive), Sheet()
    _add_measures(sheet, counts, _state_counts(sheet, positive, counts))
    return sheet.table(digits=3, note=positive_note(positive, counts))


def measures_from_counts(tp: float, fp: float, fn: float, tn: float) -> WorkedTable:
    """The table of `measures`, when only the four counts are known.

    Examples:
        >>> measures_from_counts(tp=9, fp=3, fn=1, tn=37).arithmetic(3, "value")
        '9 / (9 + 3) = 0.750'
    """
    counts, sheet = given_counts(tp, fp, fn, tn), Sheet()
    stated = [sheet.result(name, n, None) for name, n in zip(MEANINGS, counts, strict=True)]
    _add_measures(sheet, counts, stated)
    return sheet.table(digits=3, note=f"{_spelled_out(counts)}.")


def _add_measures(sheet: Sheet, counts: Counts, stated: list[Reference]) -> None:
    """Add a row for each measure, whose arithmetic uses the four `stated` counts."""
    sheet.given("measure", list(FORMULAS))
    sheet.given("formula", list(FORMULAS.values()))
    ratio = Each(list(measure_terms(*stated).values()))
    texts = ["/".join(format_numbers(parts)) for parts in fractions(counts).values()]
    sheet.computed("fraction", texts, words("{} = {}", ratio, Each(texts)))
    sheet.computed("value", list(measures_from(counts).values()), ratio)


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
    sheet = Sheet()
    label = sheet.given("class", [str(label) for label in by_class])
    size = sheet.counted("rows", rows, "Rows that are {}", label)
    terms = measure_terms(*map(Each, zip(*by_class.values(), strict=True)))
    for name, values in columns.items():
        column = sheet.computed(name, values, terms[name])
        sheet.footer("mean", column, _mean(values), mean(column))
    hits = Total([counts.tp for counts in by_class.values()])
    sheet.result("accuracy", right / sum(rows), hits / Total(size))
    note = f"Accuracy over all classes is {right}/{sum(rows)} = {half_up(right / sum(rows)):.3f}."
    return sheet.table(digits=3, note=note)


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
    sheet = Sheet()
    group = sheet.given(name_of(groups, "group"), [str(group) for group in by_group])
    rows = [sum(counts) for counts in by_group.values()]
    positives = [counts.tp + counts.fn for counts in by_group.values()]
    sheet.total(sheet.counted("rows", rows, "Rows in {}", group), "all")
    meaning = "Rows in {} that are {}"
    sheet.total(sheet.counted("positives", positives, meaning, group, positive), "all")
    within = measure_terms(*map(Each, zip(*by_group.values(), strict=True)))
    overall = measure_terms(*lines[-1])
    for name, values in measure_columns(lines, measures).items():
        column = sheet.computed(name, values[:-1], within[name])
        sheet.footer("all", column, values[-1], overall[name])
    return sheet.table(digits=3, note=positive_note(positive))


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
    sheet = Sheet()
    sheet.given("truth", ["positive", "negative"])
    yes = sheet.given("predicted positive", [tp, fp])
    no = sheet.given("predicted negative", [fn, tn])
    total = sheet.given("total", [tp + fn, fp + tn])
    sheet.describe(total, Each([as_term(prevalence) * n_rows, n_rows - total[0]]))
    sheet.describe(yes, Each([sensitivity * total, total - no]))
    sheet.describe(no, Each([total - yes, specificity * total]))
    for column in (yes, no, total):
        sheet.total(column, "total")
    return sheet.table(marked={"predicted positive": 0, "predicted negative": 1})


def baselines(y_train: Data, y_test: Data) -> WorkedTable:
    """The two baselines' accuracies: the marked share, and on average the sum of the products.

    Examples:
        >>> print(baselines(list("aaab"), list("ab")))
        class  training share  test share  product
        -----  --------------  ----------  -------
        a               0.750      *0.500    0.375
        b               0.250       0.500    0.125
        -----  --------------  ----------  -------
        sum                                  0.500
        Accuracy is 0.500 for the majority baseline, and on average 0.500 for the prevalence one.
    """
    model, shares, accuracies = baseline_accuracies(y_train, y_test)
    majority, prevalence = accuracies.values()
    sheet = Sheet()
    sheet.given("class", [str(label) for label in model.classes_])
    n_train, n_test = len(as_values(y_train)), len(as_values(y_test))
    prior, commonest = model.class_prior_, model.class_prior_.argmax()
    training = sheet.computed("training share", prior, Each(np.rint(prior * n_train)) / n_train)
    test = sheet.computed("test share", shares, Each(np.rint(shares * n_test)) / n_test)
    product = sheet.computed("product", prior * shares, training * test)
    sheet.footer("sum", product, prevalence, Total(product))
    return sheet.table(
        marked={"test share": commonest},
        digits=3,
        note=f"Accuracy is {half_up(majority):.3f} for the majority baseline, and on average "
        f"{half_up(prevalence):.3f} for the prevalence one.",
    )
