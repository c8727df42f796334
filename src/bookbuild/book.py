"""A book as it is at the start of one build: its settings, pages and results."""

import compileall
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from py_compile import PycInvalidationMode

from bookbuild.cache import Cache, digest, fingerprint
from bookbuild.faults import Fault
from bookbuild.pages import Fence, Page
from bookbuild.results import Job, Result
from bookbuild.workers import run_jobs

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

    def run(self, blocks: Iterable[Fence]) -> None:
        """Get these blocks' results, from the cache or else by running them side by side."""
        jobs = {digest(job): job for job in map(self._job, blocks)}
        for key in jobs.keys() - self._results.keys():
            if kept := self.cache.get(key):
                self._results[key] = Result(**kept)
        missing = {key: job for key, job in jobs.items() if key not in self._results}
        if not missing:
            return
        self._compile_sources()
        results = run_jobs(list(missing.values()), self.import_paths, self.preload)
        self.cache.is_stale |= self._fingerprint() != self.cache.folder.name
        for key, result in zip(missing, results, strict=True):
            self._results[key] = result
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
        if not self.cache.get("compiled"):
            for source in self.sources:
                mode = PycInvalidationMode.CHECKED_HASH
                compileall.compile_dir(source, force=True, quiet=2, invalidation_mode=mode)
            self.cache.put("compiled", True)
