from .logistic import class_lines, logistic_loss, logistic_scores, odds, weights
from .searches import descent_step, gradient, network, particles, search, swarm_step

__all__ = [
    "class_lines",
    "descent_step",
    "gradient",
    "logistic_loss",
    "logistic_scores",
    "network",
    "odds",
    "particles",
    "search",
    "swarm_step",
    "weights",
]
