"""Keep results on disk for as long as nothing that they depend on changes."""

import hashlib
import json
import os
import shutil
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

STATES_KEPT = 3
SECONDS_IN_USE = 600  # a folder used this recently may belong to a build that is still running


def digest(*parts: Any) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


def fingerprint(sources: Iterable[Path]) -> str:
    """Changes with the given files and folders, the build's code, Python and every library."""
    files = [file for source in sources for file in [source, *sorted(source.rglob("*"))]]
    files += sorted(Path(__file__).parents[1].rglob("*.py"))
    contents = [
        (str(file), hashlib.sha256(file.read_bytes()).digest())
        for file in files
        if "__pycache__" not in file.parts and file.is_file()
    ]
    libraries = {found.name for folder in sys.path for found in Path(folder).glob("*.dist-info")}
    return digest(contents, sorted(libraries), sys.version)


class Cache:
    """JSON files in a folder that belongs to one fingerprint. Older folders are removed."""

    def __init__(self, home: Path, state: str) -> None:
        self.folder = home / state
        self.is_stale = False  # set when a source changes during the build
        self.folder.mkdir(parents=True, exist_ok=True)
        os.utime(self.folder)
        by_age = sorted((time.time() - old.stat().st_mtime, old) for old in home.iterdir())
        for age, old in by_age[STATES_KEPT:]:
            if age > SECONDS_IN_USE:
                shutil.rmtree(old, ignore_errors=True)

    def get(self, key: str) -> Any:
        try:
            return json.loads((self.folder / f"{key}.json").read_bytes())
        except (FileNotFoundError, ValueError):
            return None

    def put(self, key: str, value: Any) -> None:
        """Write in one step, so that another build never reads half a file."""
        if self.is_stale:
            return
        self.folder.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile("w", dir=self.folder, delete=False) as draft:
            draft.write(json.dumps(value))
        os.replace(draft.name, self.folder / f"{key}.json")
