"""One round of boosting for all rows, and all the rounds for one row."""

from itertools import islice
from typing import Any

import numpy as np

from workings.core.one_row import as_one_row, filled_note
from workings.core.pipeline import at_last_step
from workings.core.positive_class import any_positive, find_positive
from workings.core.settings import check_number, check_whole
from workings.methods.boosting.formulas import LONGEST_MOVE
from workings.methods.boosting.model import GradientBoosting, GradientBoostingClassifier
from workings.methods.trees.structure import LEAF
from workings.tables.arrays import Data, Floats, Ints
from workings.tables.column_terms import Each, Either, PerRow, Reference, Total, mean
from workings.tables.formatting import format_number, listing, sentences
from workings.tables.pandas_habits import check_same_order
from workings.tables.sheet import Sheet
from workings.tables.terms import Term, Value, apply, words
from workings.tables.worked_table import WorkedTable

MOST_FEATURES = 3  # of more columns, none is shown
FROM_LEAF = "The row ends in a leaf that says {}"


def boosting_round(
    model: Any, X: Data, y: Data, round: int = 1, positive: Any = None
) -> WorkedTable:
    """One round: each row's residual, what the new tree says, and the prediction after it.

    Args:
        model: A fitted boosting model, or a pipeline that ends in one.
        X: The rows. With those that it learned from, each leaf shows how it was worked out.
        y: Their labels.
        round: Which round, from 1.
        positive: For a classifier, the class whose score is shown.

    Examples:
        >>> from workings import GradientBoostingRegressor
        >>> X, y = [1, 2, 3], [2, 4, 12]
        >>> table = boosting_round(GradientBoostingRegressor(3, 0.5, max_depth=1).fit(X, y), X, y)
        >>> table.arithmetic(0, "tree"), table["after"].tolist()
        ('((-4) + (-2)) / 2 = -3', [4.5, 4.5, 9.0])
    """
    check_same_order(X, y)
    booster, X = at_last_step(model, X, GradientBoosting)
    check_whole("round", round)
    check_number("round", round, 1, booster.n_estimators_)
    features = booster.match_features(X)
    truth, (line, sign, about) = booster.truth_of(y, features), _scored(booster, positive)
    before, after = islice(booster.staged_scores(features), round - 1, round + 1)
    member = booster.estimators_[round - 1][line]
    leaf = member.tree_.leaves(features)
    says = sign * member.tree_.prediction[leaf]
    labels = truth[line] if sign > 0 else 1 - truth[line]
    expected = booster.loss_.expected(sign * before)[line]

    sheet = Sheet()
    if len(booster.columns_) <= MOST_FEATURES:
        for name, values in booster.match_table(X).items():
            sheet.given(name, values)
    label = sheet.given(getattr(booster, "target_", "y"), labels)
    old = sheet.given("before", sign * before[line])
    if isinstance(booster, GradientBoostingClassifier):
        p = sheet.computed("p", expected, _probability(old, before))
        residual = sheet.computed("residual", labels - expected, label - p)
        bend = sheet.computed("p × (1 - p)", expected * (1 - expected), p * (1 - p))
        step = PerRow(_newton_step, leaf, residual, bend, len(before))
    else:
        residual = sheet.computed("residual", labels - expected, label - old)
        step = PerRow(_mean_step, leaf, residual)
    own = booster.loss_.steps(labels - expected, expected, leaf, booster.rate_)[leaf]
    is_limited = hasattr(booster, "classes_") & np.isclose(abs(says) * booster.rate_, LONGEST_MOVE)
    is_from_rows = np.isclose(own, says, rtol=1e-9, atol=1e-12 * np.abs(labels).max()) & ~is_limited
    tree = sheet.computed("tree", says, Either(is_from_rows, [words(FROM_LEAF, Each(says)), step]))
    sheet.computed("after", sign * after[line], old + booster.rate_ * tree)

    was, now = (format_number(booster.loss_.mean(scores, truth)) for scores in (before, after))
    root = "has one leaf" if member.tree_.column[0] == LEAF else f"first asks: {member.says(0)}"
    note = sentences(
        about,
        f"after = before + {booster.rate_:g} × tree.",
        f"The {booster.loss_.name} goes from {was} to {now}.",
        f"A leaf was cut back to move a score by {LONGEST_MOVE:g}." if is_limited.any() else "",
        f"The tree {root}" + ("" if root.endswith("?") else "."),
    )
    return sheet.table(note=note)


def boosting_prediction(model: Any, row: Data, positive: Any = None) -> WorkedTable:
    """One prediction of a fitted boosting model, as a total that each round adds to.

    Examples:
        >>> from workings import GradientBoostingRegressor
        >>> model = GradientBoostingRegressor(2, learning_rate=0.5).fit([1, 2], [0, 16])
        >>> boosting_prediction(model, [2])["total"].tolist()
        [12.0, 14.0]
    """
    row = as_one_row(row)
    booster, prepared = at_last_step(model, row, GradientBoosting)
    features, (line, sign, about) = booster.match_features(prepared), _scored(booster, positive)
    stages = np.array(list(booster.staged_scores(features)))
    start, *totals = sign * stages[:, line, 0]
    says = sign * np.array(
        [trees[line].tree_.predict(features)[0] for trees in booster.estimators_]
    )
    sheet = Sheet()
    sheet.given("round", np.arange(1, len(says) + 1))
    tree = sheet.given("tree", says)
    move = sheet.computed("move", booster.rate_ * says, booster.rate_ * tree)
    total = sheet.given("total", np.array(totals))
    sheet.describe(total, Either(np.arange(len(says)) > 0, [start + move, total.above + move]))
    if isinstance(booster, GradientBoostingClassifier):
        p = booster.loss_.expected(sign * stages[-1])[line, 0]
        sheet.footer("probability", total, p, _probability(total[len(says) - 1], stages[-1]))
    note = f"The total starts at {format_number(start)}."
    return sheet.table(note=sentences(about, note, filled_note(row, model)))


def _scored(booster: GradientBoosting, positive: Any) -> tuple[int, int, str]:
    """The line of scores to show, its sign, and a sentence on what the scores are."""
    if not isinstance(booster, GradientBoostingClassifier):
        if positive is not None:
            raise ValueError(f"Got positive={positive!r}, but a regressor has no classes. Omit it.")
        return 0, 1, ""
    name, at = find_positive(booster.classes_, any_positive(booster.classes_, positive))
    if len(booster.classes_) == 2:
        return 0, 1 if at else -1, f"Scores are the log odds of {listing([name])}."
    return at, 1, f"Scores are those of {listing([name])}. Each class has its own trees."


def _probability(score: Reference, scores: Floats) -> Term:
    if len(scores) == 1:
        return 1 / (1 + apply("exp", -score))
    return apply("exp", score) / PerRow(_sum_of_powers, scores)


def _sum_of_powers(row: int, scores: Floats) -> Term:
    return apply("+", *(apply("exp", score) for score in scores[:, row]))


def _mean_step(row: int, leaf: Ints, residual: Reference) -> Term:
    return mean(residual, leaf == leaf[row])


def _newton_step(row: int, leaf: Ints, residual: Reference, bend: Reference, n_lines: int) -> Term:
    step = Total(residual, leaf == leaf[row]) / Total(bend, leaf == leaf[row])
    return step if n_lines == 1 else Value(n_lines - 1) / n_lines * step
