"""One row's way through a network, with the names that the tables give to units and weights."""

from typing import Any

import numpy as np

from workings.core.checks import as_features, as_numbers
from workings.core.one_row import as_one_row, filled_note
from workings.core.pipeline import at_last_step
from workings.methods.networks.classifier import MLPClassifier
from workings.methods.networks.formulas import backward, forward, gradients, scores_of
from workings.methods.networks.network import Network
from workings.tables.arrays import Data, Floats
from workings.tables.formatting import counted, listing


class Trace:
    """Both passes for one row. Each list has an entry for each layer, from first to last."""

    def __init__(self, model: Any, row: Data, target: Data = None) -> None:
        row, self.note = as_one_row(row), ""
        if isinstance(model, Network):
            network, (features, columns) = model, as_features(row, "Network")
        else:
            step, prepared = at_last_step(model, row, MLPClassifier)
            network, features, columns = step.network_, step.match_features(prepared), step.columns_
            target = None if target is None else _as_targets(target, step.classes_.tolist())
            self.note = filled_note(row, model)
        self.network, layers = network, network.layers
        self.targets = _checked(target, network)
        values = forward(layers, network.inputs_from(features), network.activation)
        outputs, self.loss, blame = network.judge(values[-1], self.targets)
        self.inputs, self.values = values[:-1], [*values[1:-1], outputs]
        self.scores = list(map(scores_of, layers, self.inputs))
        self.blames = backward(layers, values, blame, network.activation)
        self.gradients = gradients(values, self.blames)
        self.curves = [*[network.activation] * (len(layers) - 1), network.output]
        self.units = network.unit_names()
        self.sources = [columns, *self.units[:-1]]

    def weight_names(self) -> list[str]:
        """In the order of `flat(layers)`."""
        return [
            name
            for units, sources in zip(self.units, self.sources, strict=True)
            for unit in units
            for name in [f"{unit} intercept", *(f"{source} to {unit}" for source in sources)]
        ]


def flat(layers: list[Any]) -> Any:
    """What each layer holds, in one column."""
    return np.concatenate([np.ravel(layer) for layer in layers])


def _as_targets(label: Any, classes: list[Any]) -> list[float]:
    if np.size(label) != 1 or (label := np.ravel(label).tolist()[0]) not in classes:
        raise ValueError(
            f"target must be one of the classes {listing(classes)}, but got {label!r}."
        )
    return [float(label == name) for name in (classes[1:] if len(classes) == 2 else classes)]


def _checked(target: Data, network: Network) -> Floats:
    n_outputs = len(network.layers[-1])
    if target is None:
        return np.zeros((n_outputs, 1))
    targets = as_numbers(np.ravel(target), "target", "Network")
    if len(targets) != n_outputs:
        raise ValueError(
            f"The network has {counted(n_outputs, 'output')}, but target has "
            f"{counted(len(targets), 'number')}. Pass one for each."
        )
    is_a_class = np.isin(targets, [0, 1]).all() and (n_outputs == 1 or targets.sum() == 1)
    if network.loss == "log" and not is_a_class:
        raise ValueError(
            f"The log loss needs a target of 1 for the true class and 0 for any other, but got "
            f"{listing(targets)}. For other targets, use loss='squared'."
        )
    return targets[:, None]
