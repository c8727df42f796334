from .anomalies import anomaly_scores
from .bandit_rounds import bandit
from .classification import (
    baselines,
    confusion,
    measures,
    measures_by_class,
    measures_by_group,
    outcomes,
    screening,
)
from .clusters import cluster_classes, kmeans_assign, kmeans_chances, kmeans_move, kmeans_rounds
from .column_roles import roles
from .dropped_rows import dropped
from .held_out import folds, held_out_predictions
from .lines import least_squares, linear_prediction
from .logistic import class_lines, logistic_loss, logistic_scores, odds, weights
from .neighborhoods import distances, neighbors, vote
from .preparing import changes, encoding, fills, neighbor_fill
from .regression_errors import error_sizes, r_squared, residuals
from .resampled_rows import resamples
from .scored_rows import (
    calibration,
    precision_recall,
    probability_errors,
    ranked_pairs,
    roc,
    thresholds,
)
from .searches import descent_step, gradient, network, particles, search, swarm_step
from .spread import correlation, min_max, standard_deviation, z_scores
from .tree_questions import impurity, question, questions
from .trees import forest_votes, tree, tree_path

__all__ = [
    "anomaly_scores",
    "bandit",
    "baselines",
    "calibration",
    "changes",
    "class_lines",
    "cluster_classes",
    "confusion",
    "correlation",
    "descent_step",
    "distances",
    "dropped",
    "encoding",
    "error_sizes",
    "fills",
    "folds",
    "forest_votes",
    "gradient",
    "held_out_predictions",
    "impurity",
    "kmeans_assign",
    "kmeans_chances",
    "kmeans_move",
    "kmeans_rounds",
    "least_squares",
    "linear_prediction",
    "logistic_loss",
    "logistic_scores",
    "measures",
    "measures_by_class",
    "measures_by_group",
    "min_max",
    "neighbor_fill",
    "neighbors",
    "network",
    "odds",
    "outcomes",
    "particles",
    "precision_recall",
    "probability_errors",
    "question",
    "questions",
    "r_squared",
    "ranked_pairs",
    "resamples",
    "residuals",
    "roc",
    "roles",
    "screening",
    "search",
    "standard_deviation",
    "swarm_step",
    "thresholds",
    "tree",
    "tree_path",
    "vote",
    "weights",
    "z_scores",
]
