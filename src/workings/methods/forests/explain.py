"""A worked table of a fitted forest."""

from typing import Any

import numpy as np

from workings.core.estimator import role_of
from workings.core.one_row import as_one_row
from workings.core.pipeline import at_last_step
from workings.core.supervised import class_tie_note
from workings.methods.forests.model import RandomForest
from workings.tables.arrays import Data
from workings.tables.column_terms import mean
from workings.tables.sheet import Sheet
from workings.tables.worked_table import WorkedTable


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
