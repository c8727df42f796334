from .anomalies import anomaly_scores
from .clusters import cluster_classes, kmeans_assign, kmeans_chances, kmeans_move, kmeans_rounds
from .column_roles import roles
from .held_out import folds, held_out_predictions
from .logistic import class_lines, logistic_loss, logistic_scores, odds, weights
from .neighborhoods import distances, neighbors, vote
from .searches import descent_step, gradient, network, particles, search, swarm_step
from .tree_questions import impurity, question, questions
from .trees import forest_votes, tree, tree_path

__all__ = [
    "anomaly_scores",
    "class_lines",
    "cluster_classes",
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
    "neighbors",
    "network",
    "odds",
    "particles",
    "question",
    "questions",
    "roles",
    "search",
    "swarm_step",
    "tree",
    "tree_path",
    "vote",
    "weights",
]
