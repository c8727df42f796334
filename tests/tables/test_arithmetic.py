"""A cell's arithmetic: how it is written, and that every `explain` table's gives its values."""

import math
import pickle
import re

import numpy as np
import pytest
from benchmarks.sweep_cases import CASES
from benchmarks.sweep_samples import SHAPES, Sample

from workings import datasets, explain
from workings.tables.column_terms import Total
from workings.tables.sheet import Sheet
from workings.tables.terms import Value, Words, apply

STONES = datasets.load("line_train")
LINE = explain.least_squares(STONES[["size"]], STONES[["price"]])
A, B, C = Value(2), Value(-3), Value(4)
NOT_YET = {
    n
    for n in CASES
    if not re.search(
        "least_sq|linear_pred|impurity|question|tree|outcomes|confusion|measures|screening|baselines|residuals|r_squared|error_sizes|deviation|z_scores|min_max|correlation",
        n,
    )
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("n_rows", [12, 200])
@pytest.mark.parametrize(
    "name", [name for name in CASES if name.startswith("explain.") and name not in NOT_YET]
)
def test_every_formula_gives_the_models_value(name, n_rows, shape):
    case = CASES[name]
    table = case.ours(*case.arguments(Sample(SHAPES[shape], n_rows)))
    keys = [*table.printed(), *(("result", name) for name in table.results)]
    formulas = {key: formula for key in keys if (formula := table.formula(*key))}
    assert formulas
    for key, formula in list(formulas.items())[:: 1 + len(formulas) // 300]:
        if not isinstance(formula, Words):
            worked = formula.worked(lambda leaf: leaf.value)
            assert worked == pytest.approx(table.value(*key), rel=1e-7, abs=1e-9, nan_ok=True), key
    assert table.pencil_faults() == []
    assert " title=" in table._repr_html_()
    assert pickle.loads(pickle.dumps(table))._repr_html_() == table._repr_html_()


@pytest.mark.parametrize(
    ("term", "text", "value"),
    [
        (A - B * C, "2 - (-3) × 4", 14),
        ((A - B) * C, "(2 - (-3)) × 4", 20),
        (A - (C - A), "2 - (4 - 2)", 0),
        (A - C - A, "2 - 4 - 2", -4),
        (A / (C * A), "2 / (4 × 2)", 0.25),
        (B**2 + (A + C) ** 2, "(-3)² + (2 + 4)²", 45),
        (-(A + C), "-(2 + 4)", -6),
        (apply("root", C) * apply("root", C + 5), "√4 × √(4 + 5)", 6),
        (abs(B) + apply("min", A, B), "|-3| + min(2, -3)", 0),
        (np.float64(8) / A**3, "8.0 / 2^3", 1),
        (A / (A - A), "2 / (2 - 2)", math.nan),
    ],
)
def test_terms_are_written_as_on_paper(term, text, value):
    assert term.written(lambda leaf: str(leaf.value)) == text
    assert term.worked(lambda leaf: leaf.value) == pytest.approx(value, nan_ok=True)


def test_a_line_has_the_printed_digits():
    assert LINE.arithmetic(0, "dx × dy") == "(-929) × (-3,092) = 2,872,468"
    assert LINE.arithmetic("result", "slope") == "11,624,370 / 3,703,690 = 3.13859"
    assert LINE.arithmetic(0, "size") is None


def test_operands_are_linked_in_html():
    row = LINE._repr_html_().split("<tr>")[2]
    numbers = dict(re.findall(r'data-cell="(\d+)"[^>]*>([^<]*)', row))
    uses = re.search(r'= 2,872,468" data-uses="(.*?)"', row)[1].split()
    assert [numbers[number] for number in uses] == ["-929", "-3,092"]


def test_picked_rows_keep_their_arithmetic_and_a_replaced_column_ends_it():
    assert LINE.sort_by("size", descending=True).arithmetic(-1, "dx") == "300 - 1229 = -929"
    assert LINE[["dx²"]].arithmetic(0, "dx²") == "(-929)² = 863,041"
    assert LINE.with_columns({"more": range(10)}).arithmetic(0, "more") is None
    assert LINE.with_columns({"dx": range(10)}).arithmetic(0, "dx²") is None


def test_a_long_sum_is_shortened():
    table = explain.least_squares(range(1000), range(1000))
    assert table.arithmetic("mean", "x") == "(0 + 1 + … 997 more … + 999) / 1000 = 499.5"
    assert table.arithmetic(500, "dx") == "500 - 499.5 = 0.5"


@pytest.mark.parametrize(("row", "column"), [(10, "dx"), (0, "dz"), ("sum", "dx"), ("all", "dx")])
def test_a_cell_that_is_not_there_is_explained(row, column):
    with pytest.raises(ValueError, match="10 rows|no column|no cell"):
        LINE.arithmetic(row, column)


def squares(**options):
    sheet, values = Sheet(), np.array([77.8375, 1546.38])
    error = sheet.given("error", values)
    squared = sheet.computed("squared", values**2, error**2)
    sheet.footer("sum", squared, (values**2).sum(), Total(squared))
    return sheet.table(**options)


def test_a_small_table_prints_enough_digits_for_a_calculator():
    table = squares(digits=0)
    assert table.arithmetic(0, "squared") == "77.84² = 6,059"
    assert table.pencil_faults() == []
    table.digits = 0
    assert table.pencil_faults()[0].endswith(
        "row 1, cannot be redone from the printed digits: 78² ≈ 6,059"
    )
