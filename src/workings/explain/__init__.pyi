from .anomalies import anomaly_scores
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
from .held_out import folds, held_out_predictions
from .logistic import class_lines, logistic_loss, logistic_scores, odds, weights
from .neighborhoods import distances, neighbors, vote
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
from .tree_questions import impurity, question, questions
from .trees import forest_votes, tree, tree_path

__all__ = [
    "anomaly_scores",
    "baselines",
    "calibration",
    "class_lines",
    "cluster_classes",
    "confusion",
    "descent_step",
    "distances",
    "folds",
    "forest_votes",
    "gradient",
    "held_out_predictions",
    "impurity",
    "kmeans_assign",
    "kmeans_chances",
    "kmeans_move",
    "kmeans_rounds",
    "logistic_loss",
    "logistic_scores",
    "measures",
    "measures_by_class",
    "measures_by_group",
    "neighbors",
    "network",
    "odds",
    "outcomes",
    "particles",
    "precision_recall",
    "probability_errors",
    "question",
    "questions",
    "ranked_pairs",
    "resamples",
    "roc",
    "roles",
    "screening",
    "search",
    "swarm_step",
    "thresholds",
    "tree",
    "tree_path",
    "vote",
    "weights",
]
