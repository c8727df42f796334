import numpy as np
import pytest
from sklearn import tree

from workings import DecisionTreeClassifier, DecisionTreeRegressor, datasets, explain


@pytest.mark.parametrize("seed", range(5))
def test_every_step_of_scikit_learns_path(seed):
    random = np.random.default_rng(seed)
    X = random.random((60, 3)).astype(np.float32)
    y = X @ [3, -2, 0] + random.normal(size=60)
    steps = tree.DecisionTreeRegressor().cost_complexity_pruning_path(X, y).ccp_alphas
    for alpha in [*(steps[1:-1] + steps[2:]) / 2, 2 * steps[-1]]:
        ours, theirs = DecisionTreeRegressor(ccp_alpha=alpha), tree.DecisionTreeRegressor()
        theirs.set_params(ccp_alpha=alpha).fit(X, y)
        assert ours.fit(X, y).get_n_leaves() == theirs.get_n_leaves()
        assert ours.predict(X) == pytest.approx(theirs.predict(X))


def test_a_question_that_gains_nothing_stays_for_the_sake_of_those_below_it():
    X, y = [[2, 5], [2, 9], [7, 5], [7, 9]], [0, 1, 1, 0]
    leaves = [DecisionTreeClassifier(ccp_alpha=a).fit(X, y).get_n_leaves() for a in (0.16, 1 / 6)]
    assert leaves == [4, 1]


@pytest.mark.parametrize("seed", range(5))
def test_the_worked_table_is_scikit_learns_path_and_marks_the_tree_that_fit_keeps(seed):
    random = np.random.default_rng(seed)
    X, y = random.random((40, 1)).astype(np.float32), random.normal(size=40)
    path = tree.DecisionTreeRegressor().cost_complexity_pruning_path(X, y)
    table = explain.pruning(DecisionTreeRegressor().fit(X, y), alpha=0.03)
    assert table["price"][1:] == pytest.approx(path.ccp_alphas[1:], abs=1e-12)
    assert table["impurity"] == pytest.approx(path.impurities, abs=1e-12)
    assert table.best.argmax() == table["cost"].argmin()
    kept = DecisionTreeRegressor(ccp_alpha=0.03).fit(X, y).get_n_leaves()
    assert table["leaves"][table.best].tolist() == [kept]


def test_branches_of_the_same_worth_go_in_one_step():
    stones = datasets.load("tree_train")
    table = explain.pruning(DecisionTreeClassifier().fit(stones.drop("cut"), stones["cut"]), 2 / 15)
    assert table["leaves"].tolist() == [4, 2, 1]
    assert table["price"][1:] == pytest.approx([2 / 15, 16 / 75])
    assert table.best.tolist() == [False, True, False]


def test_a_single_leaf_has_nothing_to_prune():
    table = explain.pruning(DecisionTreeClassifier(0).fit([1, 2], ["a", "b"]), alpha=0.25)
    assert (table["leaves"].tolist(), table["cost"].tolist()) == ([1], [0.75])
