"""Build the package that readers install."""

import subprocess
import sys
from pathlib import Path


def build_wheel(project: Path, folder: Path) -> Path:
    """It is made by way of a source archive, so that no file of an earlier build gets in."""
    command = ["uv", "build", "--python", sys.executable, "--out-dir", str(folder), str(project)]
    done = subprocess.run([sys.executable, "-m", *command], capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"The package could not be built:\n{done.stderr}")
    return next(folder.glob("*.whl"))
