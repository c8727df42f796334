"""Time `read_table` beside pandas, which is told each file's format, at two sizes.

Run it with `python tests/benchmarks/reading_speed.py`. Add `--xlsx` for workbooks, which take
minutes to write. Times are the best of three, in CPU seconds. Memory is the rise in a new
process's peak (Linux only).
"""

import argparse
import multiprocessing
import re
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from workings import WorkedTable, datasets, read_table

GERMAN = {"sep": ";", "decimal": ","}


def write_files(folder, n_rows, xlsx):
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
    if xlsx:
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


def measure_reading(sizes=(50_000, 500_000), xlsx=False):
    """One dictionary of figures for each size and kind of file. The results must agree first."""
    results = []
    with tempfile.TemporaryDirectory() as folder:
        for n_rows in sizes:
            for name, path, theirs in write_files(Path(folder), n_rows, xlsx):
                pd.testing.assert_frame_equal(read_table(path).to_pandas(), theirs(path))
                readers = {"ours": read_table, "pandas": theirs}
                runs = [[cpu_seconds(read, path) for read in readers.values()] for _ in range(3)]
                figures = {"file": name, "rows": n_rows, "MB": round(path.stat().st_size / 1e6)}
                for (who, read), seconds in zip(readers.items(), np.min(runs, axis=0), strict=True):
                    with multiprocessing.get_context("spawn").Pool(1) as pool:
                        figures[f"{who} s"] = round(seconds, 3)
                        figures[f"{who} MB"] = round(pool.apply(memory_rise, (read, path)))
                results.append(figures)
    return results


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[50_000, 500_000])
    parser.add_argument("--xlsx", action="store_true")
    arguments = parser.parse_args()
    print(WorkedTable(pd.DataFrame(measure_reading(arguments.rows, arguments.xlsx))))
