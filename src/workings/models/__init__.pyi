from .descent import gradient_descent
from .grid import grid_search
from .line_per_class import LinePerClassClassifier
from .logistic_loss import sigmoid
from .logistic_regression import LogisticRegression
from .losses import LogLoss, SquaredLoss
from .neural_network import NeuralNetworkRegressor
from .search_path import SearchPath
from .swarm import SwarmPath, particle_swarm

__all__ = [
    "LinePerClassClassifier",
    "LogLoss",
    "LogisticRegression",
    "NeuralNetworkRegressor",
    "SearchPath",
    "SquaredLoss",
    "SwarmPath",
    "gradient_descent",
    "grid_search",
    "particle_swarm",
    "sigmoid",
]
