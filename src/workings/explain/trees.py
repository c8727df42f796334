"""Worked tables of fitted trees and forests."""

from typing import Any

import numpy as np

from workings.core.arrays import Data
from workings.core.estimator import role_of
from workings.core.formatting import exact_number
from workings.core.one_row import as_one_row
from workings.core.pipeline import at_last_step, last_step
from workings.core.worked_table import WorkedTable
from workings.models.decision_tree import ANSWERS, DecisionTree
from workings.models.random_forest import RandomForest
from workings.models.tree_structure import LEAF, NO, YES

__all__ = ["forest_votes", "tree", "tree_path"]

MOST_NODES = 63


def tree(model: Any) -> WorkedTable:
    """The nodes of a fitted tree, each followed by those below it. Of a large tree, the top.

    A node is named by the answers that lead to it from the root: Y for yes and N for no.

    Examples:
        >>> from workings import DecisionTreeClassifier
        >>> print(tree(DecisionTreeClassifier().fit([1, 2, 3, 4], list("abbb"))))
        node  asks or says  rows  impurity   gain
        ----  ------------  ----  --------  -----
        root  x >= 2?          4     0.375  0.375
        Y     b                3     0.000
        N     a                1     0.000
        A tree of depth 1 with 2 leaves.
    """
    model = last_step(model, DecisionTree)
    nodes, depth = model.tree_, model.tree_.depth_that_fits(MOST_NODES)
    order, routes, route = [], [], ""
    for node, answer in nodes.reading_order(depth):
        route = route[: nodes.depth[node] - 1] + ANSWERS[answer][:1].upper()
        order.append(node)
        routes.append(route or "root")
    is_leaf = nodes.column[order] == LEAF
    columns = {
        "node": routes,
        "asks or says": [model._says(node) for node in order],
        "rows": nodes.size[order],
        "impurity": nodes.impurity[order],
        "gain": np.where(is_leaf, np.nan, nodes.gain[order]),
    }
    return WorkedTable(columns, note=f"{model._size_note(depth)}.", blank="", max_rows=MOST_NODES)


def tree_path(model: Any, row: Data) -> WorkedTable:
    """The questions that a fitted tree asks of one row, and the leaf where it ends.

    Examples:
        >>> from workings import DecisionTreeClassifier
        >>> print(tree_path(DecisionTreeClassifier().fit([1, 2, 3], list("abb")), [[2.5]]))
        question  this row  answer
        --------  --------  ------
        x >= 2?   2.5       yes
        The leaf predicts b (0 a, 2 b).
    """
    model, row = at_last_step(model, as_one_row(row), DecisionTree)
    features, nodes = model._match_features(row), model.tree_
    path = np.array([node[0] for _, node in nodes.descend(features)])
    asked, leaf = path[:-1], int(path[-1])
    answers = np.where(nodes.children[asked, YES] == path[1:], ANSWERS[YES], ANSWERS[NO])
    columns = {
        "question": [model._says(node) for node in asked],
        "this row": [exact_number(value) for value in features[0, nodes.column[asked]]],
        "answer": answers,
    }
    return WorkedTable(columns, note=f"The leaf predicts {model._leaf_text(leaf)}.")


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
    features = forest._match_features(row)
    votes = np.array([member.tree_.predict(features)[0] for member in forest.estimators_])
    names = forest.classes_ if role_of(forest) == "classifier" else ["prediction"]
    table = WorkedTable(
        [
            ("first question", [member._says(0) for member in forest.estimators_]),
            *zip(map(str, names), votes.reshape(len(votes), -1).T, strict=True),
        ],
        numbered=True,
    )
    means = forest._average(features).ravel().tolist()
    table.footer = {"mean": dict(zip(table.columns[1:], means, strict=True))}
    return table
