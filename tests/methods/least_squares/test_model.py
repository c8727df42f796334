import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn import linear_model

from workings import LinearRegression, OneHotEncoder, datasets
from workings.methods.least_squares import normal_equations

NIST = ["Filip", "Longley", "NoInt1", "NoInt2", "Norris", "Pontius"]
NIST += [f"Wampler{number}" for number in range(1, 6)]


def fit(X, y, **settings):
    return LinearRegression(**settings).fit(X, y)


@pytest.mark.parametrize(
    ("name", "slope", "intercept", "r2"),
    [
        ("line_train", 1162437 / 370369, -157899034 / 370369, 0.958476),
        ("line_exercise", 1056694 / 325161, -211336640 / 325161, 0.921993),
    ],
)
def test_the_pencil_tables(name, slope, intercept, r2):
    stones = datasets.load(name)
    model = fit(stones[["size"]], stones["price"])
    assert_allclose([*model.coef_, model.intercept_], [slope, intercept], rtol=1e-13)
    assert model.score(stones, stones["price"]) == pytest.approx(r2, abs=1e-6)


def test_all_diamonds():
    diamonds, ten = datasets.load("diamonds"), datasets.load("line_train")
    x, y = diamonds["carat"], diamonds["price"]
    model, logs = fit(x, y), fit(np.log(x), np.log(y))
    found = [*model.coef_, model.intercept_, model.score(x, y)]
    assert_allclose(found, [7756.4256, -2256.3606, 0.849331], atol=1e-4, rtol=0)
    found = [*logs.coef_, logs.intercept_, logs.score(np.log(x), np.log(y))]
    assert_allclose(found, [1.675817, 8.448661, 0.932989], atol=1e-6, rtol=0)
    assert fit(ten["size"] / 1000, ten["price"]).score(x, y) == pytest.approx(0.3321, abs=1e-4)


def test_apartments():
    apartments = datasets.load("apartments")
    model = fit(apartments.drop("rent"), apartments["rent"])
    assert_allclose([model.intercept_, *model.coef_], [3400 / 3, 1750, 6700 / 3, 900])
    assert model.predict([[2, 1, 1]]) == pytest.approx([7766.67], abs=0.01)
    assert "not unique" not in str(model)


@pytest.mark.parametrize("name", ["I", "II", "III", "IV"])
def test_anscombe(name):
    anscombe = datasets.load("anscombe")
    rows = anscombe[anscombe["set"] == name]
    model = fit(rows["x"], rows["y"])
    assert model.coef_[0] == pytest.approx(0.5, abs=0.001)
    assert model.intercept_ == pytest.approx(3, abs=0.003)
    assert model.score(rows["x"], rows["y"]) ** 0.5 == pytest.approx(0.816, abs=0.001)


@pytest.mark.parametrize("name", NIST)
def test_nist_certified_weights(reference_data, name):
    text = (reference_data / "nist" / f"{name}.dat").read_text()
    certified = {int(k): float(v) for k, v in re.findall(r"^\s*B(\d+)\s+(\S+)", text, re.M)}
    rows = np.loadtxt(text.split("Data:")[-1].splitlines()[1:])
    X = rows[:, 1:] if name == "Longley" else rows[:, 1:] ** np.arange(1, max(certified) + 1)
    expected = list(({0: 0} | certified).values())
    random = np.random.default_rng(0)  # other orders round differently, as other machines do
    for order in [slice(None), *(random.permutation(len(X)) for _ in range(30))]:
        model = fit(X[order], rows[order, 0], fit_intercept=0 in certified)
        assert_allclose([model.intercept_, *model.coef_], expected, rtol=1e-6)


def test_one_feature_goes_through_the_slope_formula(monkeypatch):
    monkeypatch.setattr(normal_equations, "slope_and_intercept", lambda x, y: (0, 0))
    assert fit([1, 2, 3], [2, 4, 7]).predict([5]) == [0]


def test_collinear_columns_get_the_smallest_weights():
    model = fit([[1, 4], [2, 5], [3, 6], [4, 7]], [3, 5, 7, 9])
    assert_allclose([*model.coef_, model.intercept_], [1, 1, -2])
    assert_allclose(model.predict([[5, 8]]), [11])
    assert model.rank_ == 1
    assert "not unique" in str(model)


@pytest.mark.parametrize("others", [0, 1])
@pytest.mark.parametrize("offset", [1.7e9, 1.7e15])
def test_a_large_offset_is_no_intercept(offset, others):
    steps = np.array([0, 60, 121, 180, 200])
    X = np.column_stack([offset + steps, [1, 0, 0, 1, 3]][: 1 + others])
    model = fit(X, 1 + steps / 20)
    assert_allclose([model.coef_[0], model.intercept_], [1 / 20, 1 - offset / 20], rtol=1e-12)


@pytest.mark.parametrize("units", [(1e9, 1e-3), (1e-170, 1e170), (1e300, 1)])
def test_no_column_is_lost_for_its_units(units):
    X = np.array([[1, 1], [2, 3], [3, 2], [4, 5], [5, 1]]) * units
    assert_allclose(fit(X, [2, 5, 5, 9, 6]).coef_ * units, [1, 1])
    assert_allclose(fit(X[:, 0], [2, 4, 6, 8, 10]).coef_ * units[0], [2])


@pytest.mark.parametrize("unit", [1e-300, 1e300])
def test_extreme_labels(unit):
    X = np.array([[1, 1], [2, 3], [3, 2], [4, 5]]) * unit**0.3
    assert_allclose(fit(X, np.array([2, 5, 5, 9]) * unit).coef_, [unit**0.7] * 2)


def test_integers_do_not_wrap():
    x = np.array([0, 60_000, 2_000_000_000], dtype=np.int32)
    assert_allclose(fit(x, x).coef_, [1])


@pytest.mark.parametrize("constant", [[0, 0, 0], [0.1] * 3, [0.3, 0.1 + 0.2, 0.3], [1e18] * 3])
def test_a_constant_column_gets_no_weight(constant):
    alone, beside = fit(constant, [1, 3, 8]), fit(np.c_[constant, [0, 2, 7]], [1, 3, 8])
    assert (alone.coef_[0], alone.intercept_, alone.rank_) == (0, 4, 0)
    assert_allclose([*beside.coef_, beside.intercept_], [0, 1, 1])
    assert "not unique" in str(beside)


def test_one_row_and_one_label():
    assert fit([[2, 3]], [7]).predict([[0, 9]]) == [7]
    assert_allclose(fit([[1, 2], [2, 1], [4, 4]], [0, 0, 0]).predict([[9, 1]]), [0])


def test_a_copy_in_other_units_is_recognized_despite_rounding():
    random = np.random.default_rng(0)
    seconds = 1.7e9 + random.uniform(0, 1000, 200)
    y = seconds - 1.7e9 + random.normal(size=200)
    model = fit(np.c_[seconds, seconds / 60], y)
    assert model.rank_ == 1
    assert_allclose(model.coef_, np.array([3600, 60]) / 3601, rtol=1e-2)


@pytest.mark.parametrize("unit", [1, 1e9, 1e18])
def test_redundant_columns_beside_very_different_units(unit):
    random = np.random.default_rng(0)
    a, b, group = random.normal(size=50), random.normal(size=50), np.arange(50) % 2
    X = np.c_[a * unit, a * unit, b / 1000, group, 1 - group]
    model = fit(X, 2 * a + b + 4 * group)
    assert model.rank_ == 3
    assert_allclose(model.coef_, [1 / unit, 1 / unit, 1000, 2, -2], rtol=1e-3)
    assert_allclose(model.predict(X), 2 * a + b + 4 * group, atol=1e-10)


def test_many_rows_do_not_hide_a_high_power():
    x = np.linspace(4, 8, 50_000)
    assert fit(x[:, np.newaxis] ** np.arange(1, 12), np.sin(x)).rank_ == 11


def test_nearly_collinear_columns_keep_their_digits():
    random = np.random.default_rng(0)
    a, b = random.integers(0, 10_000, 500), random.integers(0, 10, 500)
    assert_allclose(fit(np.c_[a, a + b], 3 * a - 2 * (a + b)).coef_, [3, -2], rtol=1e-12)


@pytest.mark.parametrize("encoded", [False, True])
def test_agrees_with_scikit_learn_on_diamonds(encoded):
    diamonds = datasets.load("diamonds")
    X = diamonds.drop("price")
    X = OneHotEncoder().fit_transform(X) if encoded else X.drop("cut", "color", "clarity")
    theirs = linear_model.LinearRegression().fit(np.array(X), diamonds["price"])
    ours = fit(X, diamonds["price"])
    assert_allclose([*ours.coef_, ours.intercept_], [*theirs.coef_, theirs.intercept_], rtol=1e-7)


@given(st.integers(0, 10**6), st.integers(1, 30), st.integers(1, 8), st.booleans(), st.booleans())
def test_agrees_with_scikit_learn_on_any_shape(seed, n_rows, n_columns, repeat, fit_intercept):
    random = np.random.default_rng(seed)
    X = random.normal(1, 1, (n_rows, n_columns)) * random.uniform(0.2, 5, n_columns)
    X, y = np.c_[X, 3 * X[:, 0]] if repeat else X, random.normal(size=n_rows)
    theirs = linear_model.LinearRegression(fit_intercept=fit_intercept).fit(X, y)
    ours = fit(X, y, fit_intercept=fit_intercept)
    assert_allclose([*ours.coef_, ours.intercept_], [*theirs.coef_, theirs.intercept_], atol=1e-8)


def test_a_bad_setting_is_named():
    with pytest.raises(ValueError, match="fit_intercept must be one of True and False"):
        fit([1, 2], [1, 2], fit_intercept="no")
