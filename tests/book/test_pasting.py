"""Each block prints what its page shows when pasted into a file or at the prompt, in any folder."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from bookbuild.book import Book
from bookbuild.running.workers import ONE_THREAD

pytestmark = pytest.mark.slow

PAGES = [name for name, page in Book(Path(__file__).parents[2]).pages.items() if page.blocks]
NO_ECHO = "import sys; sys.displayhook = lambda value: None; del sys\n"


def python(folder, *arguments, typed=""):
    return subprocess.run(
        [sys.executable, "-I", "-X", "utf8", *arguments],
        input=typed,
        cwd=folder,
        env={**os.environ, **ONE_THREAD, "MPLBACKEND": "agg"},
        capture_output=True,
        encoding="utf-8",
    )


def in_a_file(block):
    with TemporaryDirectory() as folder:
        Path(folder, "snippet.py").write_text(block.code, encoding="utf-8")
        return python(folder, "snippet.py")


def at_the_prompt(block):
    with TemporaryDirectory() as folder:
        return python(folder, "-q", "-i", typed=f"{NO_ECHO}{block.code}\n")


@pytest.mark.parametrize("paste", [in_a_file, at_the_prompt])
@pytest.mark.parametrize("name", PAGES)
def test_a_pasted_block_prints_what_the_page_shows(book, name, paste):
    blocks = book.pages[name].blocks
    book.run(blocks)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = list(pool.map(paste, blocks))
    for block, run in zip(blocks, runs, strict=True):
        result, where = book.result(block), f"{name}:{block.line}\n{run.stderr}"
        assert result.faults == [], where
        assert run.stdout == result.printed, where
        failed = run.returncode != 0 or "Traceback" in run.stderr or "SyntaxError" in run.stderr
        assert failed == ("raises" in block.options), where
        for output in result.outputs:
            if output["kind"] in ("error", "warning"):
                assert output["text"] in run.stderr, where
