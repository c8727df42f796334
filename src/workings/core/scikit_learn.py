"""What scikit-learn's tools expect of an estimator. Nothing loads this unless they are in use."""

from typing import Any

from sklearn import exceptions, utils

from workings.core import estimator


class NotFittedError(estimator.NotFittedError, exceptions.NotFittedError):
    """Ours and theirs at once, so that either library's `except` catches it."""


def tags_of(model: estimator.Estimator) -> Any:
    """What kind of estimator this is, and what input it takes."""
    tags = utils.Tags(
        estimator_type=model.role,
        target_tags=utils.TargetTags(required=model.role in ("classifier", "regressor")),
        input_tags=utils.InputTags(allow_nan=model.takes_gaps),
    )
    if model.role == "classifier":
        tags.classifier_tags = utils.ClassifierTags(poor_score=model.is_weak)
    if model.role == "regressor":
        tags.regressor_tags = utils.RegressorTags(poor_score=model.is_weak)
    if hasattr(model, "transform"):
        tags.transformer_tags = utils.TransformerTags()
    return tags
