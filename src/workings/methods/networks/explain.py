"""A worked table of a neural network's prediction."""

from typing import Any

import numpy as np

from workings.core.one_row import as_one_row
from workings.core.pipeline import at_last_step
from workings.methods.networks.model import NeuralNetworkRegressor
from workings.tables.arrays import Data
from workings.tables.worked_table import WorkedTable


def network(model: Any, row: Data) -> WorkedTable:
    """How a fitted network predicts one row: each hidden unit's value times its weight.

    Examples:
        >>> model = NeuralNetworkRegressor(n_units=2).fit([0, 1, 2, 3], [0, 1, 4, 9])
        >>> table = network(model, [2])
        >>> table.columns, list(table.footer)
        (['unit', 'value', 'weight', 'product'], ['intercept', 'sum', 'prediction'])
    """
    step, row = at_last_step(model, as_one_row(row), NeuralNetworkRegressor)
    hidden, total = step.layer_values(row)
    intercept, weights = step.outer_weights_[0], step.outer_weights_[1:]
    results = {"intercept": intercept, "sum": total[0], "prediction": step.predict(row)[0]}
    return WorkedTable(
        {
            "unit": np.arange(1, len(weights) + 1),
            "value": hidden[0],
            "weight": weights,
            "product": hidden[0] * weights,
        },
        footer={label: {"product": value} for label, value in results.items()},
        digits=3,
        note=f"The sum is a z-score. The prediction is that in the units of {step.target_}.",
    )
