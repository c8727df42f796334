"""Boosting against scikit-learn and our own trees, its gradients, and stopping early."""

import numpy as np
import pytest
from sklearn import ensemble

import workings as w
from workings.methods.boosting.formulas import ClassLoss

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(300, 3)).round(2)
Y = X[:, 0] * X[:, 1] + X[:, 2] + RANDOM.normal(size=300)


def test_agrees_with_scikit_learn_on_concrete():
    table = w.datasets.load("concrete")
    rows, y = np.asarray(table.drop("recipe", "strength"), dtype=float), table["strength"]
    ours = w.GradientBoostingRegressor(20).fit(rows, y)
    theirs = ensemble.GradientBoostingRegressor(n_estimators=20, random_state=0).fit(rows, y)
    assert np.array([*ours.staged_predict(rows)]) == pytest.approx(
        np.array([*theirs.staged_predict(rows)])
    )
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_, abs=0.01)


@pytest.mark.parametrize("borders", [[0], [-1, 0.5]])
def test_classes_agree_with_scikit_learn(borders):
    y, settings = np.digitize(Y, borders), {"n_estimators": 10, "max_depth": 2}
    ours = w.GradientBoostingClassifier(**settings).fit(X, y)
    theirs = ensemble.GradientBoostingClassifier(**settings, random_state=0).fit(X, y)
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))


@pytest.mark.parametrize(("depth", "least"), [(1, 1), (4, 1), (4, 9), (None, 2)])
@pytest.mark.parametrize("decimals", [0, 2])
def test_one_full_round_is_our_own_tree(depth, least, decimals):
    rows, y = X.round(decimals), Y.round(decimals)
    tree = w.DecisionTreeRegressor(depth, least).fit(rows, y)
    boosted = w.GradientBoostingRegressor(1, 1, depth, least).fit(rows, y)
    assert boosted.predict(X[:, ::-1]) == pytest.approx(tree.predict(X[:, ::-1]))


@pytest.mark.parametrize("truth", [[[1.0]], [[0.0], [1.0], [0.0]]])
def test_residuals_are_minus_the_slope_found_by_nudging(truth):
    truth = np.array(truth)
    loss, scores = ClassLoss(max(2, len(truth))), np.linspace(0.3, 1, len(truth))[:, None]
    nudges = 1e-6 * np.eye(len(truth))[..., None]
    slopes = [(loss.mean(scores + n, truth) - loss.mean(scores - n, truth)) / 2e-6 for n in nudges]
    assert (loss.expected(scores) - truth).ravel() == pytest.approx(slopes)


def test_stopping_early_keeps_the_best_round():
    model = w.GradientBoostingRegressor(500, 0.5, n_iter_no_change=5).fit(X, Y)
    assert len(model.estimators_) == model.validation_score_.argmin() + 1
    assert len(model.train_score_) == model.n_estimators_ + 5


def test_long_steps_do_not_diverge():
    model = w.GradientBoostingClassifier(30, 1.0).fit(X, Y > 3)
    assert model.train_score_[-1] < model.train_score_[0]
    with pytest.raises(ValueError, match="overshoots"):
        w.GradientBoostingRegressor(learning_rate=2).fit(X, Y)


def test_text_columns_are_asked_about():
    rows, y = {"size": [1, 1, 1, 1], "cut": ["fair", "good", "ideal", "good"]}, [1, 5, 1, 5]
    model = w.GradientBoostingRegressor(1, 1).fit(rows, y)
    assert model.predict(rows).tolist() == y
    assert model.feature_importances_.tolist() == [0, 1]
    assert "cut is good?" in w.explain.boosting_round(model, rows, y).note


@pytest.mark.parametrize("rate", [0.1, 0.5, 1])
def test_the_chapters_program_boosts_the_same_stumps(program, rate):
    plain, xs, new = program("boosting"), X[:40, 2], X[40:80, 2]
    start, stumps = plain.boost(xs.tolist(), Y[:40].tolist(), 10, rate)
    model = w.GradientBoostingRegressor(10, rate, max_depth=1).fit(xs, Y[:40])
    expected = [plain.add_stumps(start, stumps, rate, x) for x in new]
    assert model.predict(new) == pytest.approx(expected)
