from .bundled import load, names, path
from .reading import read_table
from .simulated import (
    make_baskets,
    make_gaussian_classes,
    make_rings,
    make_screening,
    make_vehicles,
    make_voters,
)

__all__ = [
    "load",
    "make_baskets",
    "make_gaussian_classes",
    "make_rings",
    "make_screening",
    "make_vehicles",
    "make_voters",
    "names",
    "path",
    "read_table",
]
