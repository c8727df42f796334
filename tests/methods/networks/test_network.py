"""Networks with given weights: a published example, and gradients against nudging."""

import numpy as np
import pytest

import workings as w
from workings import Network, explain, plots
from workings.tables.terms import Words

# From Matt Mazur's "A Step by Step Backpropagation Example".
MAZUR = Network([[[0.35, 0.15, 0.2], [0.35, 0.25, 0.3]], [[0.6, 0.4, 0.45], [0.6, 0.5, 0.55]]])
ROW, TARGET = [0.05, 0.1], [0.01, 0.99]


def test_mazurs_forward_pass():
    table = explain.forward_pass(MAZUR, ROW, TARGET)
    assert table["value"][2:] == pytest.approx([0.75136507, 0.772928465], abs=1e-9)
    assert table.value("loss", "value") == pytest.approx(0.298371109, abs=1e-9)


def test_mazurs_step():
    new = explain.weight_updates(MAZUR, ROW, TARGET, 0.5)["new"].reshape(4, 3)[:, 1:].ravel()
    hidden = [0.149780716, 0.19956143, 0.24975114, 0.29950229]
    output = [0.35891648, 0.408666186, 0.511301270, 0.561370121]
    assert new == pytest.approx(hidden + output, abs=1e-8)


@pytest.mark.parametrize("activation", ["relu", "logistic", "tanh", "identity"])
@pytest.mark.parametrize(
    ("output", "loss", "target"),
    [
        ("logistic", "squared", [0.2, 0.7]),
        ("identity", "squared", [3]),
        ("logistic", "log", [0]),
        ("logistic", "log", [0, 1, 0]),
    ],
)
def test_gradients_agree_with_nudging_and_cells_with_their_arithmetic(
    activation, output, loss, target
):
    random = np.random.default_rng(3)
    layers = [random.normal(size=(n_units, 3)).round(1) for n_units in (2, 2, len(target))]
    network = Network(layers, activation, output, loss)
    nudged = explain.nudged_weights(network, [0.53, -1.07], target, nudge=1e-6)
    assert nudged["gradient"][:6].any()
    assert nudged["by nudging"] == pytest.approx(nudged["gradient"], abs=1e-7)
    table = explain.backward_pass(network, [0.53, -1.07], target)
    assert table.pencil_faults() == []
    for key in table.printed():
        if (formula := table.formula(*key)) and not isinstance(formula, Words):
            assert formula.worked(lambda leaf: leaf.value) == pytest.approx(table.value(*key))


@pytest.mark.parametrize(
    "work", [explain.backward_pass, explain.weight_updates, explain.nudged_weights]
)
def test_mazurs_tables_can_be_redone_from_their_digits(work):
    assert work(MAZUR, ROW, TARGET).pencil_faults() == []


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: Network([[0, 1, 1]]), "list of layers"),
        (lambda: Network([[[0, 1], [1]]]), "list of layers"),
        (lambda: Network([[[0, 1]], [[0, 1, 1]]]), "layer 2 needs 2 numbers"),
        (lambda: Network([[[0, 1]]], output="relu", loss="log"), "log loss, output"),
        (lambda: MAZUR.predict([[1, 2, 3]]), "takes 2 inputs"),
        (lambda: explain.backward_pass(MAZUR, ROW, 1), "2 outputs"),
        (lambda: explain.backward_pass(Network([[[0, 1]]], loss="log"), [1], 2), "true class"),
    ],
)
def test_bad_input_is_explained(call, says):
    with pytest.raises(ValueError, match=says):
        call()


@pytest.mark.parametrize("classes", ["abab", "abca"])
def test_a_classifier_is_explained_by_its_classes(classes):
    model = w.make_pipeline(w.MinMaxScaler(), w.MLPClassifier(2, max_iter=3))
    model.fit({"size": [1, 2, 3, 4]}, list(classes))
    loss = explain.forward_pass(model, {"size": 2}, "a").value("loss", "value")
    assert loss == pytest.approx(-np.log(model.predict_proba({"size": [2]})[0, 0]))
    assert plots.network(model).texts[-1].get_text() == f"p({max(classes)})"
    with pytest.raises(ValueError, match="one of the classes"):
        explain.backward_pass(model, {"size": 2}, "z")
