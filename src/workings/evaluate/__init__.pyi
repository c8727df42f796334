from .breakdowns import confusion_matrix, measures_by_class, measures_by_group
from .calibration import brier_score_loss, calibration_curve, log_loss
from .choosing import Comparison, choose_setting, compare_models
from .confusion import (
    classification_measures,
    confusion_counts,
    f1_score,
    precision_score,
    recall_score,
)
from .cross_validation import cross_validate, repeated_splits
from .learning_curves import LearningCurve, learning_curve
from .prevalence import expected_counts
from .ranking import (
    average_precision_score,
    precision_recall_curve,
    roc_auc_score,
    roc_curve,
    threshold_for_sensitivity,
)
from .regression_errors import mean_absolute_error, mean_squared_error, root_mean_squared_error
from .resampling import BootstrapResults, bootstrap_weights
from .split_results import SplitResults
from .splits import KFold, ShuffleSplit, StratifiedKFold, StratifiedShuffleSplit, train_test_split

__all__ = [
    "BootstrapResults",
    "Comparison",
    "KFold",
    "LearningCurve",
    "ShuffleSplit",
    "SplitResults",
    "StratifiedKFold",
    "StratifiedShuffleSplit",
    "average_precision_score",
    "bootstrap_weights",
    "brier_score_loss",
    "calibration_curve",
    "choose_setting",
    "classification_measures",
    "compare_models",
    "confusion_counts",
    "confusion_matrix",
    "cross_validate",
    "expected_counts",
    "f1_score",
    "learning_curve",
    "log_loss",
    "mean_absolute_error",
    "mean_squared_error",
    "measures_by_class",
    "measures_by_group",
    "precision_recall_curve",
    "precision_score",
    "recall_score",
    "repeated_splits",
    "roc_auc_score",
    "roc_curve",
    "root_mean_squared_error",
    "threshold_for_sensitivity",
    "train_test_split",
]
