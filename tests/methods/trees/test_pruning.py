import numpy as np
import pytest
from sklearn import tree

from workings import DecisionTreeClassifier, DecisionTreeRegressor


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
