from .line_per_class import LinePerClassClassifier
from .logistic_loss import sigmoid
from .logistic_regression import LogisticRegression

__all__ = ["LinePerClassClassifier", "LogisticRegression", "sigmoid"]
