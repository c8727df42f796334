"""The support vector machine against a published example, scikit-learn and its own dual."""

import numpy as np
import pytest
from sklearn import svm

from workings import SVC, StandardScaler, datasets
from workings.methods.svm import kernels
from workings.methods.svm.formulas import hinge_losses, margin_width, soft_margin_loss


def clouds(seed, n_classes=2, n_rows=60):
    random, y = np.random.default_rng(seed), np.arange(n_rows) % n_classes
    return random.normal(size=(n_rows, 3)) + random.normal(size=(n_classes, 3))[y], y


def assert_is_minimum(X, y, C, rel=1e-6):
    """No loss is below the dual's value, so a loss that equals it is the lowest."""
    model = SVC(C, "linear").fit(X, y)
    weights, sizes = model.coef_[0], np.abs(model.dual_coef_)
    loss = soft_margin_loss(weights, hinge_losses(model.decision_function(X), 2 * y - 1), C)
    assert sizes.max() <= C
    assert model.dual_coef_.sum() == pytest.approx(0, abs=1e-9 * C)
    assert loss == pytest.approx(sizes.sum() - weights @ weights / 2, rel=rel)


@pytest.mark.parametrize("offset", [0, 1e6])
def test_the_hard_margin_of_manning_raghavan_and_schutze(offset):
    model = SVC(1e6, "linear").fit(np.array([[1, 1], [2, 0], [2, 3]]) + offset, [-1, -1, 1])
    assert model.coef_[0] == pytest.approx([0.4, 0.8], abs=1e-9)
    assert model.intercept_ == pytest.approx([-2.2 - 1.2 * offset])
    assert margin_width(model.coef_[0]) == pytest.approx(2.236068)
    assert model.support_.tolist() == [0, 2]


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("n_classes", [2, 4])
@pytest.mark.parametrize("C", [0.001, 1, 30])
def test_random_problems_agree_with_scikit_learn(kernel, n_classes, C):
    for seed in range(3):
        X, y = clouds(seed, n_classes)
        ours = SVC(C, kernel).fit(X, y)
        theirs = svm.SVC(C=C, kernel=kernel, tol=1e-9, break_ties=True).fit(X, y)
        assert ours.support_.tolist() == theirs.support_.tolist()
        assert ours.n_support_.tolist() == theirs.n_support_.tolist()
        assert ours.dual_coef_ == pytest.approx(theirs.dual_coef_, abs=2e-3 * C)
        assert ours.decision_function(-X) == pytest.approx(theirs.decision_function(-X), abs=2e-3)


def test_digits_agree_with_scikit_learn():
    digits = datasets.load("digits")
    X, y = np.asarray(digits.drop("digit")), digits["digit"]
    ours, theirs = (model.fit(X[:500], y[:500]) for model in (SVC(), svm.SVC(break_ties=True)))
    assert np.mean(ours.predict(X) == theirs.predict(X)) > 0.998


def test_many_rows_on_the_margin_and_little_memory(monkeypatch):
    monkeypatch.setattr(kernels, "MOST_KEPT", 5_000)
    X, y = clouds(0, n_rows=500)
    ours, theirs = (kind(gamma=8).fit(X, y).decision_function(X) for kind in (SVC, svm.SVC))
    assert ours == pytest.approx(theirs, abs=5e-3)


def test_unscaled_columns_and_a_large_c_reach_the_minimum():
    X, y = clouds(1, n_rows=300)
    assert_is_minimum(X * [1, 30, 1000], y, C=1, rel=1e-4)
    assert_is_minimum(X, y, C=1e6, rel=1e-4)


def test_repeated_rows_ties_and_wide_tables_reach_the_minimum():
    for seed in range(200):
        random = np.random.default_rng(seed)
        X = random.integers(3, size=(random.integers(2, 20), random.choice([1, 2, 3, 30])))
        assert_is_minimum(X, np.arange(len(X)) % 2, C=random.choice([0.1, 1, 100]))


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_rows_that_are_all_alike_get_the_larger_class(kernel):
    model = SVC(kernel=kernel).fit([0.1] * 3, ["a", "a", "b"])
    assert model.predict([0.1]) == ["a"]
    assert "inf" not in str(model)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("unit", [1, 0.1, 1 / 25.4])
def test_a_row_on_the_boundary_gets_the_last_class_in_any_unit(kernel, unit):
    model = SVC(1e4, kernel).fit(np.array([1, 5]) * unit, ["a", "b"])
    assert model.decision_function([3 * unit]) == [0]
    assert model.predict([3 * unit]) == ["b"]


@pytest.mark.parametrize(
    ("X", "y", "says"),
    [
        (np.arange(100_001), np.arange(100_001) % 2, "at most 100,000 rows"),
        (np.arange(101), np.arange(101), "100 classes"),
        ([1e200, 0], [0, 1], "StandardScaler"),
        (np.arange(6) * 1e12, [0, 1] * 3, "C=1 is too large"),
    ],
)
def test_what_cannot_be_fitted_is_explained(X, y, says):
    with pytest.raises(ValueError, match=says):
        SVC(kernel="linear").fit(X, y)


def test_there_are_no_probabilities():
    with pytest.raises(AttributeError, match="decision_function"):
        SVC().fit([0, 1], [0, 1]).predict_proba([0])


def test_the_chapters_plain_program_finds_the_same_line(program):
    voters = datasets.make_voters(80)
    rows = np.asarray(StandardScaler().fit_transform(voters.drop("party")))
    signs = np.where(voters["party"] == "Hill", 1, -1)
    weights, intercept = program("svm").fit_svm(rows.tolist(), signs.tolist(), C=1)
    model = SVC(kernel="linear").fit(rows, signs)
    assert [*weights, intercept] == pytest.approx([*model.coef_[0], *model.intercept_], abs=0.05)
