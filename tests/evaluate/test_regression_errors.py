import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

import workings
from workings import LinearRegression, datasets

MEASURES = ["mean_squared_error", "root_mean_squared_error", "mean_absolute_error"]


def test_the_ten_test_stones():
    train, test = datasets.load("line_train"), datasets.load("line_test")
    predicted = LinearRegression().fit(train[["size"]], train["price"]).predict(test)
    expected = [264, 609, 1802, 2116, 2963, 3936, 4282, 4721, 5380, 5568]
    assert predicted == pytest.approx(expected, abs=0.5)
    price = test["price"]
    assert workings.root_mean_squared_error(price, predicted) == pytest.approx(525.521, abs=1e-3)
    assert workings.mean_absolute_error(price, predicted) == pytest.approx(380.306, abs=1e-3)
    assert workings.r2_score(price, predicted) == pytest.approx(0.926951, abs=1e-6)
    assert ((predicted - price.mean()) ** 2).sum() == pytest.approx(33585900.80, abs=0.01)
    assert workings.r2_score(price, 2 * price.mean() - predicted) == pytest.approx(-2.70, abs=0.005)


def test_integers_do_not_wrap():
    assert workings.mean_squared_error(np.int32([60_000, 0]), np.int32([0, 0])) == 1.8e9
    assert workings.mean_absolute_error(np.uint8([1]), np.uint8([3])) == 2


@pytest.mark.parametrize("name", MEASURES)
@given(pairs=st.lists(st.tuples(st.floats(-1e6, 1e6), st.floats(-1e6, 1e6)), min_size=1))
def test_agrees_with_scikit_learn(name, pairs):
    truth, predicted = np.array(pairs).T
    ours = getattr(workings, name)(truth[:, np.newaxis], predicted)
    assert ours == pytest.approx(getattr(metrics, name)(truth, predicted))


@pytest.mark.parametrize("name", MEASURES)
@pytest.mark.parametrize(
    ("predicted", "message"),
    [([1], "lengths differ"), ([1, None], "missing value"), (["a", "b"], "text"), ([], "empty")],
)
def test_bad_input(name, predicted, message):
    with pytest.raises(ValueError, match=message):
        getattr(workings, name)([1, 2], predicted)


@pytest.mark.parametrize(
    ("ours", "plain"),
    [
        ("mean_absolute_error", "mae"),
        ("root_mean_squared_error", "rmse"),
        ("r2_score", "r_squared"),
    ],
)
def test_a_measure_agrees_with_the_chapters_program(program, ours, plain):
    runners = datasets.load("runners")
    truth, predicted = runners["minutes"].tolist(), (80 + 0.3 * runners["age"]).tolist()
    expected = getattr(program("errors"), plain)(truth, predicted)
    assert getattr(workings, ours)(truth, predicted) == pytest.approx(expected)
