"""A figure of a neural network."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from workings.core.pipeline import last_step
from workings.drawing.style import COLORS, ink, new_axes, paper, plain
from workings.methods.networks.model import NeuralNetworkRegressor


def network(model: Any, ax: Axes | None = None) -> Axes:
    """A fitted network's wiring. A larger weight is a thicker line, and a negative one is dashed.

    Examples:
        >>> model = NeuralNetworkRegressor(n_units=2).fit({"carat": [0, 1, 2]}, [0, 1, 4])
        >>> [text.get_text() for text in network(model).texts]
        ['carat', 'unit 1', 'unit 2', 'y']
    """
    step = last_step(model, NeuralNetworkRegressor)
    units = [f"unit {at + 1}" for at in range(len(step.inner_weights_))]
    layers = [step.columns_, units, [step.target_]]
    heights = [np.linspace(1, 0, 2 * len(layer) + 1)[1::2] for layer in layers]
    wires = [step.inner_weights_[:, 1:], step.outer_weights_[None, 1:]]
    largest = max(np.abs(weights).max() for weights in wires)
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
    ax.set(xlim=(-0.3, 2.3), ylim=(0, 1))
    ax.set_axis_off()
    return ax
