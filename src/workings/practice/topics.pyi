from workings.evaluate.practice.checks import (
    check_accuracy,
    check_count_outcomes,
    check_f1,
    check_precision,
    check_recall,
)
from workings.evaluate.practice.classification import baselines, confusion, outcomes, screening
from workings.evaluate.practice.regression_errors import error_sizes, r_squared
from workings.evaluate.practice.scored_rows import brier, calibration, ranked_pairs, roc, thresholds
from workings.methods.anomalies.practice import anomaly_scores
from workings.methods.descent.practice import descent_step, gradient
from workings.methods.k_means.practice import kmeans_assign, kmeans_chances, kmeans_move
from workings.methods.least_squares.practice import (
    check_deviations,
    check_fit_line,
    check_mean,
    check_slope,
    check_squared_error,
    least_squares,
    linear_prediction,
)
from workings.methods.logistic.practice import log_loss, odds
from workings.methods.neighbors.practice import neighbors, vote
from workings.methods.rewards.practice import bandit
from workings.methods.trees.practice.checks import (
    check_best_question,
    check_entropy,
    check_gain,
    check_gini,
    check_grow,
    check_most_common_label,
    check_predict,
    check_split,
)
from workings.methods.trees.practice.problems import entropy, gini, gini_gain
from workings.prepare.practice import correlation, min_max, standard_deviation, z_scores

__all__ = [
    "anomaly_scores",
    "bandit",
    "baselines",
    "brier",
    "calibration",
    "check_accuracy",
    "check_best_question",
    "check_count_outcomes",
    "check_deviations",
    "check_entropy",
    "check_f1",
    "check_fit_line",
    "check_gain",
    "check_gini",
    "check_grow",
    "check_mean",
    "check_most_common_label",
    "check_precision",
    "check_predict",
    "check_recall",
    "check_slope",
    "check_split",
    "check_squared_error",
    "confusion",
    "correlation",
    "descent_step",
    "entropy",
    "error_sizes",
    "gini",
    "gini_gain",
    "gradient",
    "kmeans_assign",
    "kmeans_chances",
    "kmeans_move",
    "least_squares",
    "linear_prediction",
    "log_loss",
    "min_max",
    "neighbors",
    "odds",
    "outcomes",
    "r_squared",
    "ranked_pairs",
    "roc",
    "screening",
    "standard_deviation",
    "thresholds",
    "vote",
    "z_scores",
]
