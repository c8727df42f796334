"""Run code with markdown-exec, so that it behaves as it would in a file of its own.

Left alone, markdown-exec gives the code a `print` that ignores `sep` and turns tables into text,
and a `__name__` that is not "__main__". It hands out no variables, and only logs an exception.
"""

import logging
import sys
from types import FrameType
from typing import Any

import markdown_exec
from markdown import Markdown

FILES = "<code block: "  # how markdown-exec's name for any block starts
PAGE = Markdown()  # it asks for one, and converts nothing when the output is said to be HTML


class RaisingLogger(logging.Logger):
    def warning(self, *arguments: Any, **options: Any) -> None:
        """markdown-exec calls this while it handles a block's error."""
        raise


def file_of(name: str) -> str:
    """What tracebacks and warnings call the block that was run under this name."""
    return f"{FILES}id {name}>"


class Interpreter:
    """One session of markdown-exec, whose blocks start with the `given` variables."""

    def __init__(self, given: dict[str, Any]) -> None:
        self.given = given
        self.namespace = dict(given)
        markdown_exec.patch_loggers(RaisingLogger)

    def run(self, code: str, name: str) -> BaseException | None:
        """Returns what the code raised, if anything."""
        run_python = markdown_exec.formatters["python"]
        sys.setprofile(self.meet_block)
        try:
            run_python(code=code, md=PAGE, html=True, session="book", id=name)  # type: ignore[operator]
        except markdown_exec.ExecutionError as error:
            return error.__cause__
        except BaseException as error:
            return error
        finally:
            sys.setprofile(None)
        return None

    def meet_block(self, frame: FrameType, event: str, argument: Any) -> None:
        """Just before the block's first line, take hold of its variables."""
        if frame.f_code.co_filename.startswith(FILES):
            self.namespace = frame.f_globals
            self.namespace.update(self.given)
            sys.setprofile(None)
