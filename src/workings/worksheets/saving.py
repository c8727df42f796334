"""Save a worksheet and its key as two files."""

from collections.abc import Callable
from pathlib import Path

from workings.tables.files import require, write_whole
from workings.worksheets.as_html import as_html
from workings.worksheets.as_latex import as_latex
from workings.worksheets.as_markdown import as_markdown
from workings.worksheets.handout import Handout


def _as_docx(handout: Handout) -> bytes:
    require("docx", "python-docx", "a Word file")
    from workings.worksheets.as_docx import as_docx

    return as_docx(handout)


FORMATS: dict[str, tuple[str, Callable[[Handout], bytes]]] = {
    "html": ("html", as_html),
    "docx": ("docx", _as_docx),
    "markdown": ("md", as_markdown),
    "latex": ("tex", as_latex),
}


def save(sheets: Handout, key: Handout, format: str, folder: Path, name: str) -> list[Path]:
    """Write both files, and return their paths. If either exists already, write neither."""
    ending, write = FORMATS[format]
    paths = [folder / f"{name}.{ending}", folder / f"{name}-key.{ending}"]
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file, but --output needs a folder.")
    for path in paths:
        if path.exists():
            raise FileExistsError(
                f"{path} exists already, so nothing was written. Move it, or choose another "
                "--seed or --output."
            )
    contents = [write(sheets), write(key)]
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in zip(paths, contents, strict=True):
        write_whole(path, content)
    return paths
