"""No public function holds a matrix with a cell for every pair of rows."""

import tracemalloc

import pytest
from benchmarks.sweep_cases import CASES, without_a_case
from benchmarks.sweep_samples import SHAPES, Sample

N_ROWS = 8_000
WITH_A_ROW_LIMIT = ["AgglomerativeClustering"]  # which needs every pair, and refuses too many
GIVEN_ROWS = [
    name
    for name, case in CASES.items()
    if case.needs not in ([], ["n"]) and name not in WITH_A_ROW_LIMIT
]


@pytest.fixture(scope="module")
def sample():
    return Sample(SHAPES["narrow"], N_ROWS)


def test_every_public_function_has_a_case():
    assert without_a_case() == []


@pytest.mark.parametrize("name", GIVEN_ROWS)
def test_memory_stays_under_one_byte_for_each_pair_of_rows(name, sample):
    given = CASES[name].arguments(sample)
    tracemalloc.start()
    try:
        CASES[name].ours(*given)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < N_ROWS**2
