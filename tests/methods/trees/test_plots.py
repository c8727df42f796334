from itertools import combinations

import numpy as np
import pytest

from workings import (
    DecisionTreeClassifier,
    datasets,
    plots,
)

VOTERS = datasets.make_voters(200)
X, PARTY = VOTERS[["age", "distance"]], VOTERS["party"]


@pytest.mark.parametrize("depth", [0, 2, None])
@pytest.mark.parametrize(
    "rows", [X, {"a_rather_long_column_name": X["age"] / 7, "b": X["distance"]}]
)
def test_the_boxes_of_a_tree_do_not_overlap(depth, rows):
    ax = plots.tree(DecisionTreeClassifier(depth).fit(rows, PARTY))
    ax.figure.draw_without_rendering()
    boxes = [text.get_bbox_patch() for text in ax.texts if text.get_bbox_patch()]
    assert len(boxes) == (1 if depth == 0 else 7)
    extents = [box.get_window_extent() for box in boxes]
    assert not any(a.overlaps(b) for a, b in combinations(extents, 2))


def test_the_gains_peak_at_the_trees_question():
    values, gains = plots.gains(X[["age"]], PARTY).lines[0].get_data()
    assert values.tolist() == np.unique(X["age"])[1:].tolist()
    assert values[gains.argmax()] == DecisionTreeClassifier().fit(X["age"], PARTY).tree_.value[0]
