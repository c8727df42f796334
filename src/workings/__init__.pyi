from . import datasets, explain, plots

__all__ = ["datasets", "explain", "plots"]
