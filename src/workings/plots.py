"""Figures. Each function takes an optional `ax` and returns it."""

from workings.namespaces import lazily

__getattr__, __dir__, __all__ = lazily(__name__, __file__)
