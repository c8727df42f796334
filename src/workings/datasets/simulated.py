"""Simulated data: tables drawn from a known rule, which a method's answer can be held against."""

import numpy as np

from workings.core.randomness import random_stream
from workings.core.settings import check_choice, check_number, check_whole
from workings.tables.arrays import Column, Ints
from workings.tables.table import Table


def make_voters(n_rows: int, random_state: int | None = 0) -> Table:
    """Voters of two overlapping parties: `age`, `distance` from the town center in km, `party`.

    Half vote Harbor and half vote Hill. Hill's voters tend to be older and to live farther out.
    Age and distance tell the parties apart equally well, so the boundaries `age >= 50` and
    `distance >= 20` are each right about 77% of the time, on different voters.

    Examples:
        >>> make_voters(60).columns
        ['age', 'distance', 'party']
    """
    random = random_stream(random_state, "make_voters")
    party = _even_groups(n_rows, 2, random)
    # Two mirror-image bell shapes between 0 and 1: one leans low and the other leans high.
    age, distance = random.beta(3 + 2 * party, 5 - 2 * party, size=(2, n_rows))
    return Table(
        {
            "age": (18 + 64 * age).astype(np.int64),
            "distance": np.round(40 * distance, 1),
            "party": _named(party, "Harbor", "Hill"),
        }
    )


def make_vehicles(n_rows: int, random_state: int | None = 0) -> Table:
    """Cars and trucks: `length` in meters, `weight` in kilograms and `kind`.

    Half are of each kind. Weight grows with length, and the largest cars overlap the smallest
    trucks.

    Examples:
        >>> make_vehicles(40).columns
        ['length', 'weight', 'kind']
    """
    random = random_stream(random_state, "make_vehicles")
    kind = _even_groups(n_rows, 2, random)
    length = np.where(kind, 5.9, 4.4) * random.lognormal(0, 0.09, n_rows)
    weight = np.where(kind, 450, 320) * length * random.lognormal(0, 0.13, n_rows)
    return Table(
        {
            "length": length.round(2),
            "weight": weight.round(-1).astype(np.int64),
            "kind": _named(kind, "car", "truck"),
        }
    )


def make_baskets(n_rows: int, random_state: int | None = 0) -> Table:
    """Shopping baskets: counts of `vegetables`, `snacks`, `diapers` and `milk`.

    Three kinds of shopper are equally common: cooks, party hosts and parents of a baby.
    No column says which is which.

    Examples:
        >>> make_baskets(90).columns
        ['vegetables', 'snacks', 'diapers', 'milk']
    """
    goods = ["vegetables", "snacks", "diapers", "milk"]
    usual_counts = np.array([[12, 1.5, 0.1, 2], [1.5, 11, 0.1, 1], [4, 3, 5, 7]])
    random = random_stream(random_state, "make_baskets")
    shopper = _even_groups(n_rows, len(usual_counts), random)
    counts = random.binomial(20, usual_counts[shopper] / 20)
    return Table(dict(zip(goods, counts.T, strict=True)))


def make_gaussian_classes(
    n_per_class: int,
    n_classes: int = 2,
    useless_feature: bool = False,
    random_state: int | None = 0,
) -> Table:
    """Round clouds of points, one for each class: `x1`, `x2` and `label`.

    The centers are A (0, 0), B (0, 2), C (2, 0) and D (2, 2), and every standard deviation is 0.5.

    Args:
        n_per_class: How many rows each class gets. The classes' rows are mixed.
        n_classes: 2 for classes A and D, or 4 for all of them.
        useless_feature: Whether to add `x3`, drawn evenly from 0 to 1 whatever the class.
        random_state: The seed of the random draws.

    Examples:
        >>> make_gaussian_classes(50, n_classes=4, useless_feature=True).shape
        (200, 4)
    """
    check_whole("n_per_class", n_per_class)
    check_whole("n_classes", n_classes)
    check_choice("n_classes", n_classes, [2, 4])
    centers = {"A": (0, 0), "B": (0, 2), "C": (2, 0), "D": (2, 2)}
    labels = "AD" if n_classes == 2 else "ABCD"
    random = random_stream(random_state, "make_gaussian_classes")
    group = _even_groups(n_per_class * n_classes, n_classes, random)
    x1, x2 = random.normal(np.array([centers[label] for label in labels])[group], 0.5).T
    useless = {"x3": random.random(len(group))} if useless_feature else {}
    return Table({"x1": x1, "x2": x2, **useless, "label": _named(group, *labels)})


def make_rings(n_rows: int, random_state: int | None = 0) -> Table:
    """Points on two rings around one center: `x1`, `x2` and `ring` (inner or outer).

    The radii are 1 and 3, blurred with a standard deviation of 0.15.

    Examples:
        >>> make_rings(200).columns
        ['x1', 'x2', 'ring']
    """
    random = random_stream(random_state, "make_rings")
    ring = _even_groups(n_rows, 2, random)
    radius = random.normal(1 + 2 * ring, 0.15)
    angle = random.uniform(0, 2 * np.pi, n_rows)
    x1, x2 = radius * np.cos(angle), radius * np.sin(angle)
    return Table({"x1": x1, "x2": x2, "ring": _named(ring, "inner", "outer")})


def make_screening(
    n_rows: int,
    prevalence: float,
    sensitivity: float,
    specificity: float,
    random_state: int | None = 0,
) -> Table:
    """People tested for a disease: `truth` and the `test`'s verdict, each healthy or sick.

    Args:
        n_rows: How many people are tested.
        prevalence: Each person's chance of being sick.
        sensitivity: The chance that the test calls a sick person sick.
        specificity: The chance that the test calls a healthy person healthy.
        random_state: The seed of the random draws.

    Examples:
        >>> people = make_screening(1000, prevalence=0.01, sensitivity=1, specificity=1)
        >>> bool((people["truth"] == people["test"]).all())
        True
    """
    check_whole("n_rows", n_rows)
    check_number("prevalence", prevalence, 0, 1)
    check_number("sensitivity", sensitivity, 0, 1)
    check_number("specificity", specificity, 0, 1)
    random = random_stream(random_state, "make_screening")
    sick = random.random(n_rows) < prevalence
    flagged = random.random(n_rows) < np.where(sick, sensitivity, 1 - specificity)
    verdicts = ("healthy", "sick")
    return Table({"truth": _named(sick, *verdicts), "test": _named(flagged, *verdicts)})


def _even_groups(n_rows: int, n_groups: int, random: "np.random.Generator") -> Ints:
    """A group number for each row, in random order, with the groups as equal as can be."""
    check_whole("n_rows", n_rows)
    return random.permutation(np.arange(n_rows) % n_groups)


def _named(groups: Column, *names: str) -> Column:
    return np.array(names, dtype=object)[groups.astype(np.int64)]
