import pytest

from workings import (
    NeuralNetworkRegressor,
    explain,
)


def test_a_networks_products_add_up():
    table = explain.network(NeuralNetworkRegressor().fit([0, 1, 2], [0, 1, 4]), [1.5])
    intercept, total, _ = (row["product"] for row in table.footer.values())
    assert intercept + table["product"].sum() == pytest.approx(total)
