"""The learning methods, each in a folder of its own."""

from workings.namespaces import lazily

__getattr__, __dir__, __all__ = lazily(__name__, __file__)
