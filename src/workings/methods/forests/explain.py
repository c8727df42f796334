"""A worked table of a fitted forest."""

from typing import Any

import numpy as np

from workings.core.estimator import role_of
from workings.core.one_row import as_one_row
from workings.core.pipeline import at_last_step
from workings.core.supervised import class_tie_note
from workings.methods.forests.model import RandomForest
from workings.tables.arrays import Data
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
    names = forest.classes_ if role_of(forest) == "classifier" else ["prediction"]
    table = WorkedTable(
        [
            ("first question", [member.says(0) for member in forest.estimators_]),
            *zip(map(str, names), votes.reshape(len(votes), -1).T, strict=True),
        ],
        numbered=True,
    )
    means = forest._average(features).ravel().tolist()
    table.footer = {"mean": dict(zip(table.columns[1:], means, strict=True))}
    if role_of(forest) == "classifier":
        table.note = class_tie_note(np.array(means))
    return table
