import numpy as np
import pytest

from workings import SVC, LinearRegression, explain, plots

X = np.random.default_rng(0).normal(size=(300, 111))
WEIGHTS = np.where(np.arange(111) == 57, -500, np.arange(111) / 10)
MODEL = LinearRegression().fit(X, X @ WEIGHTS)


@pytest.mark.parametrize(
    "table", [explain.weights(MODEL), explain.linear_prediction(MODEL, np.ones(111))]
)
def test_of_many_weights_the_largest_are_printed(table):
    lines = str(table).splitlines()
    assert [line.split()[1] for line in lines[2:5]] == ["x58", "x111", "x110"]
    assert "10 largest of 111; 101 are left out" in lines[-1]
    assert table["weight"] == pytest.approx(WEIGHTS)


def test_of_many_weights_the_largest_are_drawn():
    ax = plots.weights(MODEL)
    assert ax.get_yticklabels()[0].get_text() == "x58"
    assert ax.get_title("left") == "81 smaller weights not drawn"


def test_a_machine_for_each_pair_of_classes_is_named_by_its_pair():
    table = explain.weights(SVC(kernel="linear").fit([1, 3, 5], list("abc")))
    assert table.columns[1:] == ["a against b", "a against c", "b against c"]
