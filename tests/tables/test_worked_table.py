import pickle

import numpy as np
import pytest

from workings import Undefined, WorkedTable, describe
from workings.tables.formatting import format_number, format_numbers


@pytest.mark.parametrize(
    ("numbers", "texts"),
    [
        ([1.0, 20.0], ["1", "20"]),
        ([0.3, 0.1 + 0.2, 1.25], ["0.30", "0.30", "1.25"]),
        ([1 / 3, 2 / 3], ["0.3333", "0.6667"]),
        ([1e-20, 3e-20], ["1e-20", "3e-20"]),
        ([5.0, -1e-15], ["5", "0"]),
        ([1e-6, 1000.5], ["1e-06", "1000.5000"]),
        ([2**62 + 1], [str(2**62 + 1)]),
        ([float("inf"), 1.5], ["inf", "1.5"]),
    ],
)
def test_numbers_share_their_decimals_and_none_vanishes(numbers, texts):
    assert format_numbers(numbers) == texts


def test_a_lone_number_keeps_four_digits():
    assert [format_number(x) for x in (0.000123456, -426.329, 7756.4256, -0.0)] == [
        "0.0001235",
        "-426.3",
        "7756.4",
        "0",
    ]


def test_a_long_table_keeps_its_best_row_and_its_footer():
    table = WorkedTable({"x": np.arange(500)}, best=250, footer={"sum": {"x": 124750}})
    assert ["251", "250", "<-", "best"] in [line.split() for line in str(table).splitlines()]
    assert "124,750" in table._repr_html_().split("<tfoot>")[1]


def test_picking_columns_keeps_the_footer_and_picking_rows_drops_it():
    table = WorkedTable({"a": [1, 2], "b": [3, 4]}, footer={"sum": {"b": 7}}, marked={"b": [1]})
    assert str(table[["b"]]).splitlines()[-1].split() == ["sum", "7"]
    assert "sum" not in str(table[["a"]])
    assert str(table[1:]).splitlines()[-1].split() == ["2", "*4"]


def test_an_undefined_value_prints_with_its_reason():
    value = pickle.loads(pickle.dumps(Undefined("no positives")))
    assert np.isnan(value)
    text = str(WorkedTable({"precision": [0.5, value]}))
    assert text.splitlines()[-2:] == ["undefined", "Undefined: no positives."]


def test_a_readers_column_is_not_replaced_by_a_result_of_the_same_name():
    table = WorkedTable([("loss", [1]), ("loss", [2])])
    assert {name: values.tolist() for name, values in table.items()} == {
        "loss (1)": [1],
        "loss": [2],
    }


def test_one_large_number_gives_commas_to_all_but_years():
    table = WorkedTable({"built": [1999], "mean": [5324.25], "note": ["a, b"], "max": [18823.5]})
    assert str(table).split()[-5:] == ["1999", "5,324.25", "a,", "b", "18,823.5"]
    assert str(table[["mean"]]).endswith("5324.25")


def test_a_row_about_years_has_no_commas():
    years, prices = str(describe({"built": [2019, 2021], "price": [5000, 20000]})).split("\n")[2:]
    assert years.split()[-1] == "2021"
    assert "," not in years
    assert "5,000" in prices
    assert "2019" in str(WorkedTable({"feature": ["year", "price"], "value": [2019, 20000]}))


def test_a_data_frame_keeps_the_footer_apart_from_the_rows():
    frame = WorkedTable({"a": [1, 2]}, footer={"sum": {"a": 3}}, note="Add.").to_pandas()
    assert frame["a"].sum() == 3
    assert frame.attrs == {"footer": {"sum": {"a": 3}}, "note": "Add."}
