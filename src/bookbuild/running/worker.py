"""A process that reads jobs, one a line, and answers each with a line.

With `--fork` it keeps the slow libraries loaded and runs each job in a copy of itself. It never
loads the book's own package, so every job sees that as it is on disk. Without, it does one job.
"""

import faulthandler
import gc
import importlib
import json
import os
import re
import signal
import sys
import tempfile
from contextlib import chdir, suppress
from dataclasses import asdict

import matplotlib.pyplot as plt
import numpy.random  # noqa: F401  (NumPy loads it on first use, which would be in every job)

from bookbuild.running.execution import execute
from bookbuild.running.figures import to_svg
from bookbuild.running.results import Job

MOST_SECONDS = 300
ANSWERED = 77  # an exit status that tells a finished job from a block that ended its own process


def main(arguments: list[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a traceback
    # Compiled code may write to the real standard output, which must not garble the answers.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    jobs, sys.stdin = sys.stdin, open(os.devnull)  # noqa: SIM115

    def answer(job: Job) -> None:
        faulthandler.dump_traceback_later(MOST_SECONDS, exit=True)
        with tempfile.TemporaryDirectory() as empty, chdir(empty):
            tempfile.tempdir = os.getcwd()
            print(json.dumps(asdict(execute(job))), file=answers, flush=True)

    if "--fork" not in arguments:
        return answer(Job(**json.loads(jobs.readline())))
    to_svg(plt.figure().add_subplot().figure)  # type: ignore[arg-type]  # loads what drawing needs
    plt.close("all")
    for line in jobs:
        job = Job(**json.loads(line))
        preload(job.code, arguments)
        gc.freeze()  # or each copy would spend its time going over the libraries' objects
        if os.fork() == 0:
            answer(job)
            os._exit(ANSWERED)
        if os.waitstatus_to_exitcode(os.wait()[1]) != ANSWERED:
            return


def preload(code: str, libraries: list[str]) -> None:
    for module in re.findall(r"(?m)^(?:from|import) ([\w.]+)", code):
        if module.partition(".")[0] in libraries:
            with suppress(ImportError):  # the block will report it, with its line
                importlib.import_module(module)


if __name__ == "__main__":
    main(sys.argv[1:])
