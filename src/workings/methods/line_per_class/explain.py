"""A worked table of the line-per-class classifier."""

from typing import Any

import numpy as np

from workings.core.checks import as_values
from workings.core.pipeline import at_last_step
from workings.methods.line_per_class.model import LinePerClassClassifier
from workings.tables.arrays import Data
from workings.tables.column_terms import PerRow, weighted
from workings.tables.formatting import numbered
from workings.tables.pandas_habits import check_same_order
from workings.tables.sheet import Sheet
from workings.tables.terms import apply, words
from workings.tables.worked_table import WorkedTable


def class_lines(model: Any, X: Data, y: Data = None) -> WorkedTable:
    """Each row's distance to each class's line, and the nearest line. Pass y to add the truth.

    Examples:
        >>> rows = {"x": [0, 1, 0, 1], "height": [0, 1, 5, 6]}
        >>> model = LinePerClassClassifier().fit(rows, ["a", "a", "b", "b"])
        >>> print(class_lines(model, {"x": [2], "height": [3]}))
        x  height  to a  to b  predicted
        -  ------  ----  ----  ---------
        2       3    *1     4  a
        The nearest line is marked.
    """
    check_same_order(X, y)
    step, rows = at_last_step(model, X, LinePerClassClassifier)
    names, predicted = [f"to {label}" for label in step.classes_], step.predict(rows)
    note = "The nearest line is marked."
    if len(tied := np.flatnonzero(step.nearest_lines(rows).sum(axis=1) > 1)):
        note += f" The lines tie for {numbered('row', tied)}, so the class that sorts first wins."
    sheet, features = Sheet(), step.match_features(rows)
    *others, height = sheet.all_given(step.match_table(rows).items())
    distances = []
    for name, line, values in zip(names, step.lines_, step.distances(rows).T, strict=True):
        on_line = PerRow(weighted, line.intercept_, line.coef_, others, features[:, :-1])
        distances.append(sheet.computed(name, values, abs(height - on_line)))
    sheet.chosen("predicted", predicted, words("The nearest is {}", apply("min", *distances)))
    if y is not None:
        sheet.given("truth", as_values(y))
    return sheet.table(
        marked={name: predicted == label for name, label in zip(names, step.classes_, strict=True)},
        note=note,
    )
