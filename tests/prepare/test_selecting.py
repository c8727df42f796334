"""Keeping the columns that go with the label."""

import numpy as np
import pytest
from sklearn import feature_selection as peer

from workings import KNeighborsClassifier, SelectKBest, cross_validate, make_pipeline

X = np.random.default_rng(0).normal(size=(60, 300))


@pytest.mark.parametrize(
    ("y", "score"),
    [(X[:, 0] + X[:, 7], peer.f_regression), (np.array(list("aabc") * 15), peer.f_classif)],
)
def test_agrees_with_scikit_learn(y, score):
    expected = peer.SelectKBest(score, k=8).fit_transform(X, y)
    assert np.array_equal(SelectKBest(8).fit_transform(X, y), expected)


def test_constants_score_nothing_and_twins_go_to_the_first():
    table = {"flat": [0.1] * 4, "one": [1, 2, 4, 7], "twin": [0.3, 0.6, 1.2, 2.1]}
    for y in (["a", "a", "b", "b"], [0, 0, 1, 1]):
        step = SelectKBest(1).fit(table, y)
        assert step.scores_ == pytest.approx([0, 16 / 21, 16 / 21])
        assert step.transform(table).columns == ["one"]


def test_selecting_before_the_folds_leaks_and_a_pipeline_does_not():
    y, model = ["a", "b"] * 30, KNeighborsClassifier()
    assert cross_validate(model, SelectKBest().fit_transform(X, y), y).mean("accuracy") > 0.7
    assert cross_validate(make_pipeline(SelectKBest(), model), X, y).mean("accuracy") < 0.6
