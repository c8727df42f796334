"""Worked tables: the steps of each method, on any data."""

from workings.namespaces import lazily

__getattr__, __dir__, __all__ = lazily(__name__, __file__)
