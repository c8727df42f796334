import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model, model_selection

from workings import (
    KFold,
    KNeighborsRegressor,
    LinearRegression,
    LogisticRegression,
    cross_validate,
    datasets,
    learning_curve,
)

X = np.random.default_rng(0).normal(size=(100, 2))
Y = X @ [1, 2] + np.random.default_rng(1).normal(size=100)


def test_the_largest_size_agrees_with_scikit_learn():
    curve = learning_curve(LinearRegression(), X, Y, [80, 10, 10])
    model = linear_model.LinearRegression()
    _, train, held_out = model_selection.learning_curve(model, X, Y, train_sizes=[80], cv=KFold())
    assert curve.sizes.tolist() == [10, 80]
    assert_allclose(curve.train_scores[1:], train)
    assert_allclose(curve.validation_scores[1:], held_out)
    assert_allclose(curve.summary()["validation"], np.median(curve.validation_scores, axis=1))


def test_sizes_are_nested_shuffled_and_apart_from_the_held_out_rows():
    seen = []

    class Spy(LinearRegression):
        def learn(self, X, y):
            seen.append(set(y))
            super().learn(X, y)

    learning_curve(Spy(), range(100), range(100), [10, 30], cv=KFold(2, shuffle=False))
    assert list(map(len, seen)) == [10, 30, 10, 30]
    assert seen[0] < seen[1] < set(range(50, 100))
    assert seen[0] != set(range(50, 60))


def test_a_memorizer_is_perfect_only_on_its_own_rows():
    curve = learning_curve(KNeighborsRegressor(1), X, Y, [5, 50], measure="rmse")
    assert not curve.train_scores.any()
    assert curve.validation_scores.min() > 0.5


def test_auroc_with_text_labels():
    runners = datasets.load("runners")[::4][:2000]
    features, sex = runners[["age", "minutes"]], runners["sex"]
    settings = {"cv": KFold(), "positive": "female"}
    curve = learning_curve(
        LogisticRegression(), features, sex, [4, 1600], measure="auroc", **settings
    )
    whole = cross_validate(LogisticRegression(), features, sex, **settings)
    assert_allclose(curve.validation_scores[1], whole["auroc"], atol=1e-4)
    assert curve.validation_scores[0].mean() < whole.mean("auroc")
    assert "The positive class is female" in str(curve)


def test_a_rare_class_is_in_every_sample():
    labels = ["rare"] * 5 + ["common"] * 95
    curve = learning_curve(LogisticRegression(), X, labels, [2, 3], measure="auroc")
    assert np.isfinite(curve.train_scores).all()


def test_the_seed_decides_the_rows():
    first, again, other = (
        learning_curve(LinearRegression(), X, Y, [5], random_state=seed) for seed in (0, 0, 1)
    )
    assert str(first) == str(again) != str(other)


def test_an_undefined_score_gives_its_reason():
    assert "R² needs true values that differ" in str(learning_curve(LinearRegression(), X, Y, [1]))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"sizes": [81]}, "fold 1 leaves only 80 rows"),
        ({"sizes": [0.5]}, "number of rows"),
        ({"sizes": 10}, "sizes must list"),
        ({"sizes": [10], "measure": "auroc"}, "measure must be one of"),
    ],
)
def test_bad_requests(settings, message):
    with pytest.raises(ValueError, match=message):
        learning_curve(LinearRegression(), X, Y, **settings)
