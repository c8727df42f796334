"""Start the Chromium or Chrome that is installed."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome"]
MISSING = "This needs Chromium or Chrome. Put it on the PATH, or set CHROMIUM to its full path."


def find_chromium() -> str | None:
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else NAMES
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def browser() -> Iterator[Browser]:
    if (program := find_chromium()) is None:
        raise SystemExit(MISSING)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as it:
        yield it
