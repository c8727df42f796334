"""Time every public function on tables of several shapes, at the book's size and ten times that.

Times are CPU seconds. A worked table is timed until it is text, and a figure until it is drawn.
"""

import time
from fnmatch import fnmatchcase
from typing import NamedTuple

import matplotlib.pyplot as plt

import workings as w

from .sweep_cases import CASES, without_a_case
from .sweep_samples import SHAPES, Sample
from .timing import check_agreement, print_table

NOTICEABLE = 0.05  # seconds
LEAST_RATIO = 0.5
STEEP = 20  # on ten times the rows, a sort takes about 13 times as long, and all pairs 100 times
SHOWN = 12


class Timing(NamedTuple):
    """Seconds at the book's size or at ten times that. `growth` compares the two."""

    name: str
    shape: str
    n_rows: int
    ours: float
    theirs: float | None
    growth: float | None


def shown(result):
    if isinstance(result, plt.Axes):
        result.figure.canvas.draw()
        plt.close(result.figure)
    elif isinstance(result, w.WorkedTable):
        str(result)
    return result


def timed(call, budget=0.25, most_runs=2):
    """A call's result and its least time. A quick call is repeated, in case it ran cold."""
    times = []
    while len(times) < most_runs and sum(times) < budget:
        start = time.process_time()
        result = call()
        times.append(time.process_time() - start)
    return result, min(times)


def time_both(name, sample):
    """Our seconds and scikit-learn's, which is given a data frame where we are given a Table."""
    case = CASES[name]
    given = case.arguments(sample)
    ours, our_seconds = timed(lambda: shown(case.ours(*given)))
    if case.theirs is None:
        return our_seconds, None
    frames = [each.to_pandas() if isinstance(each, w.Table) else each for each in given]
    theirs, their_seconds = timed(lambda: shown(case.theirs(*frames)))
    if case.agree:
        check_agreement(f"{name}, {sample.n_rows:,} rows, {sample.shape}", case.agree, ours, theirs)
    return our_seconds, their_seconds


def timings(names):
    for shape in SHAPES:
        samples = {}
        for name in names:
            before = None
            for n_rows in (CASES[name].n_rows, 10 * CASES[name].n_rows):
                if n_rows not in samples:
                    samples[n_rows] = Sample(SHAPES[shape], n_rows)
                ours, theirs = time_both(name, samples[n_rows])
                yield Timing(name, shape, n_rows, ours, theirs, before and ours / before)
                before = ours


def print_timings(title, found):
    def cells(t):
        theirs = (f"{t.theirs * 1e3:,.0f}", f"{t.theirs / t.ours:.2f}") if t.theirs else ("", "")
        growth = f"{t.growth:.0f}" if t.growth else ""
        return t.name, t.shape, f"{t.n_rows:,}", f"{t.ours * 1e3:,.0f}", *theirs, growth

    header = [title, "Shape", "Rows", "ms, ours", "ms, theirs", "Ratio", "Growth"]
    print_table(header, map(cells, found))


def report(only=None):
    """Print the worst cases. Given patterns such as "plots.*", print all the cases that match."""
    if missing := without_a_case():
        raise SystemExit(f"Add a case to sweep_cases.py for {', '.join(missing)}.")
    names = [name for name in CASES if any(fnmatchcase(name, each) for each in only or "*")]
    if not names:
        raise SystemExit(f"No public function matches {' or '.join(only)}.")
    plt.switch_backend("agg")
    found = list(timings(names))
    if only:
        print_timings("Function", sorted(found, key=lambda t: t.name))
        return
    slow = [t for t in found if t.ours > NOTICEABLE]
    raced = sorted((t for t in slow if t.theirs), key=lambda t: t.theirs / t.ours)
    steep = [t for t in slow if t.growth and t.growth > STEEP]
    print_timings("Lowest ratios", raced[:SHOWN])
    print_timings(f"Growth over {STEEP} times", sorted(steep, key=lambda t: -t.growth))
    alone = sorted((t for t in slow if not t.theirs), key=lambda t: -t.ours)
    print_timings("Slowest with no counterpart", alone[:SHOWN])
    n_behind = sum(t.theirs / t.ours < LEAST_RATIO for t in raced)
    print(
        f"\n{len(names)} functions, {len(found):,} timings. Of the {len(raced)} that take over "
        f"{NOTICEABLE * 1e3:.0f} ms and have a counterpart, {n_behind} are under {LEAST_RATIO}."
    )
