"""Time `read_table` beside pandas, which is told each file's format, at two sizes.

Run it with `python -m tests.benchmarks reading`. Times are the best of three, in CPU seconds.
Memory is the rise in a new process's peak (Linux only).
"""

import multiprocessing
import re
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from workings import datasets, read_table

from .timing import print_table

GERMAN = {"sep": ";", "decimal": ","}


def write_files(folder, n_rows):
    """Yield each kind of file's name, its path, and the call with which pandas reads it."""
    random = np.random.default_rng(0)
    stones = datasets.load("diamonds").to_pandas().sample(n_rows, replace=True, random_state=0)
    unique = pd.DataFrame(random.normal(0, 100, (n_rows, 10)).round(6)).add_prefix("x")
    for name, frame, options in [
        ("diamonds", stones, {}),
        ("diamonds, decimal commas", stones, GERMAN),
        ("all different", unique, {}),
        ("all different, decimal commas", unique, GERMAN),
    ]:
        frame.to_csv(folder / "table.csv", index=False, **options)
        yield name, folder / "table.csv", partial(pd.read_csv, **options)
    stones.to_excel(folder / "table.xlsx", index=False)
    yield "diamonds, xlsx", folder / "table.xlsx", partial(pd.read_excel, engine="calamine")


def cpu_seconds(read, path):
    start = time.process_time()
    read(path)
    return time.process_time() - start


def peak_megabytes():
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1000


def memory_rise(read, path):
    before = peak_megabytes()
    read(path)
    return peak_megabytes() - before


def measure_reading(sizes):
    """Yield a row of figures for each size and kind of file. The results must agree first."""
    with tempfile.TemporaryDirectory() as folder:
        for n_rows in sizes:
            for name, path, theirs in write_files(Path(folder), n_rows):
                pd.testing.assert_frame_equal(read_table(path).to_pandas(), theirs(path))
                readers = [read_table, theirs]
                runs = [[cpu_seconds(read, path) for read in readers] for _ in range(3)]
                row = [name, f"{n_rows:,}", f"{path.stat().st_size / 1e6:.0f}"]
                row += [f"{seconds:.2f}" for seconds in np.min(runs, axis=0)]
                for read in readers:
                    with multiprocessing.get_context("spawn").Pool(1) as pool:
                        row.append(f"{pool.apply(memory_rise, (read, path)):.0f}")
                yield row


def report(sizes=(50_000, 500_000)):
    header = ["File", "Rows", "File MB", "Ours, s", "pandas, s", "Ours, MB", "pandas, MB"]
    print_table(header, measure_reading(sizes))
