import numpy as np
import pytest
from sklearn import linear_model, tree

from workings import DecisionTreeClassifier, LogisticRegression, RandomForestClassifier, explain

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(6000, 20)).astype(np.float32).astype(float)
SCORES = X[:, 0] - X[:, 1] + RANDOM.normal(size=len(X))
TWO, THREE = np.digitize(SCORES, [1.5]), np.digitize(SCORES, [0, 1.5])


@pytest.mark.parametrize("class_weight", ["balanced", {1: 5}, {0: 0.2, 1: 3}])
@pytest.mark.parametrize(("y", "n_columns"), [(TWO, 3), (THREE, 20)])
def test_weights_agree_with_scikit_learn(class_weight, y, n_columns):
    rows = X[:, :n_columns]
    limits = {"max_depth": 3, "min_impurity_decrease": 0.004, "ccp_alpha": 0.005}
    pairs = [
        (LogisticRegression(), linear_model.LogisticRegression(tol=1e-9, max_iter=999)),
        (DecisionTreeClassifier(**limits), tree.DecisionTreeClassifier(**limits)),
    ]
    for pair in pairs:
        ours, theirs = (m.set_params(class_weight=class_weight).fit(rows, y) for m in pair)
        np.testing.assert_allclose(ours.predict_proba(rows), theirs.predict_proba(rows), atol=1e-5)
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)


def test_a_weighted_tree_prints_plain_counts_and_weighted_arithmetic():
    model = DecisionTreeClassifier(1, class_weight={"b": 3}).fit([1, 1, 1, 2], list("aaba"))
    assert "no: b (2 a, 1 b)" in str(model)
    table = explain.tree(model)
    assert table["weight"].tolist() == [6, 1, 5]
    assert table.pencil_faults() == []


def test_a_forest_finds_more_of_a_heavier_class():
    forests = [RandomForestClassifier(5, 2, class_weight=w) for w in (None, "balanced")]
    plain, balanced = (forest.fit(X[:500, :2], TWO[:500]).predict(X[:, :2]) for forest in forests)
    assert balanced.mean() > 1.5 * plain.mean()


@pytest.mark.parametrize("class_weight", [{"c": 2}, {"a": 0}, "even", [1, 2]])
def test_bad_weights_are_explained(class_weight):
    with pytest.raises(ValueError, match="class_weight"):
        LogisticRegression(class_weight=class_weight).fit([1, 2], list("ab"))
