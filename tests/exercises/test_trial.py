"""What a reader is told about a function that does not work yet."""

import math
import sys

import pytest

from workings import practice


def test_the_smallest_failing_input_comes_with_expected_and_got():
    report = practice.check("mean", lambda values: (values[0] + values[-1]) / 2)
    (values,) = report.arguments
    assert len(values) == 3
    assert report.expected == pytest.approx(sum(values) / 3)
    assert report.got == (values[0] + values[2]) / 2
    assert f"call:      mean({values})" in str(report)
    assert not report


@pytest.mark.parametrize(
    ("name", "function", "words"),
    [
        ("mean", lambda values: print(sum(values)), "returned None in place of a number"),
        ("mean", lambda values: print("so far", 3), "printed:   so far 3"),
        ("mean", lambda values: str(sum(values) / len(values)), "text in place of a number"),
        ("mean", lambda values: math.nan, "NaN in place of a number"),
        ("mean", lambda values: 10**400, "a different answer"),
        ("mean", lambda values: values, "a list or tuple in place of a number"),
        ("mean", lambda values: round(sum(values) / len(values), 2), "seems to round"),
        ("mean", lambda values: values.sort() or sum(values) / len(values), "changed its input"),
        ("mean", lambda values, count: 0, "mean(values, count), but it must take 1 argument"),
        ("mean", lambda values: sys.exit(), "stopped with SystemExit"),
        ("grow", lambda rows: "z", "none of the right answers"),
        ("grow", lambda rows: None, "Does every path end in `return`?"),
        ("mean", max, "a different answer"),
        ("deviations", lambda values: (v for v in values), "an object of type generator"),
        ("fit_line", lambda xs, ys: (1, 2, 3), "a list of 3 items in place of 2"),
        ("fit_line", lambda xs, ys: ("1", "2"), "Its answer holds text in place of a number"),
    ],
)
def test_the_report_names_the_fault(name, function, words, capsys):
    report = practice.check(name, function)
    assert not report.all_right
    assert words in str(report)
    assert capsys.readouterr().out == ""


def test_an_exception_comes_with_the_readers_own_line():
    def helper(values):
        return values[1]

    text = str(practice.check("mean", lambda values: helper(values)))
    assert "IndexError: list index out of range" in text
    assert f"line {helper.__code__.co_firstlineno + 1}, in helper: return values[1]" in text


ENDLESS = {
    "a loop": "while True:\n        values = values",
    "one line": "while True: pass",
    "a loop that prints": "while True: print(values)",
    "a comprehension": "return sum(1 for _ in iter(int, 1))",
    "a bare except": "while True:\n        try:\n            while True: values = 1\n"
    "        except:\n            pass",
}


@pytest.mark.parametrize("body", ENDLESS.values(), ids=ENDLESS)
def test_an_endless_loop_is_stopped_and_tracing_is_put_back(body):
    space, before = {}, sys.gettrace()
    exec(f"def mean(values):\n    {body}", space)
    text = str(practice.check("mean", space["mean"], seconds=0.05))
    assert "still running after 0.05 s" in text
    assert len(text) < 2000
    assert sys.gettrace() is before


def test_endless_recursion_is_named():
    def grow(rows):
        return grow(rows)

    assert "calls itself without end" in str(practice.check("grow", grow))


def test_a_function_that_spoils_its_input_does_not_spoil_the_next_check():
    before = repr(practice.describe("grow").cases())
    practice.check("grow", lambda rows: rows.clear())
    assert repr(practice.describe("grow").cases()) == before


def test_bad_calls_get_advice():
    with pytest.raises(ValueError, match="without parentheses"):
        practice.check("mean", 4.0)
    with pytest.raises(ValueError, match="no check 'ginny'.*'gini'"):
        practice.check("ginny", sum)
