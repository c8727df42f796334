"""Each type of column keeps its meaning, whichever library holds it."""

from datetime import date, datetime, timedelta

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse

from workings import OneHotEncoder, OrdinalEncoder, StandardScaler, Table

MOMENTS = [datetime(2024, 1, 31), datetime(2024, 2, 1, 10, 30), None]
WAITS = [timedelta(days=1), timedelta(seconds=1.5), None]


@pytest.mark.parametrize(
    "values",
    [
        pd.Categorical([1, 2, 3]),
        pd.Series([1.0, 2.0, 3.0], dtype="category"),
        pl.Series(["1", "2", "3"], dtype=pl.Categorical),
        pl.Series(["1", "2", "3"], dtype=pl.Enum(["3", "2", "1"])),
    ],
)
def test_numbered_categories_are_encoded(values):
    encoder = OneHotEncoder().fit({"c": values})
    assert encoder.transform({"c": values}).columns == ["c=1", "c=2", "c=3"]
    assert np.array(encoder.transform({"c": [2]})).tolist() == [[0, 1, 0]]
    assert OrdinalEncoder({"c": [3, 2, 1]}).fit_transform({"c": values})["c"].tolist() == [2, 1, 0]


def test_a_gap_does_not_rename_the_other_categories():
    assert Table({"c": pd.Categorical([1, None, 3])})["c"].tolist() == ["1", None, "3"]


@pytest.mark.parametrize(
    "values",
    [
        MOMENTS,
        list(pd.to_datetime(MOMENTS)),
        *(pd.Series(MOMENTS, dtype=f"datetime64[{unit}]") for unit in ["s", "us", "ns"]),
        *(pl.Series(MOMENTS, dtype=pl.Datetime(unit)) for unit in ["ms", "ns"]),
        [date(2024, 1, 31), *MOMENTS[1:]],
    ],
)
def test_a_date_is_the_same_text_in_every_unit(values):
    assert Table({"at": values})["at"].tolist() == ["2024-01-31", "2024-02-01 10:30:00", None]


@pytest.mark.parametrize(
    "values",
    [
        WAITS,
        pl.Series(WAITS),
        [np.timedelta64(1, "D"), np.timedelta64(1500, "ms"), None],
        *(pd.Series(WAITS, dtype=f"timedelta64[{unit}]") for unit in ["ms", "ns"]),
    ],
)
def test_a_duration_is_a_number_of_seconds(values):
    np.testing.assert_array_equal(Table({"wait": values})["wait"], [86400, 1.5, np.nan])


def test_a_sparse_matrix_is_refused():
    with pytest.raises(ValueError, match=r"sparse.*toarray"):
        StandardScaler().fit(sparse.eye(3))


def test_categories_without_a_name_are_encoded_too():
    assert OneHotEncoder().fit_transform(pd.Categorical([1, 2, 3])).tolist() == np.eye(3).tolist()
