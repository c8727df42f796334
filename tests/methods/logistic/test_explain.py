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
