"""The book's data, simulated data, and a reader's own files."""

from workings.namespaces import lazily

__getattr__, __dir__, __all__ = lazily(__name__, __file__)
