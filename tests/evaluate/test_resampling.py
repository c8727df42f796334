import numpy as np
import pandas as pd
import pytest

from workings import (
    DummyRegressor,
    LinearRegression,
    LogisticRegression,
    OneHotEncoder,
    bootstrap_weights,
    explain,
    make_pipeline,
    plots,
)

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=400)
Y = 1 + 2 * X + RANDOM.normal(size=400)


def test_the_standard_error_of_a_slope_matches_its_formula():
    model = LinearRegression()
    results = bootstrap_weights(model, X, Y, n_resamples=400)
    (slope, _), covariance = np.polyfit(X, Y, 1, cov=True)
    error = np.sqrt(covariance[0, 0])
    assert results.estimates["x"] == pytest.approx(slope)
    assert results.standard_error("x") == pytest.approx(error, rel=0.15)
    low, high = results.interval("x")
    assert np.mean((low <= results.weights["x"]) & (results.weights["x"] <= high)) == 0.95
    assert "middle 95% of 400 resamples" in str(results)
    assert not hasattr(model, "coef_")


def test_the_table_shows_the_rows_that_were_drawn():
    times = explain.resamples(X, n_resamples=2)["resample 2"]
    slope = np.polyfit(np.repeat(X, times), np.repeat(Y, times), 1)[0]
    frame = pd.DataFrame({"x": X}, index=np.arange(400)[::-1])
    results = bootstrap_weights(LinearRegression(), frame, pd.Series(Y, frame.index), 2)
    assert results.weights["x"][1] == pytest.approx(slope)


@pytest.mark.parametrize("y", [Y, 2 * X, 0 * X])
def test_the_figure_counts_every_resample_even_of_an_exact_fit(y):
    ax = plots.bootstrap(bootstrap_weights(LinearRegression(), X, y, 10), "x")
    assert ax.patches[0].get_data().values.sum() == 10


def test_a_lost_reference_category_is_not_passed_over():
    model = make_pipeline(OneHotEncoder(drop="first"), LinearRegression())
    with pytest.raises(ValueError, match="rare category"):
        bootstrap_weights(model, {"kind": ["a"] + ["b", "c", "d"] * 133}, Y)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bootstrap_weights(DummyRegressor(), X, Y), "has no weights"),
        (lambda: bootstrap_weights(LinearRegression(), X, Y, 1), "n_resamples must be"),
        (lambda: bootstrap_weights(LogisticRegression(), [1, 2], [0, 1]), "Resample .*one class"),
        (lambda: bootstrap_weights(LinearRegression(), X, Y, 2).interval("z"), "must be one of"),
        (lambda: plots.bootstrap(LinearRegression(), "x"), "result of bootstrap_weights"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
