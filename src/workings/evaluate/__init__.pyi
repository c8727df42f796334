from .choosing import Comparison, choose_setting, compare_models
from .cross_validation import cross_validate, repeated_splits
from .split_results import SplitResults
from .splits import KFold, ShuffleSplit, StratifiedKFold, StratifiedShuffleSplit, train_test_split

__all__ = [
    "Comparison",
    "KFold",
    "ShuffleSplit",
    "SplitResults",
    "StratifiedKFold",
    "StratifiedShuffleSplit",
    "choose_setting",
    "compare_models",
    "cross_validate",
    "repeated_splits",
    "train_test_split",
]
