from .correlating import correlation, correlations
from .dropping import drop_duplicates, drop_missing, is_duplicate
from .encoding import OneHotEncoder, OrdinalEncoder
from .imputing import SimpleImputer
from .model_imputing import ModelImputer
from .neighbor_imputing import KNNImputer
from .polynomial import PolynomialFeatures
from .roles import features_and_label
from .scaling import MinMaxScaler, StandardScaler
from .selecting import SelectKBest
from .spelling import SpellingUnifier, unify_spellings
from .summaries import describe, is_outlier, value_counts

__all__ = [
    "KNNImputer",
    "MinMaxScaler",
    "ModelImputer",
    "OneHotEncoder",
    "OrdinalEncoder",
    "PolynomialFeatures",
    "SelectKBest",
    "SimpleImputer",
    "SpellingUnifier",
    "StandardScaler",
    "correlation",
    "correlations",
    "describe",
    "drop_duplicates",
    "drop_missing",
    "features_and_label",
    "is_duplicate",
    "is_outlier",
    "unify_spellings",
    "value_counts",
]
