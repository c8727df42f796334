"""A particle swarm: many guesses that move, each drawn to the best places found so far."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from workings.core.progress import progress
from workings.core.randomness import random_stream
from workings.core.settings import check_number, check_whole
from workings.methods.descent.losses import as_box, loss_at_each, weight_names
from workings.methods.descent.search_path import SearchPath
from workings.tables.arrays import Data, Floats

MOST_RECORDED = 20_000_000  # steps × particles × weights; the record holds seven numbers for each


@dataclass
class Move:
    """One step of every particle. Each array has a row a particle and a column a weight.

    `factors` holds the random factors of the own pull, and then those of the swarm's.
    """

    start: Floats
    factors: Floats
    coasting: Floats
    own_pull: Floats
    swarm_pull: Floats

    @property
    def velocity(self) -> Floats:
        """The whole move: the sum of its three parts."""
        return self.coasting + self.own_pull + self.swarm_pull


@dataclass(repr=False)
class SwarmPath(SearchPath):
    """A swarm's record. `path` and `losses` follow the best place that any particle has found.

    Attributes:
        positions: Every particle's weights, at the start and after each step.
        position_losses: The loss at each of those positions.
        moves: The parts of each step.

    Examples:
        >>> run = particle_swarm(lambda w: abs(w[0]), [-1], [1], n_particles=4, n_steps=3)
        >>> run.positions.shape
        (4, 4, 1)
    """

    positions: Floats
    position_losses: Floats
    moves: list[Move]


def next_move(
    positions: Floats,
    velocity: Floats,
    own_best: Floats,
    swarm_best: Floats,
    momentum: float,
    pulls: Floats,
) -> Move:
    """Keep some speed, and turn toward your own best and the swarm's."""
    return Move(
        start=positions,
        factors=pulls,
        coasting=momentum * velocity,
        own_pull=pulls[0] * (own_best - positions),
        swarm_pull=pulls[1] * (swarm_best - positions),
    )


def particle_swarm(
    loss: Callable[[Floats], float],
    low: Data,
    high: Data,
    n_particles: int = 20,
    n_steps: int = 100,
    momentum: float = 0.7,
    pull: float = 1.5,
    random_state: int | None = 0,
) -> SwarmPath:
    """Search for the weights with the least loss, using no gradient.

    Args:
        loss: Any function from an array of weights to a number.
        low: The least starting value of each weight. Particles may later leave this box.
        high: The greatest starting value of each weight.
        n_particles: How many guesses move at once.
        n_steps: How many times they move.
        momentum: The share of its last move that a particle repeats.
        pull: Each pull covers a random share of the way to its target, from 0 up to this.
        random_state: The seed for the starting places and the pulls.

    Examples:
        >>> run = particle_swarm(lambda w: (w[0] - 3) ** 2 + abs(w[1] - 1), [-5, -5], [5, 5])
        >>> run.weights.round(1)
        array([3., 1.])
    """
    low, high = as_box(low, high)
    check_whole("n_particles", n_particles, least=2)
    check_whole("n_steps", n_steps, least=0)
    check_number("momentum", momentum, low=0, high=1)
    check_number("pull", pull, low=0, ends=False)
    if n_steps * n_particles * len(low) > MOST_RECORDED:
        raise ValueError(
            f"{n_steps:,} steps of {n_particles:,} particles with {len(low):,} weights each are "
            "too many to keep in memory. Use fewer steps or particles."
        )
    random = random_stream(random_state, "particle swarm")

    here: Floats = random.uniform(low, high, size=(n_particles, len(low)))
    velocity = np.zeros_like(here)
    positions, losses, moves = [here], [loss_at_each(loss, here)], []
    own_best, own_loss = here.copy(), losses[0].copy()
    path = [here[own_loss.argmin()]]
    for _ in progress(range(n_steps), "Swarming"):
        pulls = random.uniform(0, pull, size=(2, *here.shape))
        moves.append(next_move(here, velocity, own_best, path[-1], momentum, pulls))
        velocity = moves[-1].velocity
        here = here + velocity
        positions.append(here)
        losses.append(loss_at_each(loss, here))
        improved = losses[-1] < own_loss
        own_best[improved], own_loss[improved] = here[improved], losses[-1][improved]
        path.append(own_best[own_loss.argmin()].copy())

    best_losses = np.minimum.accumulate(np.min(losses, axis=1))
    names = weight_names(loss, len(low))
    return SwarmPath(
        names, np.array(path), best_losses, np.array(positions), np.array(losses), moves
    )
