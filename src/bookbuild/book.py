"""A book as it is at the start of one build: its settings, pages and results."""

import compileall
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from py_compile import PycInvalidationMode

from bookbuild.faults import Fault
from bookbuild.pages.parsing import Fence, Page
from bookbuild.running.cache import Cache, digest, fingerprint
from bookbuild.running.results import Job, Result
from bookbuild.running.workers import start_job

EXTENSION = "bookbuild.extension"


class Book:
    """The arguments are the extension's settings in mkdocs.yml. Paths start from `root`.

    Args:
        root: The folder that holds mkdocs.yml.
        docs: The folder of pages.
        sources: The packages and data that blocks use. A change in them runs all blocks again.
        style: A matplotlib style file.
        preload: Libraries that are slow to import, and are loaded once for all blocks.
        browser_imports: What Python in the page can import, besides the standard library.
        cache: The folder for results.
    """

    def __init__(
        self,
        root: str | Path = ".",
        docs: str | Path = "docs",
        sources: Sequence[str] = (),
        style: str = "",
        preload: Sequence[str] = (),
        browser_imports: Sequence[str] = (),
        cache: str | Path = ".cache/build",
    ) -> None:
        self.root = Path(root).resolve()
        self.docs = (self.root / docs).resolve()
        self.sources = [self.root / source for source in sources]
        self.import_paths = [path.parent for path in self.sources if path.parent != self.root]
        self.style = str(self.root / style) if style else ""
        self.preload = list(preload)
        self.browser_imports = set(browser_imports)
        self.cache_home = self.root / cache
        self.faults: list[Fault] = []
        self._results: dict[str, Result] = {}
        self._started: dict[str, Callable[[], Result]] = {}

    @cached_property
    def pages(self) -> dict[str, Page]:
        """Every page, by its path within the docs folder."""
        return {
            path.relative_to(self.docs).as_posix(): Page(path, self.root)
            for path in sorted(self.docs.rglob("[!.]*.md"))
        }

    @cached_property
    def cache(self) -> Cache:
        return Cache(self.cache_home, self._fingerprint())

    def start(self, blocks: Iterable[Fence]) -> list[str]:
        """Begin to run, side by side, those blocks that the cache lacks. Returns all their keys."""
        jobs = {digest(job): job for job in map(self._job, blocks)}
        for key, job in jobs.items():
            if key in self._results or key in self._started:
                continue
            if kept := self.cache.get(key):
                self._results[key] = Result(**kept)
            else:
                self._compile_sources()
                self._started[key] = start_job(job, self.import_paths, self.preload)
        return list(jobs)

    def run(self, blocks: Iterable[Fence]) -> None:
        """Wait for these blocks' results, and keep those that have no fault."""
        new = {key: self._started.pop(key)() for key in self.start(blocks) if key in self._started}
        self._results |= new
        if new and self._fingerprint() != self.cache.folder.name:
            self.cache.is_stale = True
        for key, result in new.items():
            if not result.faults:
                self.cache.put(key, asdict(result))

    def result(self, block: Fence) -> Result:
        self.run([block])
        return self._results[digest(self._job(block))]

    def is_runnable(self, block: Fence) -> bool:
        """Whether Python in the page has all that the block used."""
        result = self.result(block)
        return self.browser_imports.issuperset(result.imports) and not result.reads_files

    def _job(self, block: Fence) -> Job:
        raises, warns, answer, starter = (
            block.options.get(name, "") for name in ("raises", "warns", "answer", "starter")
        )
        fields = sorted({text for text, _ in block.fields})
        sources = [str(source) for source in self.sources]
        return Job(block.code, fields, raises, warns, answer, starter, self.style, sources)

    def _fingerprint(self) -> str:
        return fingerprint([*self.sources, Path(self.style)] if self.style else self.sources)

    def _compile_sources(self) -> None:
        """Python's usual bytecode misses an edit that keeps a file's size and its second."""
        if not self._started and not self.cache.get("compiled"):
            for source in self.sources:
                mode = PycInvalidationMode.CHECKED_HASH
                compileall.compile_dir(source, force=True, quiet=2, invalidation_mode=mode)
            self.cache.put("compiled", True)
