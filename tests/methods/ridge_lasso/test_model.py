"""Ridge and lasso against scikit-learn, and against the conditions that define a minimum."""

import numpy as np
import pytest
from sklearn import linear_model

import workings as w
from workings import Lasso, LinearRegression, Ridge

SHAPES = [(40, 5), (30, 30), (15, 60)]


def problem(seed, shape):
    random = np.random.default_rng(seed)
    X = random.normal(size=shape) + random.normal(size=(shape[0], 1)) + 3
    return X, X[:, :3] @ [3, -2, 1] + random.normal(size=len(X))


@pytest.fixture(scope="module")
def meats():
    table = w.datasets.load("meats")
    spectra = np.asarray(table[[name for name in table.columns if name[-1].isdigit()]])
    assert spectra.shape[1] == 100
    return w.StandardScaler().fit_transform(spectra), table["fat"]


def assert_is_lasso_minimum(model, X, y, rel=1e-7):
    pulls = (X - X.mean(axis=0)).T @ (y - model.predict(X)) / len(y) / model.alpha
    used = model.coef_ != 0
    assert pulls[used] == pytest.approx(np.sign(model.coef_[used]), rel=rel)
    assert np.abs(pulls).max() <= 1 + rel


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize("alpha", [0.03, 1, 300])
def test_random_problems_agree_with_scikit_learn(shape, fit_intercept, alpha):
    X, y = problem(0, shape)
    for ours, theirs in [
        (Ridge, linear_model.Ridge()),
        (Lasso, linear_model.Lasso(tol=1e-13, max_iter=10**6)),
    ]:
        model = ours(alpha, fit_intercept).fit(X, y)
        theirs.set_params(alpha=alpha, fit_intercept=fit_intercept).fit(X, y)
        assert model.coef_ == pytest.approx(theirs.coef_, abs=1e-7)
        assert model.intercept_ == pytest.approx(theirs.intercept_, abs=1e-6)
        assert np.array_equal(model.coef_ == 0, theirs.coef_ == 0)


@pytest.mark.parametrize("n_rows", [40, None])
@pytest.mark.parametrize("alpha", [1, 1e-2, 1e-4, 1e-6])
def test_a_hundred_nearly_equal_columns(meats, alpha, n_rows):
    X, y = (part[:n_rows] for part in meats)
    assert_is_lasso_minimum(Lasso(alpha).fit(X, y), X, y, rel=1e-9 / alpha)
    theirs = linear_model.Ridge(alpha / 100, solver="svd").fit(X, y)
    assert Ridge(alpha / 100).fit(X, y).coef_ == pytest.approx(theirs.coef_, rel=1e-5, abs=1e-4)


@pytest.mark.parametrize("kind", [Ridge, Lasso])
@pytest.mark.parametrize("alpha", [0, 1e-18])
def test_a_vanishing_penalty_gives_least_squares(meats, kind, alpha):
    X, y = meats
    expected = LinearRegression().fit(X, y).predict(X)
    assert kind(alpha).fit(X, y).predict(X) == pytest.approx(expected, abs=1e-4)


def test_lasso_reaches_its_minimum_among_ties_and_repeated_columns():
    for seed in range(300):
        random = np.random.default_rng(seed)
        X = random.integers(3, size=random.integers(2, 12, size=2))
        X, y = np.hstack([X, X[:, :2], -X[:, :1]]), random.integers(5, size=len(X))
        assert_is_lasso_minimum(Lasso(random.choice([1e-4, 0.1, 0.25])).fit(X, y), X, y)


def test_ridge_shares_a_weight_and_lasso_gives_it_to_the_first_column():
    X, y = {"a": [1, 2, 3], "same": [1, 2, 3], "constant": [0.3, 0.1 + 0.2, 0.3]}, [2, 3, 8]
    assert Ridge(2).fit(X, y).coef_.tolist() == [pytest.approx(1), pytest.approx(1), 0]
    assert Lasso(1).fit(X, y).coef_.tolist() == [pytest.approx(1.5), 0, 0]


def test_a_weight_that_is_zero_on_paper_is_zero():
    assert Lasso(0.2).fit([0.1, 0.2, 0.3], [2, 3, 8]).coef_.tolist() == [0]


@pytest.mark.parametrize("kind", [Ridge, Lasso])
def test_extreme_tables(kind):
    assert kind().fit([[1, 2]], [5]).predict([[7, 7]]) == [5]
    assert kind().fit([1, 2, 3], [4, 4, 4]).predict([9]) == [4]
    assert kind().fit([1e200, 2e200, 3e200], [1, 2, 3]).predict([4e200]) == pytest.approx([4])
    assert kind().fit([1e-200, 2e-200, 3e-200], [1, 2, 3]).predict([0]) == pytest.approx([2])


def test_a_long_formula_prints_its_largest_weights():
    text = str(Ridge().fit(*problem(0, (40, 30))))
    assert "× x1 " in text
    assert "+ 18 terms with a smaller weight" in text
