from .anomaly import AnomalyDetector
from .bandit import BanditPlay, play_bandit
from .baselines import DummyClassifier, DummyRegressor
from .decision_tree import DecisionTreeClassifier, DecisionTreeRegressor
from .descent import gradient_descent
from .grid import grid_search
from .impurity import entropy, gini
from .k_means import KMeans
from .line_per_class import LinePerClassClassifier
from .linear_regression import LinearRegression
from .logistic_loss import sigmoid
from .logistic_regression import LogisticRegression
from .losses import LogLoss, SquaredLoss
from .neighbors import KNeighborsClassifier, KNeighborsRegressor
from .neural_network import NeuralNetworkRegressor
from .random_forest import RandomForestClassifier, RandomForestRegressor
from .search_path import SearchPath
from .starting_points import first_models
from .swarm import SwarmPath, particle_swarm

__all__ = [
    "AnomalyDetector",
    "BanditPlay",
    "DecisionTreeClassifier",
    "DecisionTreeRegressor",
    "DummyClassifier",
    "DummyRegressor",
    "KMeans",
    "KNeighborsClassifier",
    "KNeighborsRegressor",
    "LinePerClassClassifier",
    "LinearRegression",
    "LogLoss",
    "LogisticRegression",
    "NeuralNetworkRegressor",
    "RandomForestClassifier",
    "RandomForestRegressor",
    "SearchPath",
    "SquaredLoss",
    "SwarmPath",
    "entropy",
    "first_models",
    "gini",
    "gradient_descent",
    "grid_search",
    "particle_swarm",
    "play_bandit",
    "sigmoid",
]
