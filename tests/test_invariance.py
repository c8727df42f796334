"""No result changes with the unit, the order of the columns, or the container of the data.

The rows are small whole numbers of millimeters, so that ties are everywhere, and in centimeters or
inches most of those ties are spoiled by rounding.
"""

import numpy as np
import pandas as pd
import polars as pl
import pytest

import workings as w
from workings import explain

NAMES = ["a", "b", "c"]
SEEDS = range(25)
UNITS = [0.1, 1 / 25.4, 1000]
CONTAINERS = [w.Table, pd.DataFrame, pl.DataFrame, lambda c: {n: v.tolist() for n, v in c.items()}]


def scaled(*steps):
    return w.make_pipeline(w.StandardScaler(), *steps)


# A penalty is measured in the weights' units, so only scaled logistic regression is free of them.
BY_FORMULA = [
    w.KNeighborsClassifier(1),
    w.KNeighborsClassifier(4, "distance"),
    w.KNeighborsRegressor(3),
    scaled(w.KNeighborsClassifier(3)),
    w.make_pipeline(w.MinMaxScaler(), w.KNeighborsRegressor(2)),
    w.LinearRegression(),
    scaled(w.LogisticRegression()),
    scaled(w.Ridge()),
    scaled(w.Lasso(0.1)),
    w.SVC(),
    w.AnomalyDetector(2, 0.3),
    w.GaussianNB(),
    w.KMeans(3),
    w.AgglomerativeClustering(3),
    w.make_pipeline(w.PCA(2), w.LinearRegression()),
    w.GaussianMixture(2, tol=0.01),
]
# These have a stated rule that goes by a column's position, or draw at random for each column.
BY_POSITION = [
    w.DecisionTreeClassifier(),
    w.DecisionTreeRegressor(3),
    w.GradientBoostingRegressor(3),
    w.RandomForestClassifier(6, max_depth=2),
    w.NeuralNetworkRegressor(2, n_steps=5),
    w.MLPClassifier(3, max_iter=3),
    w.LinePerClassClassifier(),
]


def problem(seed):
    random = np.random.default_rng(seed)
    rows, new = random.integers(41, 49, size=(2, 24, 3))
    return rows, np.arange(24) % 3, new


def named(rows, unit=1, order=(0, 1, 2)):
    return {NAMES[at]: rows[:, at] * unit for at in order}


def predictions(model, X, y, new):
    predicted = w.clone(model).fit(X, y).predict(new)
    return pytest.approx(predicted, abs=1e-8) if predicted.dtype.kind == "f" else predicted.tolist()


def agree(model, X, y, new, expected):
    return w.clone(model).fit(X, y).predict(new).tolist() == expected


@pytest.mark.parametrize("model", BY_FORMULA + BY_POSITION, ids=repr)
def test_predictions(model):
    for seed in SEEDS:
        rows, y, new = problem(seed)
        expected = predictions(model, named(rows), y, named(new))
        for unit in UNITS:
            assert agree(model, named(rows, unit), y, named(new, unit), expected), (seed, unit)
        assert agree(model, named(rows, 0.1), y, named(new / 10), expected), seed
        for container in CONTAINERS:
            assert agree(model, container(named(rows)), y, container(named(new)), expected), seed
        assert agree(model, rows.tolist(), y.tolist(), new.astype(np.float32), expected), seed
        assert agree(model, named(rows), y, named(new, order=(2, 0, 1)), expected), seed
        if any(model is other for other in BY_FORMULA):
            assert agree(model, named(rows, 0.1, (2, 0, 1)), y, named(new, 0.1), expected), seed


@pytest.mark.parametrize("seed", SEEDS)
def test_neighbor_lists_and_fills(seed):
    rows, y, new = problem(seed)
    gappy = np.where(np.arange(72).reshape(24, 3) % 4 == 0, np.nan, new)

    def results(unit=1, order=(0, 1, 2), container=dict):
        X = container(named(rows, unit, order))
        lists = w.KNeighborsClassifier(6).fit(X, y).kneighbors(named(new, unit))[1]
        filled = w.KNNImputer(2).fit(X).transform(named(gappy, unit))[NAMES]
        return lists.tolist(), (np.asarray(filled) / unit).round(6).tolist()

    for change in [*({"unit": u} for u in UNITS), *({"container": c} for c in CONTAINERS)]:
        assert results(**change) == results()
    assert results(0.1, (1, 2, 0)) == results()


def fitted(model, X, y):
    return w.clone(model).fit(X, y)


# Each table, with the power of the unit that each of its checked columns carries.
TABLES = {
    "neighbors": (
        lambda X, y, new: explain.neighbors(fitted(w.KNeighborsClassifier(3), X, y), new[:1]),
        {"row": 0, "distance": 1, "a": 1},
    ),
    "vote": (
        lambda X, y, new: explain.vote(fitted(w.KNeighborsClassifier(4), X, y), new[:1]),
        {"votes": 0},
    ),
    "distances": (lambda X, y, new: explain.distances(X, new[:1]), {"sum": 2, "distance": 1}),
    "assign": (lambda X, y, new: explain.kmeans_assign(X, new[:3]), {"cluster": 0, "nearest": 2}),
    "move": (lambda X, y, new: explain.kmeans_move(X, new[:3]), {"rows": 0, "b": 1, "inertia": 2}),
    "silhouette": (lambda X, y, new: explain.silhouette(X, y), {"b": 1, "silhouette": 0}),
    "components": (
        lambda X, y, new: explain.variance_shares(w.PCA().fit(X)),
        {"variance": 2, "share": 0},
    ),
    "anomalies": (
        lambda X, y, new: explain.anomaly_scores(fitted(w.AnomalyDetector(2), X, y), new),
        {"score": 1},
    ),
    "questions": (lambda X, y, new: explain.questions(X, y), {"gain": 0}),
    "line": (lambda X, y, new: explain.least_squares(X["a"], y), {"dx²": 2, "dx × dy": 1}),
    "z": (lambda X, y, new: explain.z_scores(X["a"]), {"z": 0, "squared": 2}),
    "roc": (lambda X, y, new: explain.roc(y == 0, X["a"]), {"threshold": 1, "area": 0}),
}


@pytest.mark.parametrize("name", TABLES)
def test_worked_tables(name):
    work, powers = TABLES[name]
    for seed in SEEDS:
        rows, y, new = problem(seed)
        expected = work(named(rows), y, w.Table(named(new)))
        for container in CONTAINERS[:3] if name not in ("line", "z") else CONTAINERS[:1]:
            assert str(work(container(named(rows)), y, w.Table(named(new)))) == str(expected)
        for unit, order in [*((unit, (0, 1, 2)) for unit in UNITS), (0.1, (2, 0, 1))]:
            table = work(named(rows, unit, order), y, w.Table(named(new, unit)))
            for column, power in powers.items():
                assert table[column] / unit**power == pytest.approx(expected[column], abs=1e-8)
            assert table.best.tolist() == expected.best.tolist()
            assert all(np.array_equal(m, expected.marked[c]) for c, m in table.marked.items())
            for word in ("tie", "equally"):
                assert (word in table.note) == (word in expected.note)
