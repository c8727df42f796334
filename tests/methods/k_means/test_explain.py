import numpy as np
import pytest

from workings import (
    KMeans,
    datasets,
    explain,
)


def test_k_means_tables_end_where_the_model_does():
    rows = datasets.load("diamonds")[::5][["carat", "depth"]]
    model = KMeans(4, n_init=3, tol=0).fit(rows)
    inertias = explain.kmeans_rounds(model, rows)["inertia"]
    assert np.diff(inertias).max() <= 0
    assert inertias[-1] == pytest.approx(model.inertia_)
    assigned = explain.kmeans_assign(rows, model.cluster_centers_)
    assert assigned["cluster"].tolist() == model.labels_.tolist()
    assert assigned.footer["inertia"]["nearest"] == pytest.approx(model.inertia_)
    moved = explain.kmeans_move(rows, model.cluster_centers_)
    assert moved["depth"] == pytest.approx(model.cluster_centers_[:, 1])
