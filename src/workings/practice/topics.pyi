from workings.evaluate.practice.bias_variance import (
    bias_variance,
    check_bias,
    check_expected_error,
    check_model_variance,
)
from workings.evaluate.practice.checks import (
    check_accuracy,
    check_count_outcomes,
    check_f1,
    check_precision,
    check_recall,
)
from workings.evaluate.practice.classification import baselines, confusion, outcomes, screening
from workings.evaluate.practice.regression_errors import (
    check_mae,
    check_r_squared,
    check_rmse,
    error_sizes,
    r_squared,
)
from workings.evaluate.practice.scored_rows import brier, calibration, ranked_pairs, roc, thresholds
from workings.methods.anomalies.practice import anomaly_scores
from workings.methods.bayes.practice import (
    bayes_rule,
    check_log_scores,
    check_word_shares,
    naive_bayes,
)
from workings.methods.boosting.practice import boosting_round, check_boost
from workings.methods.descent.practice import descent_step, gradient
from workings.methods.hierarchies.practice import check_single_linkage, linkage
from workings.methods.k_means.practice import kmeans_assign, kmeans_chances, kmeans_move
from workings.methods.least_squares.practice import (
    check_deviations,
    check_fit_line,
    check_fit_weights,
    check_mean,
    check_normal_equations,
    check_slope,
    check_squared_error,
    check_sum_of_products,
    least_squares,
    linear_prediction,
    normal_equations,
)
from workings.methods.logistic.practice import log_loss, odds
from workings.methods.mixtures.practice import check_refit_cloud, mixture_update
from workings.methods.neighbors.practice import neighbors, vote
from workings.methods.networks.practice import (
    backward_pass,
    check_network_output,
    check_network_step,
    check_unit_value,
    forward_pass,
)
from workings.methods.pca.practice import check_variance_along, principal_variances
from workings.methods.rewards.practice import bandit
from workings.methods.rewards.processes.practice import (
    check_action_worth,
    check_q_update,
    check_sweep_values,
    q_updates,
    value_sweep,
)
from workings.methods.ridge_lasso.practice import (
    check_lasso_slope,
    check_ridge_slope,
    check_shrink,
    shrinkage,
)
from workings.methods.svm.practice import (
    check_hinge,
    check_margin_width,
    check_rbf,
    check_svm_loss,
    check_svm_step,
    hinge_loss,
    margin,
)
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
    "backward_pass",
    "bandit",
    "baselines",
    "bayes_rule",
    "bias_variance",
    "boosting_round",
    "brier",
    "calibration",
    "check_accuracy",
    "check_action_worth",
    "check_best_question",
    "check_bias",
    "check_boost",
    "check_count_outcomes",
    "check_deviations",
    "check_entropy",
    "check_expected_error",
    "check_f1",
    "check_fit_line",
    "check_fit_weights",
    "check_gain",
    "check_gini",
    "check_grow",
    "check_hinge",
    "check_lasso_slope",
    "check_log_scores",
    "check_mae",
    "check_margin_width",
    "check_mean",
    "check_model_variance",
    "check_most_common_label",
    "check_network_output",
    "check_network_step",
    "check_normal_equations",
    "check_precision",
    "check_predict",
    "check_q_update",
    "check_r_squared",
    "check_rbf",
    "check_recall",
    "check_refit_cloud",
    "check_ridge_slope",
    "check_rmse",
    "check_shrink",
    "check_single_linkage",
    "check_slope",
    "check_split",
    "check_squared_error",
    "check_sum_of_products",
    "check_svm_loss",
    "check_svm_step",
    "check_sweep_values",
    "check_unit_value",
    "check_variance_along",
    "check_word_shares",
    "confusion",
    "correlation",
    "descent_step",
    "entropy",
    "error_sizes",
    "forward_pass",
    "gini",
    "gini_gain",
    "gradient",
    "hinge_loss",
    "kmeans_assign",
    "kmeans_chances",
    "kmeans_move",
    "least_squares",
    "linear_prediction",
    "linkage",
    "log_loss",
    "margin",
    "min_max",
    "mixture_update",
    "naive_bayes",
    "neighbors",
    "normal_equations",
    "odds",
    "outcomes",
    "principal_variances",
    "q_updates",
    "r_squared",
    "ranked_pairs",
    "roc",
    "screening",
    "shrinkage",
    "standard_deviation",
    "thresholds",
    "value_sweep",
    "vote",
    "z_scores",
]
