from .anomalies import anomaly_scores
from .clusters import cluster_classes, kmeans_assign, kmeans_chances, kmeans_move, kmeans_rounds
from .logistic import class_lines, logistic_loss, logistic_scores, odds, weights
from .searches import descent_step, gradient, network, particles, search, swarm_step
from .tree_questions import impurity, question, questions
from .trees import forest_votes, tree, tree_path

__all__ = [
    "anomaly_scores",
    "class_lines",
    "cluster_classes",
    "descent_step",
    "forest_votes",
    "gradient",
    "impurity",
    "kmeans_assign",
    "kmeans_chances",
    "kmeans_move",
    "kmeans_rounds",
    "logistic_loss",
    "logistic_scores",
    "network",
    "odds",
    "particles",
    "question",
    "questions",
    "search",
    "swarm_step",
    "tree",
    "tree_path",
    "weights",
]
