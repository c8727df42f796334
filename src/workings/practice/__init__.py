"""Work a method by hand on fresh numbers, or write it in code, and have it checked."""

from workings.namespaces import lazily

__getattr__, __dir__, __all__ = lazily(__name__, __file__)
