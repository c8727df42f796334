"""Every topic's kinds of problem and, named check_..., its checks of a reader's code."""

from workings.namespaces import lazily

__getattr__, __dir__, __all__ = lazily(__name__, __file__)
