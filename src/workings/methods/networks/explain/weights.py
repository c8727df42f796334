"""What one row does to each weight: its gradient, its step, and the check by nudging."""

import copy
from typing import Any

import numpy as np

from workings.core.settings import check_number
from workings.methods.networks.explain.trace import Trace, flat
from workings.methods.networks.training import Descent
from workings.tables.arrays import Data
from workings.tables.formatting import sentences
from workings.tables.sheet import Sheet
from workings.tables.worked_table import WorkedTable

MOST_NUDGED = 24


def weight_updates(model: Any, row: Data, target: Data, learning_rate: float = 0.5) -> WorkedTable:
    """One step of gradient descent on one row. A weight's gradient is its blame times its input.

    The first three arguments are those of `forward_pass`.

    Examples:
        >>> from workings import Network
        >>> chain = Network([[[0, 2]], [[1, 3]]], "relu", output="identity")
        >>> table = weight_updates(chain, [1], target=5, learning_rate=0.1)
        >>> table["weight"][3], table.arithmetic(3, "gradient"), table.arithmetic(3, "new")
        ('h1 to out', '2 × 2 = 4', '3 - 0.1 × 4 = 2.6')
    """
    check_number("learning_rate", learning_rate, low=0, ends=False)
    trace = Trace(model, row, np.ravel(target))
    weights, slopes = flat(trace.network.layers), flat(trace.gradients)
    pairs = zip(trace.blames, trace.inputs, strict=True)
    spread = [np.broadcast_arrays(blames, np.append(1, inputs)) for blames, inputs in pairs]
    sheet = Sheet()
    sheet.given("weight", trace.weight_names())
    old = sheet.given("old", weights)
    blame = sheet.given("blame", flat([blames for blames, _ in spread]))
    source = sheet.given("input", flat([inputs for _, inputs in spread]))
    gradient = sheet.computed("gradient", slopes, blame * source)
    stepped = weights - Descent(learning_rate).step(slopes)
    sheet.computed("new", stepped, old - learning_rate * gradient)
    note = (
        f"new = old - {learning_rate:g} × gradient. The blame is that of the unit that the weight "
        "leads to, from the backward pass. An intercept's input is 1, and it moves like any weight."
    )
    return sheet.table(note=sentences(note, trace.note), sizes=slopes)


def nudged_weights(model: Any, row: Data, target: Data, nudge: float = 0.001) -> WorkedTable:
    """Check backpropagation: move each weight a little both ways, and see how the loss changes.

    The first three arguments are those of `forward_pass`. Of many weights, the 24 with the largest
    gradients are checked.

    Examples:
        >>> from workings import Network
        >>> chain = Network([[[0, 2]], [[1, 3]]], "relu", output="identity")
        >>> table = nudged_weights(chain, [1], target=5)
        >>> table["by nudging"].round(6).tolist(), table["gradient"].tolist()
        ([6.0, 6.0, 2.0, 4.0], [6.0, 6.0, 2.0, 4.0])
    """
    check_number("nudge", nudge, low=0, ends=False)
    trace = Trace(model, row, np.ravel(target))
    slopes, names = flat(trace.gradients), trace.weight_names()
    chosen = np.sort(np.argsort(-np.abs(slopes), kind="stable")[:MOST_NUDGED])
    downs, ups = (np.array([_loss_if(trace, at, by) for at in chosen]) for by in (-nudge, nudge))
    sheet = Sheet()
    sheet.given("weight", [names[at] for at in chosen])
    down, up = sheet.given("loss below", downs), sheet.given("loss above", ups)
    sheet.computed("by nudging", (ups - downs) / (2 * nudge), (up - down) / (2 * nudge))
    sheet.given("gradient", slopes[chosen])
    notes = [f"Each weight is moved {nudge:g} down and up. The gradient is from backpropagation."]
    if len(chosen) < len(slopes):
        notes.append(f"Of {len(slopes):,} weights, these have the largest gradients.")
    if "relu" in trace.curves:
        notes.append("The two differ if a nudge carries a score across the corner of relu, at 0.")
    digits = {"loss below": 8, "loss above": 8, "by nudging": 4, "gradient": 4}
    return sheet.table(note=sentences(*notes, trace.note), digits=digits)


def _loss_if(trace: Trace, position: int, change: float) -> float:
    """The loss with one weight changed, given its position among all the weights."""
    network = copy.deepcopy(trace.network)
    for layer in network.layers:
        if 0 <= position < layer.size:
            layer.flat[position] += change
        position -= layer.size
    return network.loss_on(trace.inputs[0], trace.targets)
