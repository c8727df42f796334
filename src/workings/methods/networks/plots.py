"""Figures of a neural network: its wiring, and its training."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from workings.core.checks import default_names
from workings.core.pipeline import final_step, last_step
from workings.drawing.style import (
    COLORS,
    count_along,
    ink,
    label_axes,
    legend_above,
    new_axes,
    paper,
    plain,
)
from workings.methods.networks.classifier import MLPClassifier
from workings.methods.networks.model import NeuralNetworkRegressor
from workings.methods.networks.network import Network
from workings.tables.arrays import Floats


def network(model: Any, ax: Axes | None = None) -> Axes:
    """A network's wiring. A larger weight is a thicker line, and a negative one is dashed.

    The model is a `Network`, an `MLPClassifier` or a `NeuralNetworkRegressor`.

    Examples:
        >>> model = NeuralNetworkRegressor(n_units=2).fit({"carat": [0, 1, 2]}, [0, 1, 4])
        >>> [text.get_text() for text in network(model).texts]
        ['carat', 'unit 1', 'unit 2', 'y']
    """
    layers, wires = _names_and_weights(model)
    heights = [np.linspace(1, 0, 2 * len(layer) + 1)[1::2] for layer in layers]
    largest = max(np.abs(weights).max() for weights in wires) or 1
    ax = new_axes(ax)
    for x, weights in enumerate(wires):
        ax.add_collection(
            LineCollection(
                [[(x, start), (x + 1, end)] for end in heights[x + 1] for start in heights[x]],
                linewidths=0.5 + 3.5 * np.abs(weights).ravel() / largest,
                linestyles=["--" if weight < 0 else "-" for weight in weights.ravel()],
                color=COLORS["model"],
            )
        )
    box = {"boxstyle": "round,pad=0.45", "facecolor": paper(), "edgecolor": ink()}
    for x, layer in enumerate(layers):
        for name, height in zip(layer, heights[x], strict=True):
            ax.text(x, height, plain(name), ha="center", va="center", bbox=box)
    ax.set(xlim=(-0.3, len(wires) + 0.3), ylim=(0, 1))
    ax.set_axis_off()
    return ax


def epochs(model: Any, ax: Axes | None = None) -> Axes:
    """A fitted `MLPClassifier`'s loss in each epoch, and with early stopping, the one it kept.

    Examples:
        >>> model = MLPClassifier(max_iter=3).fit([1, 2], ["no", "yes"])
        >>> epochs(model).lines[0].get_xdata().tolist()
        [1, 2, 3]
    """
    step = last_step(model, MLPClassifier)
    ax, counts = new_axes(ax), np.arange(1, step.n_iter_ + 1)
    ax.plot(counts, step.loss_curve_, color=COLORS["train"], label="training rows")
    if held_out := step.validation_loss_curve_:
        ax.plot(counts, held_out, "--", color=COLORS["validation"], label="held-out rows")
        ax.plot(step.best_iter_, min(held_out), "o", color=COLORS["best"], label="kept")
    ax.set_ylim(bottom=0)
    count_along(ax)
    label_axes(ax, "epoch", "log loss")
    legend_above(ax)
    return ax


def _names_and_weights(model: Any) -> tuple[list[list[str]], list[Floats]]:
    """The names in each layer from the inputs on, and the weights between the layers."""
    if isinstance(model, Network):
        layers, (*hidden, outputs) = model.layers, model.unit_names()
        inputs = default_names(layers[0].shape[1] - 1)
    elif isinstance(final_step(model), MLPClassifier):
        step = last_step(model)
        layers, inputs, hidden = (
            step.network_.layers,
            step.columns_,
            step.network_.unit_names()[:-1],
        )
        outputs = [f"p({name})" for name in step.classes_[-len(layers[-1]) :]]
    else:
        step = last_step(model, NeuralNetworkRegressor)
        layers = [step.inner_weights_, step.outer_weights_[None]]
        inputs, outputs = step.columns_, [step.target_]
        hidden = [[f"unit {at + 1}" for at in range(len(step.inner_weights_))]]
    return [inputs, *hidden, outputs], [layer[:, 1:] for layer in layers]
