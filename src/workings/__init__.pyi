from . import datasets, explain, plots
from .core import (
    NotFittedError,
    Pipeline,
    Table,
    Undefined,
    WorkedTable,
    accuracy_score,
    clone,
    is_missing,
    make_pipeline,
    r2_score,
)
from .models import LinePerClassClassifier, LogisticRegression, sigmoid

__all__ = [
    "LinePerClassClassifier",
    "LogisticRegression",
    "NotFittedError",
    "Pipeline",
    "Table",
    "Undefined",
    "WorkedTable",
    "accuracy_score",
    "clone",
    "datasets",
    "explain",
    "is_missing",
    "make_pipeline",
    "plots",
    "r2_score",
    "sigmoid",
]
