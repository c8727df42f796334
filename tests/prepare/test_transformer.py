"""What every step of preparation shares."""

import numpy as np
import pytest

from workings import OneHotEncoder, PolynomialFeatures, SelectKBest, SimpleImputer, Table

ROWS = Table({"a": [1.0, 2.0, 2.0], "b": [4.0, 1.0, 9.0]})


@pytest.mark.parametrize(
    "step", [SimpleImputer(), OneHotEncoder([0]), PolynomialFeatures(), SelectKBest(1)]
)
def test_the_names_out_are_those_that_transform_gives(step):
    y = [0.4, 0.1, 0.9]
    names = step.fit_transform(ROWS, y).columns
    assert step.get_feature_names_out().tolist() == names
    with pytest.raises(ValueError, match="should name the columns that were fitted"):
        step.get_feature_names_out(["b", "a"])
    assert step.fit(np.array(ROWS), y).get_feature_names_out(["a", "b"]).tolist() == names


def test_a_number_that_could_be_two_codes_is_refused():
    encoder = OneHotEncoder().fit({"code": ["020", "20"]})
    with pytest.raises(ValueError, match="'020' and '20', and it could be either"):
        encoder.transform({"code": [20]})
