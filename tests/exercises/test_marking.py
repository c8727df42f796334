"""The marking rule, and numbers as people type them."""

import math
from fractions import Fraction

import numpy as np
import pytest
from typed_cases import NO_NUMBERS, NUMBERS

from workings import explain, practice
from workings.exercises.draft import Draft, Mistake
from workings.exercises.typed_numbers import read_number

SLOPE, INTERCEPT = ("result", "slope"), ("result", "intercept")


@pytest.fixture
def line():
    """Slope 1/3, and intercept 5 - 12/3 = 1."""

    def draw(dice):
        solution = explain.least_squares([9, 12, 15], [4, 5, 6])
        blanks = ["dx", "dx²", ("sum", "dx²"), SLOPE, INTERCEPT]
        mistakes = [Mistake(SLOPE, 3, "Upside down."), Mistake("dx", [3, 0, -3], "Backwards.")]
        return Draft("A <line>", "Is 1 < 2?", solution, blanks, mistakes, decimals=2)

    return practice.Problem("line", 0, draw)


def verdicts(problem, answers):
    marks = problem.check(answers)
    return [marks[key].verdict for key in answers]


@pytest.mark.parametrize(("text", "number"), NUMBERS.items())
def test_numbers_are_read_as_people_type_them(text, number):
    assert read_number(text) == number


@pytest.mark.parametrize("text", NO_NUMBERS)
def test_what_is_no_clear_number_is_not_guessed(text):
    assert read_number(text) is None


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        *(
            (answer, "right")
            for answer in (0.33, "0.3333", "1/3", Fraction(1, 3), np.float32(0.33))
        ),
        *((answer, "wrong") for answer in (0.3, 0.34, 0.32, -0.33, "0.33%")),
        *((answer, "unreadable") for answer in ("a third", math.nan, True, [0.33])),
        (3, "mistake"),
        (None, "empty"),
        ("  ", "empty"),
    ],
)
def test_just_the_rounding_that_is_asked_for_is_allowed(line, answer, verdict):
    assert verdicts(line, {SLOPE: answer}) == [verdict]


def test_a_value_from_ones_own_rounded_cell_is_right(line):
    assert verdicts(line, {SLOPE: 0.33, INTERCEPT: 1.04}) == ["right", "right"]
    assert verdicts(line, {SLOPE: 0.33, INTERCEPT: 1}) == ["right", "right"]
    assert verdicts(line, {SLOPE: "1/3", INTERCEPT: 1.04}) == ["right", "wrong"]


def test_a_slip_is_followed_through_even_across_empty_cells(line):
    answers = {(0, "dx"): -1, ("sum", "dx²"): 10, SLOPE: 0.6, INTERCEPT: 2}
    assert verdicts(line, answers) == ["wrong", "follows", "follows", "wrong"]


def test_a_slip_that_cancels_leaves_later_cells_right_but_not_the_table(line):
    answers = {key: line.solution.value(*key) for key in line.blanks} | {(0, "dx"): 3}
    marks = line.check(answers)
    assert str(marks) == "Right so far: 8 of 9.\ndx, row 1: you wrote 3.\n  Backwards."
    assert not marks.all_right


def test_a_slip_that_leads_to_a_division_by_zero_is_survived(line):
    assert verdicts(line, {("sum", "dx²"): 0, INTERCEPT: 7}) == ["wrong", "wrong"]


def test_a_partly_filled_table_is_not_all_right(line):
    assert str(line.check({SLOPE: 0.33})).endswith("8 blanks to go. Next: dx, row 1.")
    assert not line.check({}).all_right


def test_words_are_marked_whatever_their_case():
    problem = practice.problem("outcomes", 1)
    answers = {key: f" {problem.solution.value(*key).lower()}" for key in problem.blanks}
    assert problem.check(answers).all_right
    assert verdicts(problem, {(0, "outcome"): "yes"}) == ["wrong"]


def test_one_cell_can_be_revealed(line):
    assert line.reveal(0, "dx²") == "(-3)² = 9"


def test_a_draw_is_dropped_if_a_mistake_gives_the_answer():
    slopes = iter([1, 2])

    def draw(dice):
        slope = next(slopes)
        solution = explain.least_squares([0, 1], [0, slope])
        return Draft("", "", solution, [SLOPE], [Mistake(SLOPE, 1 / slope, "Upside down.")])

    assert practice.Problem("line", 0, draw).solution.value(*SLOPE) == pytest.approx(2)


def test_text_stays_text_in_a_notebook(line):
    assert "A &lt;line&gt;" in line._repr_html_()
    assert "Is 1 &lt; 2?" in line._repr_html_()


def test_a_problem_without_a_seed_states_the_one_that_brings_it_back():
    problem = practice.problem("gini_gain")
    assert str(practice.problem("gini_gain", problem.seed)) == str(problem)


def test_bad_calls_get_advice(line):
    with pytest.raises(ValueError, match=r"\(3, 'dx'\) is not a blank.*from 0.*\(2, 'dx'\)"):
        line.check({(3, "dx"): 1})
    with pytest.raises(ValueError, match="takes a dictionary"):
        line.check([1, 2])
    with pytest.raises(ValueError, match="no kind of problem 'lines'.*'least_squares'"):
        practice.problem("lines")
    with pytest.raises(ValueError, match="seed must be a whole number"):
        practice.problem("gini", seed=-1)
