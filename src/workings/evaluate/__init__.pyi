from .calibration import brier_score_loss, calibration_curve, log_loss
from .choosing import Comparison, choose_setting, compare_models
from .confusion import (
    classification_measures,
    confusion_counts,
    confusion_matrix,
    f1_score,
    measures_by_class,
    measures_by_group,
    precision_score,
    recall_score,
)
from .cross_validation import cross_validate, repeated_splits
from .ranking import (
    average_precision_score,
    precision_recall_curve,
    roc_auc_score,
    roc_curve,
    threshold_for_sensitivity,
)
from .split_results import SplitResults
from .splits import KFold, ShuffleSplit, StratifiedKFold, StratifiedShuffleSplit, train_test_split

__all__ = [
    "Comparison",
    "KFold",
    "ShuffleSplit",
    "SplitResults",
    "StratifiedKFold",
    "StratifiedShuffleSplit",
    "average_precision_score",
    "brier_score_loss",
    "calibration_curve",
    "choose_setting",
    "classification_measures",
    "compare_models",
    "confusion_counts",
    "confusion_matrix",
    "cross_validate",
    "f1_score",
    "log_loss",
    "measures_by_class",
    "measures_by_group",
    "precision_recall_curve",
    "precision_score",
    "recall_score",
    "repeated_splits",
    "roc_auc_score",
    "roc_curve",
    "threshold_for_sensitivity",
    "train_test_split",
]
