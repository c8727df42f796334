"""Every kind of problem, on many seeds."""

import hashlib
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from workings import practice
from workings.exercises.dice import Dice
from workings.exercises.marking import is_near
from workings.practice import topics

N_SEEDS, N_MARKED = 500, 20
DIGESTS = json.loads(Path(__file__).with_name("digests.json").read_text(encoding="utf-8"))
every_kind = pytest.mark.parametrize("kind", practice.kinds())


def is_short(number, decimals):
    return abs(number) < 10_000 and abs(number - round(number, decimals)) < 1e-9


def decimals_asked(problem):
    found = re.search(r"Round to (\d) decimal", problem.question)
    return int(found[1]) if found else 0


@every_kind
def test_no_draw_has_a_tie_a_gap_or_an_awkward_number(kind):
    seen = set()
    for seed in range(N_SEEDS):
        problem = practice.problem(kind, seed)
        answers = [problem.solution.value(*key) for key in problem.blanks]
        numbers = [answer for answer in answers if not isinstance(answer, str)]
        cells = [*problem.table.items(), *((0, r.values()) for r in problem.table.footer.values())]
        given = [
            v for _, values in cells for v in values if not isinstance(v, str) and v == v and v
        ]
        assert not re.search(r"\btie[sd]?\b|constant|never changes", problem.solution.note), seed
        assert not re.search(r"\.\d{3}|np\.|nan|[{}\[]", problem.question), seed
        assert all(is_short(number, 2) for number in given), seed
        assert all(is_short(n, 12 if decimals_asked(problem) else 0) for n in numbers), seed
        assert len(set(answers)) > 2, seed
        seen.add((problem.question, *answers))
    assert len(seen) >= 30


@every_kind
def test_marking_agrees_with_the_solution(kind):
    for seed in range(N_MARKED):
        problem = practice.problem(kind, seed)
        blanks = json.loads(json.dumps(problem.as_json(), allow_nan=False))["blanks"]
        by_key = dict(zip(problem.blanks, blanks, strict=True))
        assert problem.solution.pencil_faults() == []
        assert problem.check({key: blank["text"] for key, blank in by_key.items()}).all_right
        assert not problem.check(dict.fromkeys(problem.blanks, 0)).all_right
        assert len({blank["label"] for blank in blanks}) == len(blanks)
        assert len({m["message"] for blank in blanks for m in blank["mistakes"]}) >= 2
        for key, blank in by_key.items():
            for mistake in blank["mistakes"]:
                assert problem.check({key: mistake["value"]})[key].verdict == "mistake"


@every_kind
def test_a_pencil_that_rounds_every_cell_is_all_right(kind):
    for seed in range(N_MARKED):
        problem, written = practice.problem(kind, seed), {}
        for key, blank in zip(problem.blanks, problem.as_json()["blanks"], strict=True):
            value = blank["answer"]
            if blank["formula"] is not None:
                formula = problem.solution.formula(*key)
                uses = {leaf.key for leaf in formula.leaves()} & set(problem.blanks)
                assert uses <= set(written), "blanks must come in the order of working"
                assert is_near(formula.worked(lambda leaf: leaf.value), value, 0)
                value = formula.worked(lambda leaf, own=written: own.get(leaf.key, leaf.value))
            written[key] = (
                value if isinstance(value, str) else round(value, decimals_asked(problem))
            )
        assert problem.check(written).all_right, seed


@every_kind
def test_the_blank_table_gives_nothing_away(kind):
    problem = practice.problem(kind, 0)
    table, printed = problem.table, problem.table.printed()
    assert all(printed[key] == "" for key in problem.blanks if key[0] != "result")
    assert (table.note, table.results, table.marked, table.best.any()) == ("", {}, {}, False)
    assert "title=" not in problem._repr_html_()
    assert str(problem).count("___") == len(problem.blanks)


@every_kind
def test_every_known_mistake_is_about_a_blank(kind):
    dice, draft = Dice(0), None
    while draft is None:
        draft = getattr(topics, kind)(dice)
    for mistake in draft.mistakes:
        assert set(mistake.cells()) & set(draft.keys), mistake.message


def digest(kind):
    """Of the numbers alone, so that the wording may still be improved."""
    numbers = []
    for seed in [*range(20), 99_999]:
        problem = practice.problem(kind, seed)
        answers = [problem.solution.value(*key) for key in problem.blanks]
        numbers.append([a if isinstance(a, str) else f"{a + 1e-10:z.6f}" for a in answers])
    return hashlib.sha256(json.dumps(numbers).encode()).hexdigest()[:12]


@every_kind
def test_a_printed_seed_still_brings_back_its_problem(kind):
    assert digest(kind) == DIGESTS.get(kind), "Add a new kind's digest. Never change an old one."


def test_no_kind_is_withdrawn():
    assert set(DIGESTS) <= set(practice.kinds())


def test_practice_loads_no_matplotlib_and_only_the_topic_in_use():
    program = (
        "import sys; from workings import practice\n"
        "practice.kinds(), practice.problem('least_squares')\n"
        "assert 'workings.methods.trees' not in sys.modules\n"
        "[practice.problem(kind) for kind in practice.kinds()]\n"
        "[practice.describe(name) for name in practice.checks()]\n"
        "assert 'matplotlib' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
