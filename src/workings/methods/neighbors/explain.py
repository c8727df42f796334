"""Distances, neighbors and votes, laid out for one new row."""

from typing import Any

import numpy as np

from workings.core.checks import as_features, as_values, check_same_length, has_names, name_of
from workings.core.distances import measured, nearest_first, squared_distances, tie_note
from workings.core.one_row import as_one_row, filled_note
from workings.core.ties import are_highest, places
from workings.methods.neighbors.model import count_votes
from workings.methods.neighbors.neighborhood import neighborhood_of
from workings.tables.arrays import Data
from workings.tables.column_terms import Each, PerRow, Total, added, mean, squared_distance
from workings.tables.formatting import counted, format_number, listing, sentences
from workings.tables.pandas_habits import check_same_order
from workings.tables.sheet import Sheet
from workings.tables.terms import Term, apply, as_term, words
from workings.tables.worked_table import WorkedTable

EXACT = "Its distance is {}. Neighbors at distance 0 get a say of 1, and any others get none"


def distances(X: Data, row: Data, y: Data = None) -> WorkedTable:
    """The distance from one new row to every row of X: each column's squared gap, and their sum.

    The nearest row is marked. Labels y, if given, are shown beside the rows.

    Examples:
        >>> print(distances({"a": [4, 1], "b": [6, 3]}, {"a": 1, "b": 2}))
           a gap²  b gap²  sum  distance
        -  ------  ------  ---  --------
        1       9      16   25         5
        2       0       1    1         1  <- best
        Gaps are from a = 1, b = 2.
    """
    check_same_order(X, y)
    features, names = as_features(X, "explain.distances")
    row = as_one_row(row)
    point, _ = as_features(
        row, "explain.distances", names if has_names(X) and has_names(row) else None
    )
    if point.shape[1] != len(names):
        raise ValueError(
            f"The row has {counted(point.shape[1], 'value')}, but X has the columns "
            f"{listing(names)}. Give one value for each."
        )
    sheet, squared = Sheet(), squared_distances(features, point)
    squares = [
        sheet.computed(
            f"{name} gap²",
            squared_distances(features[:, [at]], point[:, [at]]),
            (Each(features[:, at]) - point[0, at]) ** 2,
        )
        for at, name in enumerate(names)
    ]
    total = sheet.computed("sum", squared, apply("+", *squares))
    sheet.computed("distance", np.sqrt(squared), apply("root", total))
    if y is not None:
        labels = as_values(y)
        check_same_length(X=features, y=labels)
        sheet.given(name_of(y, "label"), labels)
    nearest = nearest_first(features, point, 1)[1][0]
    note = f"Gaps are from {_spelled_out(names, point[0])}."
    note = sentences(note, tie_note(places(*measured(features, point)), nearest))
    return sheet.table(best=nearest, numbered=True, note=note)


def neighbors(model: Any, row: Data) -> WorkedTable:
    """The training rows that a fitted neighbors model consults for one new row, nearest first.

    After a pipeline, the features are shown as its last step sees them.

    Examples:
        >>> from workings import KNeighborsRegressor
        >>> print(neighbors(KNeighborsRegressor(2).fit([1, 2, 6], [10, 20, 90]), [3]))
        row  x  distance   y
        ---  -  --------  --
          2  2         1  20
          1  1         2  10
        Predicts 15 for x = 3.
    """
    near = neighborhood_of(model, row)
    step = near.model
    sheet, rows = Sheet(), step.rows_[near.positions]
    sheet.given("row", near.positions + 1)
    features = sheet.all_given(zip(step.columns_, rows.T, strict=True))
    squared = PerRow(squared_distance, rows, near.point, features)
    distance = sheet.computed("distance", near.distances, apply("root", squared))
    label = sheet.given(getattr(step, "target_", "class"), near.labels)
    average = mean(label)
    if step.weights == "distance":
        rule = words(EXACT, distance) if near.distances[0] == 0 else 1 / distance
        say = sheet.computed("say", near.say, rule)
    prediction = near.prediction
    if not hasattr(step, "classes_"):
        if step.weights == "distance":
            average = added(lambda at: say[at] * label[at], near.say * near.labels) / Total(say)
        sheet.result("prediction", prediction, average)
        prediction = format_number(prediction)
    note = f"Predicts {prediction} for {_spelled_out(step.columns_, near.point)}."
    ties = tie_note(places(*measured(step.rows_, near.point)), near.positions)
    return sheet.table(note=sentences(note, ties, filled_note(as_one_row(row), model)))


def vote(model: Any, row: Data) -> WorkedTable:
    """How a fitted neighbors classifier's vote goes for one new row, with the winner marked.

    Examples:
        >>> from workings import KNeighborsClassifier
        >>> print(vote(KNeighborsClassifier(2).fit([1, 4], ["b", "a"]), [2]))
        class  votes  share
        -----  -----  -----
        a          1    0.5
        b          1    0.5  <- best
        -----  -----  -----
        sum        2    1.0
        The vote is tied, so the tied class with the nearest neighbor wins.
    """
    near = neighborhood_of(model, row)
    if not hasattr(near.model, "classes_"):
        raise ValueError("A regressor takes a mean, not a vote. Use explain.neighbors to see it.")
    classes, codes = near.model.classes_, near.model.labels_[near.positions]
    votes = count_votes(codes[np.newaxis], near.say[np.newaxis], len(classes))[0]
    notes = [tie_note(places(*measured(near.model.rows_, near.point)), near.positions[-1:])]
    if are_highest(votes).sum() > 1:
        notes.append("The vote is tied, so the tied class with the nearest neighbor wins.")
    sheet = Sheet()
    label = sheet.given("class", classes)
    if near.model.weights == "uniform":
        count = sheet.counted("votes", votes, "Neighbors that are {}", label)
    elif near.distances[0] == 0:
        count = sheet.counted("votes", votes, "Neighbors at distance 0 that are {}", label)
    else:
        count = sheet.computed("votes", votes, PerRow(_says_of_class, codes, near.distances))
    share = sheet.computed("share", votes / votes.sum(), count / sheet.total(count))
    sheet.footer("sum", share, 1.0, Total(share))
    return sheet.table(best=classes == near.prediction, note=sentences(*notes))


def _says_of_class(code: int, codes: Data, distances: Data) -> Term:
    members = np.flatnonzero(codes == code)
    return added(lambda at: 1 / as_term(distances[at]), 1 / distances, members)


def _spelled_out(names: list[str], point: Data) -> str:
    parts = [f"{name} = {format_number(value)}" for name, value in zip(names, point, strict=True)]
    return ", ".join([*parts[:8], "..."] if len(parts) > 8 else parts)
