"""A block's visible lines print what its page shows, pasted into a file or at the prompt."""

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


def python(folder, encoding, *arguments, typed=""):
    ours = {**ONE_THREAD, "MPLBACKEND": "agg", "PYTHONIOENCODING": encoding, "PYTHONPATH": ""}
    return subprocess.run(
        [sys.executable, "-s", "-P", *arguments],
        input=typed,
        cwd=folder,
        env={**os.environ, **ours, "PYTHONSTARTUP": ""},
        capture_output=True,
        encoding=encoding,
    )


def in_a_file(code, encoding):
    with TemporaryDirectory() as folder:
        Path(folder, "snippet.py").write_text(code, encoding="utf-8")
        return python(folder, encoding, "snippet.py")


def at_the_prompt(code, encoding):
    with TemporaryDirectory() as folder:
        return python(folder, encoding, "-q", "-i", typed=f"{NO_ECHO}{code}\n")


def pasted(block):
    """What a reader has pasted by this block: the visible lines of its session, in order."""
    return [each for each in [*block.earlier, block] if each.visible_lines]


# A pipe on Windows is cp1252. There a table spells out signs such as ŷ, so only its lines count.
@pytest.mark.parametrize(("paste", "encoding"), [(in_a_file, "cp1252"), (at_the_prompt, "utf-8")])
@pytest.mark.parametrize("name", PAGES)
def test_a_pasted_block_prints_what_the_page_shows(book, name, paste, encoding):
    blocks = [block for block in book.pages[name].blocks if block.visible_lines]
    book.run(blocks)
    programs = ["\n\n".join(each.copied_code for each in pasted(block)) + "\n" for block in blocks]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = list(pool.map(lambda code: paste(code, encoding), programs))
    for block, run in zip(blocks, runs, strict=True):
        result, where = book.result(block), f"{name}:{block.line}\n{run.stderr}"
        assert result.faults == [], where
        printed = "".join(book.result(each).printed for each in pasted(block))
        if can_encode(printed, encoding):
            assert run.stdout == printed, where
        assert run.stdout.count("\n") == printed.count("\n"), where
        failed = run.returncode != 0 or "Traceback" in run.stderr or "SyntaxError" in run.stderr
        assert failed == any("raises" in each.options for each in pasted(block)), where
        for output in result.outputs:
            if output["kind"] in ("error", "warning") and can_encode(output["text"], encoding):
                assert output["text"] in run.stderr, where


def can_encode(text, encoding):
    return text.encode(encoding, "ignore").decode(encoding) == text
