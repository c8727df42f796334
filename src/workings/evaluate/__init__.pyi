from .splits import KFold, ShuffleSplit, StratifiedKFold, StratifiedShuffleSplit, train_test_split

__all__ = ["KFold", "ShuffleSplit", "StratifiedKFold", "StratifiedShuffleSplit", "train_test_split"]
