import pytest

from workings import explain


def test_the_two_parts_add_up_to_the_mean_squared_error():
    table = explain.bias_variance([6, 8, 13], signal=7)
    assert table.results["bias"] == 2
    assert table.footer["mean"]["deviation²"] == pytest.approx(26 / 3)
    assert table.footer["mean"]["error²"] == pytest.approx(38 / 3)
    assert table.results["bias² + variance"] == pytest.approx(38 / 3)


@pytest.mark.parametrize(
    ("predictions", "signal", "message"),
    [([1, 2], [1, 2], "signal"), ([], 1, "predictions"), ([1, None], 1, "predictions")],
)
def test_bad_input_is_named(predictions, signal, message):
    with pytest.raises(ValueError, match=message):
        explain.bias_variance(predictions, signal)


def test_the_parts_agree_with_the_chapters_program(program):
    predictions, plain = [8.4, 11.9, 0.7, 7.3, -0.2], program("refits")
    table = explain.bias_variance(predictions, signal=9)
    assert table.results["bias"] == pytest.approx(plain.bias(predictions, 9))
    assert table.footer["mean"]["error²"] == pytest.approx(plain.expected_error(predictions, 9, 0))
