from .columns import is_missing
from .estimator import NotFittedError, clone
from .pipeline import Pipeline, make_pipeline
from .scores import accuracy_score, r2_score
from .table import Table
from .undefined import Undefined
from .worked_table import WorkedTable

__all__ = [
    "NotFittedError",
    "Pipeline",
    "Table",
    "Undefined",
    "WorkedTable",
    "accuracy_score",
    "clone",
    "is_missing",
    "make_pipeline",
    "r2_score",
]
