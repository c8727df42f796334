"""Machine learning you can check by hand."""

from workings.namespaces import lazily

__getattr__, __dir__, __all__ = lazily(__name__, __file__)
