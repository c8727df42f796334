"""The forward and the backward pass of one row, with a line for each unit."""

from typing import Any

import numpy as np

from workings.methods.networks.explain.trace import Trace, flat
from workings.methods.networks.formulas import ACTIVATIONS
from workings.methods.networks.network import Network
from workings.tables.arrays import Data, Floats
from workings.tables.column_terms import Each, Reference, added, weighted
from workings.tables.formatting import sentences
from workings.tables.sheet import Sheet
from workings.tables.terms import Term, apply, as_term, words
from workings.tables.worked_table import WorkedTable

SCORE, VALUE, PASSED, SLOPE, BLAME = map(Reference, range(1, 6))  # the columns after "unit"
CURVES: dict[str, tuple[str, Term, Term]] = {  # in words, as arithmetic, and the slope
    "relu": ("max(0, score)", apply("max", 0, SCORE), words("1 above 0, else 0, at {}", SCORE)),
    "logistic": ("sigmoid(score)", 1 / (1 + apply("exp", -SCORE)), VALUE * (1 - VALUE)),
    "tanh": ("tanh(score)", apply("tanh", SCORE), 1 - VALUE**2),
    "identity": ("its score", SCORE, words("With no curve, the slope is {}", 1)),
}


def forward_pass(model: Any, row: Data, target: Data = None) -> WorkedTable:
    """Each unit's score and value for one row, from the first layer to the last.

    Args:
        model: A `Network`, a fitted `MLPClassifier`, or a pipeline that ends in one.
        row: The inputs.
        target: What each output should be, or for a classifier, the true class. It adds the loss.

    Examples:
        >>> xor = Network([[[0, 1, 1], [-1, 1, 1]], [[0, 1, -2]]], "relu", output="identity")
        >>> print(forward_pass(xor, [1, 1]))
        unit  score  value
        ----  -----  -----
        h1        2      2
        h2        1      1
        out       0      0
        A hidden unit's value is max(0, score). An output's value is its score.
    """
    trace = Trace(model, row, target)
    sheet, note = _forward(trace, with_loss=target is not None)
    return sheet.table(note=note)


def backward_pass(model: Any, row: Data, target: Data) -> WorkedTable:
    """Each unit's blame for one row's loss. Work it from the last line up.

    The arguments are those of `forward_pass`. Other books call the blame delta.

    Examples:
        >>> chain = Network([[[0, 2]], [[1, 3]]], "relu", output="identity")
        >>> table = backward_pass(chain, [1], target=5)
        >>> table.arithmetic(1, "passed back"), table.arithmetic(0, "passed back")
        ('7 - 5 = 2', '3 × 2 = 6')
    """
    trace = Trace(model, row, np.ravel(target))
    sheet, note = _forward(trace, with_loss=True)
    network, cells = trace.network, _positions(trace)
    passed, to_passed = [], []
    for after, blames, rows in zip(network.layers[1:], trace.blames[1:], cells[1:], strict=True):
        passed.append(after[:, 1:].T @ blames)
        to_passed += [_products(weights, blames[:, 0], rows) for weights in after[:, 1:].T]
    passed.append(trace.values[-1] - trace.targets)
    to_passed += [VALUE - wanted for wanted in trace.targets[:, 0]]
    curves = [*trace.curves[:-1], "identity" if network.loss == "log" else network.output]
    slopes = [ACTIVATIONS[c].slope(values) for c, values in zip(curves, trace.values, strict=True)]
    to_slopes = [CURVES[curve][2] for curve, rows in zip(curves, cells, strict=True) for _ in rows]
    how = "An output is passed its value minus its target."
    if network.loss == "log":
        to_slopes[cells[-1].start :] = [words("The log loss leaves {}", 1)] * len(cells[-1])
        how += " The log loss cancels the slope of its curve."
    if len(cells) > 1:
        how += " A hidden unit is passed the blames of the next layer, each times its weight."
    if "relu" in curves and any(not scores.all() for scores in trace.scores):
        how += " At a score of exactly 0, the slope of relu counts as 0."
    sheet.computed("passed back", flat(passed), Each(to_passed))
    sheet.computed("slope", flat(slopes), Each(to_slopes))
    sheet.computed("blame", flat(trace.blames), PASSED * SLOPE)
    return sheet.table(note=sentences(note, how))


def _forward(trace: Trace, with_loss: bool) -> tuple[Sheet, str]:
    network, cells = trace.network, _positions(trace)
    sources: list[list[Term]] = [list(map(as_term, trace.inputs[0][:, 0]))]
    sources += [[VALUE[at] for at in rows] for rows in cells[:-1]]
    to_scores = [
        weighted(0, unit[0], unit[1:], terms, inputs.T)
        for layer, terms, inputs in zip(network.layers, sources, trace.inputs, strict=True)
        for unit in layer
    ]
    to_values = [CURVES[c][1] for c, rows in zip(trace.curves, cells, strict=True) for _ in rows]
    output = CURVES[network.output][0]
    if _uses_softmax(network):
        highest = cells[-1][trace.scores[-1].argmax()]
        total = apply("+", *(apply("exp", SCORE[at] - SCORE[highest]) for at in cells[-1]))
        share = apply("exp", SCORE - SCORE[highest]) / total
        to_values[cells[-1].start :] = [share] * len(cells[-1])
        output = "its share of exp(score), by softmax"
    sheet = Sheet()
    sheet.given("unit", flat(trace.units))
    sheet.computed("score", flat(trace.scores), Each(to_scores))
    sheet.computed("value", flat(trace.values), Each(to_values))
    notes = [f"A hidden unit's value is {CURVES[network.activation][0]}."] if len(cells) > 1 else []
    notes.append(f"An output's value is {output}.")
    if with_loss:
        formula, name = _loss(trace, cells[-1])
        sheet.footer("loss", VALUE, trace.loss, formula)
        notes.append(f"The loss is {name}.")
    return sheet, sentences(*notes, trace.note)


def _loss(trace: Trace, outputs: range) -> tuple[Term, str]:
    targets = trace.targets[:, 0]
    if trace.network.loss == "squared":
        squares = ((VALUE[at] - wanted) ** 2 for at, wanted in zip(outputs, targets, strict=True))
        return apply("+", *squares) / 2, "half the sum of the squared errors"
    value = VALUE[outputs[targets.argmax()]]
    of_truth = value if targets.any() else 1 - value
    return -apply("ln", of_truth), "minus the log of the true class's probability"


def _products(weights: Floats, blames: Floats, rows: range) -> Term:
    return added(lambda at: weights[at] * BLAME[rows[at]], weights * blames)


def _uses_softmax(network: Network) -> bool:
    return network.loss == "log" and len(network.layers[-1]) > 1


def _positions(trace: Trace) -> list[range]:
    """For each layer, the lines of the table that hold its units."""
    ends = np.cumsum([len(units) for units in trace.units]).tolist()
    return [range(end - len(units), end) for end, units in zip(ends, trace.units, strict=True)]
