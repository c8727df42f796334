"""A worked table of a neural network's prediction."""

import math
from typing import Any

import numpy as np

from workings.core.one_row import as_one_row
from workings.core.pipeline import at_last_step
from workings.methods.networks.model import NeuralNetworkRegressor
from workings.tables.arrays import Data
from workings.tables.column_terms import Each, SumOfProducts, Total
from workings.tables.sheet import Sheet
from workings.tables.terms import apply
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
    inner, inputs = step.inner_weights_, step.feature_scaler_.transform(step.match_features(row))[0]
    sheet, scaler = Sheet(), step.target_scaler_
    sheet.given("unit", np.arange(1, len(weights) + 1))
    score = Each(inner[:, 0]) + SumOfProducts(inner[:, 1:].T, inputs)
    value = sheet.computed("value", hidden[0], apply("tanh", score))
    weight = sheet.given("weight", weights)
    product = sheet.computed("product", hidden[0] * weights, value * weight)
    start = sheet.footer("intercept", product, intercept, None)
    z = sheet.footer("sum", product, total[0], Total(product) + start)
    prediction = step.predict(row)[0]
    unscaled = z * scaler.scale_[0] + scaler.mean_[0]
    sheet.footer("prediction", product, prediction, unscaled)
    note = f"The sum is a z-score. The prediction is that in the units of {step.target_}."
    digits: dict[Any, int] = dict.fromkeys(["value", "weight", "product"], 3)
    # A z-score's third decimal is worth a thousandth of the label's standard deviation.
    digits["prediction", "product"] = max(0, 3 - math.ceil(math.log10(scaler.scale_[0])))
    return sheet.table(digits=digits, note=note)
