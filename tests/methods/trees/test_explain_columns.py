import numpy as np
import pytest

from workings import datasets, explain

DAYS = datasets.load("play_tennis")


def test_quinlans_weather_comes_out_as_published():
    table = explain.column_gains(DAYS.drop("play"), DAYS["play"])
    assert table["gain"] == pytest.approx([0.246750, 0.029223, 0.151836, 0.048127], abs=1e-6)
    assert table["ratio"] == pytest.approx([0.156428, 0.018773, 0.151836, 0.048849], abs=1e-6)
    assert table["gain"] + table["after"] == pytest.approx([0.940286] * 4, abs=1e-6)
    assert table.best.tolist() == [True, False, False, False]
    assert table.pencil_faults() == []


def test_a_column_of_two_values_gains_what_its_question_does():
    question = explain.question(DAYS[["wind"]], DAYS["play"], "wind", "weak", "entropy")
    gain = explain.column_gains(DAYS[["wind"]], DAYS["play"])["gain"][0]
    assert gain == pytest.approx(question.value("gain", "product"))


def test_a_column_of_one_value_gains_nothing_and_has_no_ratio():
    table = explain.column_gains({"sky": ["gray"] * 3}, list("aab"))
    assert table["gain"][0] == 0
    assert np.isnan(table["ratio"][0])
    assert not table.best.any()
    assert "no ratio" in table.note


@pytest.mark.parametrize("column", [["a", None, "b"], [1, np.nan, 2]])
def test_a_gap_is_refused(column):
    with pytest.raises(ValueError, match="'sky' has a missing value in row 2"):
        explain.column_gains({"sky": column}, list("aab"))
