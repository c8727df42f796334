from .roles import features_and_label

__all__ = ["features_and_label"]
