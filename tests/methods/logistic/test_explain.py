import numpy as np
import pytest

from workings import (
    LogisticRegression,
    NeuralNetworkRegressor,
    StandardScaler,
    datasets,
    explain,
    make_pipeline,
)


@pytest.fixture(scope="module")
def runners():
    return datasets.load("runners")


def test_the_loss_table_sums_every_row_though_it_shows_few(runners):
    table = explain.logistic_loss(runners[["minutes"]], runners["sex"], [4, -0.05])
    p = 1 / (1 + np.exp(0.05 * runners["minutes"] - 4))
    by_hand = -np.log(np.where(runners["sex"] == "male", p, 1 - p))
    assert table["loss"] == pytest.approx(by_hand)
    assert table.footer["sum"]["loss"] == pytest.approx(by_hand.sum())
    assert len(str(table).splitlines()) < 25


def test_scores_follow_from_the_weights_through_a_pipeline():
    points = datasets.make_gaussian_classes(30, n_classes=4)
    model = make_pipeline(StandardScaler(), LogisticRegression())
    model.fit(points.drop("label"), points["label"])
    weights, table = explain.weights(model), explain.logistic_scores(model, points)
    label = model.classes_[2]
    by_hand = np.asarray(table[["x1", "x2"]]) @ weights[label] + weights.footer["intercept"][label]
    assert table[f"score({label})"] == pytest.approx(by_hand)


def test_the_wrong_model_is_named():
    model = NeuralNetworkRegressor(n_steps=1).fit([0, 1], [0, 1])
    with pytest.raises(ValueError, match="has no weights"):
        explain.weights(model)
    with pytest.raises(ValueError, match="Expected a fitted LogisticRegression"):
        explain.logistic_scores(model, [0])


@pytest.mark.parametrize("shift", [0, 1000, -1000])
def test_softmax_depends_only_on_the_differences_of_the_scores(shift):
    table = explain.softmax({"a": shift, "b": shift + np.log(3)})
    assert table["p"] == pytest.approx([0.25, 0.75])
    assert np.isfinite(table["exp(score)"]).all()
    assert not table.pencil_faults()


def test_softmax_needs_named_classes():
    with pytest.raises(ValueError, match="a score for each"):
        explain.softmax([1, 2])
