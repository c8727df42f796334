"""Worked tables of a fitted forest: its votes on a new row, and on its own training rows."""

from typing import Any

import numpy as np

from workings.core.checks import as_numbers, as_values, check_same_length
from workings.core.estimator import role_of
from workings.core.one_row import as_one_row
from workings.core.pipeline import at_last_step
from workings.core.supervised import class_tie_note
from workings.core.ties import are_highest, first_highest
from workings.methods.forests.model import RandomForest
from workings.methods.forests.out_of_bag import left_out, out_of_bag_means
from workings.tables.arrays import Bools, Data, Floats
from workings.tables.column_terms import Each, Either, PerRow, Reference, mean
from workings.tables.formatting import counted, sentences
from workings.tables.pandas_habits import check_same_order
from workings.tables.sheet import Sheet
from workings.tables.terms import Term, apply, words
from workings.tables.worked_table import WorkedTable

MOST_TREES = 6  # of more, no tree gets a column


def forest_votes(model: Any, row: Data) -> WorkedTable:
    """What each tree of a fitted forest says about one row, and the mean of what they say.

    Examples:
        >>> from workings import RandomForestClassifier
        >>> model = RandomForestClassifier(3).fit([1, 2, 3, 11, 12, 13], list("aaabbb"))
        >>> forest_votes(model, [[20]]).footer
        {'mean': {'a': 0.0, 'b': 1.0}}
    """
    forest: Any
    forest, row = at_last_step(model, as_one_row(row), RandomForest)
    features = forest.match_features(row)
    votes = np.array([member.tree_.predict(features)[0] for member in forest.estimators_])
    is_classifier = role_of(forest) == "classifier"
    names = forest.classes_ if is_classifier else ["prediction"]
    meaning = "The share of {} in the leaf" if is_classifier else "The {} of the leaf"
    sheet, means = Sheet(), forest._average(features).ravel().tolist()
    sheet.given("first question", [member.says(0) for member in forest.estimators_])
    for name, says, average in zip(names, votes.reshape(len(votes), -1).T, means, strict=True):
        column = sheet.counted(str(name), says, meaning + " that the row reaches", name)
        sheet.footer("mean", column, average, mean(column))
    return sheet.table(numbered=True, note=class_tie_note(np.array(means)) if is_classifier else "")


def out_of_bag(model: Any, X: Data, y: Data) -> WorkedTable:
    """Each training row of a forest, predicted by its judges: the trees that never drew it.

    The forest must be fitted with `oob_score=True`, on these rows in this order. In a forest of up
    to six trees, columns T1, T2 and so on show what each tree says.

    Examples:
        >>> from workings import RandomForestRegressor
        >>> X, y = [1, 2, 3, 4], [10, 20, 30, 40]
        >>> table = out_of_bag(RandomForestRegressor(3, oob_score=True).fit(X, y), X, y)
        >>> table.columns
        ['y', 'T1', 'T2', 'T3', 'judges', 'predicted', 'error']
    """
    check_same_order(X, y)
    forest: Any
    forest, X = at_last_step(model, X, RandomForest)
    features, is_classifier = _training_features(forest, X), role_of(forest) == "classifier"
    labels = as_values(y) if is_classifier else as_numbers(y, "y", "explain.out_of_bag")
    check_same_length(X=features, y=labels)
    is_out = np.array([left_out(bag, len(labels)) for bag in forest.estimators_samples_]).T
    is_judged, means = is_out.any(axis=1), forest.oob_prediction_

    sheet = Sheet()
    label = sheet.given(getattr(forest, "target_", "y"), labels)
    trees = _trees_and_judges(sheet, forest, features, is_out)
    if is_classifier:
        shares = np.nan_to_num(means)
        verdicts = np.where(is_judged, forest.classes_[first_highest(shares)], None)
        highest = words("The judges' highest mean share is {}", Each(shares.max(axis=1)))
        reason = words("{}, for {}", highest, Each(verdicts))
        predicted = sheet.computed("predicted", verdicts, Either(is_judged, [None, reason]))
        errors = np.where(is_judged, verdicts != labels, np.nan)
        is_wrong = words("1 if {} is not {}, and otherwise 0", predicted, label)
        error = sheet.computed("error", errors, Either(is_judged, [None, is_wrong]))
        is_tied = is_judged & (are_highest(shares).sum(axis=1) > 1)
        tie_note = "A tie goes to the class that sorts first." if is_tied.any() else ""
    else:
        average = PerRow(_mean_of_judges, trees, is_out) if trees else words("The judges' mean")
        predicted = sheet.computed("predicted", means, Either(is_judged, [None, average]))
        errors, size = np.abs(labels - means), apply("size", label - predicted)
        error, tie_note = sheet.computed("error", errors, Either(is_judged, [None, size])), ""
    if is_judged.any():
        sheet.footer("mean", error, float(errors[is_judged].mean()), mean(error, is_judged))
    rows = counted(int(np.sum(~is_judged)), "row")
    unjudged = f"The mean leaves out {rows} that every tree drew."
    note = sentences("" if is_judged.all() else unjudged, tie_note)
    return sheet.table(numbered=True, note=note, blank="")


def _training_features(forest: Any, X: Data) -> Floats:
    """X as the trees see it, provided that it holds the rows that they were drawn from."""
    if not forest.oob_score or not hasattr(forest, "oob_prediction_"):
        raise ValueError(
            "This forest did not record which rows each tree drew. Fit it with oob_score=True."
        )
    features, bags = forest.match_features(X), forest.estimators_samples_
    trees = [member.tree_ for member in forest.estimators_]
    if len(features) != len(bags[0]) or not np.array_equal(
        out_of_bag_means(trees, bags, features), forest.oob_prediction_, equal_nan=True
    ):
        raise ValueError(
            f"Only training rows can be out of a bag, and X is not the "
            f"{counted(len(bags[0]), 'row')} that this forest learned from. Pass those, in order."
        )
    return features


def _trees_and_judges(
    sheet: Sheet, forest: Any, features: Floats, is_out: Bools
) -> list[Reference]:
    """Add what each tree says and which are a row's judges, or for many trees, how many are."""
    if len(forest.estimators_) > MOST_TREES:
        sheet.counted("judges", is_out.sum(axis=1), "Trees that never drew this row")
        return []
    trees = []
    for number, member in enumerate(forest.estimators_, start=1):
        says = member.tree_.predict(features)
        says = says if says.ndim == 1 else forest.classes_[first_highest(says)]
        trees.append(sheet.counted(f"T{number}", says, "The row's leaf in tree {} says", number))
    names = [" ".join(f"T{at + 1}" for at in np.flatnonzero(row)) or "none" for row in is_out]
    sheet.counted("judges", names, "Trees that never drew this row")
    return trees


def _mean_of_judges(row: int, trees: list[Reference], is_out: Bools) -> Term:
    judges = [trees[at] for at in np.flatnonzero(is_out[row])]
    return apply("+", *judges) / len(judges)
