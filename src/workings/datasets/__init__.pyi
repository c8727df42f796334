from workings.datasets.bundled import load, names, path
from workings.datasets.simulated import (
    make_baskets,
    make_gaussian_classes,
    make_rings,
    make_screening,
    make_vehicles,
    make_voters,
)
from workings.reading.reader import read_table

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
