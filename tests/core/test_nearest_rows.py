"""The quick search gives exactly what measuring every distance gives."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workings.core.distances import blocks, squared_distances
from workings.core.nearest_rows import nearest_rows, without_spare_copies
from workings.core.neighbor_boxes import Boxes, pack

KINDS = {
    "normal": lambda random, shape: random.normal(size=shape),
    "ties": lambda random, shape: random.integers(0, 4, shape).astype(float),
    "grid": lambda random, shape: random.integers(0, 60, shape) / 10,
    "offset": lambda random, shape: 1.7e9 + random.integers(0, 500, shape),
    "far clusters": lambda random, shape: (
        random.normal(size=shape) + 1e9 * random.integers(0, 2, (shape[0], 1))
    ),
    "mixed units": lambda random, shape: random.normal(size=shape) * np.logspace(6, -6, shape[1]),
    "heavy tails": lambda random, shape: random.standard_cauchy(shape) ** 3,
    "all alike": lambda random, shape: np.full(shape, 0.1),
}


def check_against_every_distance(rows, queries, k, every=1):
    distances, positions = nearest_rows(rows, queries, k)
    for at in range(0, len(queries), every):
        squared = sum(
            (column - value) ** 2 for column, value in zip(rows.T, queries[at], strict=True)
        )
        is_in_tenths = np.array_equal(rows[:9].round(1), rows[:9]) and squared.max() < 1e4
        expected = np.argsort(squared.round(2) if is_in_tenths else squared, kind="stable")[:k]
        assert positions[at].tolist() == expected.tolist()
        assert distances[at] == pytest.approx(np.sqrt(squared[expected]), rel=1e-12, abs=0)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("n_columns", [1, 2, 5, 20])
def test_every_kind_of_table(kind, n_columns):
    random = np.random.default_rng(0)
    rows, queries = (KINDS[kind](random, (n, n_columns)) for n in (2501, 401))
    check_against_every_distance(rows, queries, 9, every=3)


@pytest.mark.parametrize("kind", ["normal", "grid", "far clusters", "heavy tails"])
def test_scattered_queries_among_many_rows(kind):
    random = np.random.default_rng(0)
    rows, queries = (KINDS[kind](random, (n, 4)) for n in (40_000, 200))
    check_against_every_distance(rows, queries, 9)


# With few rows, k reaches into the far cluster, whose distances agree to nine digits and so tie.
AT_ANY_SIZE = [kind for kind in KINDS if kind != "far clusters"]


@given(st.sampled_from(AT_ANY_SIZE), st.integers(1, 3000), st.integers(1, 500), st.integers(1, 70))
def test_any_size(kind, n_rows, n_queries, k):
    random = np.random.default_rng(n_rows)
    rows, queries = KINDS[kind](random, (n_rows, 2)), KINDS[kind](random, (n_queries, 2))
    check_against_every_distance(rows, queries, min(k, n_rows), every=5)


def test_queries_far_outside_the_rows_and_every_row_as_a_neighbor():
    random = np.random.default_rng(0)
    rows = random.normal(size=(3000, 2))
    check_against_every_distance(rows, random.normal(size=(400, 2)) * 1000, 5)
    check_against_every_distance(rows, rows[:10], 3000)


@pytest.mark.parametrize("power", [-700, 700])
def test_squares_neither_overflow_nor_vanish(power):
    rows, queries = np.split(np.random.default_rng(0).normal(size=(600, 2)), 2)
    distances, positions = nearest_rows(rows, queries, 3)
    scaled = nearest_rows(rows * 2.0**power, queries * 2.0**power, 3)
    assert np.array_equal(scaled[1], positions)
    assert np.array_equal(scaled[0], distances * 2.0**power)


@pytest.mark.parametrize("n_columns", [2, 16])
def test_memory_is_far_below_a_rows_by_rows_matrix(n_columns):
    rows = np.random.default_rng(0).normal(size=(10_000, n_columns))
    tracemalloc.start()
    nearest_rows(rows, rows, 5)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * len(rows) ** 2 / 25


def test_only_the_first_k_copies_of_a_row_are_kept():
    rows = np.array([[5.0], [7.0], [5.0]] * 4)
    assert without_spare_copies(rows, 2).tolist() == [0, 1, 2, 4]


def test_boxes_hold_every_row_once_and_leave_out_only_far_ones():
    rows = np.random.default_rng(0).normal(size=(1001, 3))
    members = pack(rows, 20)
    assert members.shape[1] <= 20
    assert sorted(members[members < 1001]) == list(range(1001))
    near, beyond = Boxes(rows, 20).around(rows[:1], 0.1, least=50)
    assert 50 <= len(near) < 500
    assert np.delete(squared_distances(rows, rows[0]), near).min() >= beyond > 0.1


def test_blocks_cover_the_rows():
    assert [at for block in blocks(7, 400_000) for at in range(7)[block]] == list(range(7))
    assert len(blocks(7, 400_000)) == 4


@pytest.mark.parametrize(("n_rows", "n_columns"), [(40, 2), (2500, 2), (900, 12)])
def test_manhattan_neighbors_of_decimals_are_those_of_exact_arithmetic(n_rows, n_columns):
    rows, queries = np.random.default_rng(0).integers(60, size=(2, n_rows, n_columns))
    exact = np.abs(rows - queries[:300, None]).sum(axis=2)
    distances, positions = nearest_rows(rows / 10, queries[:300] / 10, 7, "manhattan")
    assert np.array_equal(positions, exact.argsort(axis=1, kind="stable")[:, :7])
    assert distances == pytest.approx(np.sort(exact)[:, :7] / 10)
