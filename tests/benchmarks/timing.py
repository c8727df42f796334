"""Time two ways of doing one job, turn and turn about, after checking that they agree."""

import statistics
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass
class Job:
    """One job done both ways. `agree` takes our result and theirs."""

    name: str
    ours: Callable[[], Any]
    theirs: Callable[[], Any]
    agree: Callable[[Any, Any], bool]
    target: float = 0.5


def within(tolerance):
    """Agreement of numbers, each to an absolute or relative tolerance."""
    return lambda ours, theirs: np.allclose(ours, theirs, rtol=tolerance, atol=tolerance)


def on_share(share):
    """Agreement of predictions on at least this share of rows; ties may be broken differently."""
    return lambda ours, theirs: np.mean(np.asarray(ours) == np.asarray(theirs)) >= share


def check_agreement(name, agree, ours, theirs):
    if not agree(ours, theirs):
        raise SystemExit(f"{name}: the results disagree.\nOurs: {ours}\nTheirs: {theirs}")


def seconds(call):
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def race(job, budget=2.0, least_rounds=5):
    """The median seconds of ours and of theirs. The first, untimed, round checks agreement."""
    check_agreement(job.name, job.agree, job.ours(), job.theirs())
    rounds, deadline = [], time.perf_counter() + budget
    while len(rounds) < least_rounds or time.perf_counter() < deadline:
        rounds.append((seconds(job.ours), seconds(job.theirs)))
    return tuple(map(statistics.median, zip(*rounds, strict=True)))


def peak_megabytes(call):
    """The most memory that Python and NumPy held at once. Compiled code's own is not seen."""
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def print_table(header, rows):
    """Print Markdown a row at a time, so that a long run shows its progress."""
    print("\n| " + " | ".join(header) + " |\n|---" + "|--:" * (len(header) - 1) + "|")
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)
