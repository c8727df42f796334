"""Train a network a batch of rows at a time."""

from itertools import pairwise

import numpy as np

from workings.methods.networks.network import Network
from workings.tables.arrays import Floats

MEMORY, LONG_MEMORY, TINY = 0.9, 0.999, 1e-8  # Kingma and Ba's values for Adam


def random_layers(sizes: list[int], random: "np.random.Generator") -> list[Floats]:
    """Units that start alike stay alike, so the start is random. Wider layers start smaller."""
    return [
        random.uniform(-1, 1, (n_units, 1 + n_inputs)) * np.sqrt(6 / (n_inputs + n_units))
        for n_inputs, n_units in pairwise(sizes)
    ]


class Descent:
    """Step one layer's weights against their gradient."""

    def __init__(self, learning_rate: float) -> None:
        self.learning_rate = learning_rate

    def step(self, gradient: Floats) -> Floats:
        """What to take off the weights."""
        return self.learning_rate * gradient


class Adam(Descent):
    """Step each weight by its recent mean gradient, as a share of that gradient's usual size."""

    n_steps = 0
    mean: Floats | float = 0.0
    square: Floats | float = 0.0

    def step(self, gradient: Floats) -> Floats:
        self.n_steps += 1
        self.mean = MEMORY * self.mean + (1 - MEMORY) * gradient
        self.square = LONG_MEMORY * self.square + (1 - LONG_MEMORY) * gradient**2
        warm_up = np.sqrt(1 - LONG_MEMORY**self.n_steps) / (1 - MEMORY**self.n_steps)
        return self.learning_rate * warm_up * self.mean / (np.sqrt(self.square) + TINY)


SOLVERS = {"adam": Adam, "sgd": Descent}


def train_on_batch(
    network: Network, solvers: list[Descent], inputs: Floats, targets: Floats, alpha: float
) -> float:
    """One step down the batch's mean loss and the penalty. Returns the summed loss before it."""
    loss, gradients = network.backpropagate(inputs, targets)
    for layer, gradient, solver in zip(network.layers, gradients, solvers, strict=True):
        gradient[:, 1:] += alpha * layer[:, 1:]
        layer -= solver.step(gradient / inputs.shape[1])
    return loss
